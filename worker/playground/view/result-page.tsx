// One result of a tool: what the model would see of it after the user's question, and what it could recall.
import { useState } from "preact/hooks";
import type { Options } from "../../../src/index.js";
import { Comparison } from "./comparison.js";
import { Choice } from "./controls.js";
import { Copy } from "./copy.js";
import { useAnswer } from "./engine.js";
import { type Defaults, SizeOptions } from "./options.js";
import type { Placed } from "./place.js";
import { RecallForm } from "./recall.js";
import { Figure } from "./summary.js";
import { Warnings } from "./warnings.js";
import { change, counted, number } from "./words.js";

const CALLERS = [
  ["tool", "any tool"],
  ["command", "a shell command"],
  ["file", "a file reader"],
] as const;

export function ResultPage({ defaults, place: { options, asked }, onMove }: { defaults: Defaults } & Placed) {
  const subject = { run: 0, options, asked };
  const { answer, error, busy } = useAnswer("result", subject);
  const { entry, lines, kinds = [], warnings = [] } = answer ?? {};
  const [before, after] = entry?.tokens ?? [0, 0];
  const [isBeside, setBeside] = useState(false);
  const setOptions = (options: Options): void => onMove({ options });
  return (
    <div class="overview result">
      <section class="panel" aria-label="The result" aria-busy={busy}>
        {busy && <progress aria-label="Cutting" />}
        <label class="question">
          <b>The user's question</b>
          <input
            value={asked.question}
            placeholder="Its words choose what is kept of a long result"
            onInput={({ currentTarget }) => onMove({ asked: { ...asked, question: currentTarget.value } })}
          />
        </label>
        {error && <p role="alert">{error}</p>}
        {entry && (
          <dl class="figures">
            <Figure
              name="Tokens"
              value={change(before, after)}
              detail={`${number(before)} → ${number(after)}, estimated`}
            />
            {lines && (
              <Figure name="Lines omitted" value={number(lines.omitted)} detail={`of ${counted(lines.all, "line")}`} />
            )}
            {lines && lines.pinned > 0 && (
              <Figure name="Lines pinned" value={number(lines.pinned)} detail="read as failures" />
            )}
          </dl>
        )}
        {entry?.fate === "whole" && (
          <p class="note">The model gets it whole. Lower a limit or the window to see it cut.</p>
        )}
        <Warnings warnings={warnings} />
      </section>
      <section class="panel options" aria-label="Options">
        <SizeOptions options={options} defaults={defaults} onChange={setOptions} />
        <Choice
          label="It came from"
          choices={CALLERS}
          value={asked.caller}
          onChange={(caller) => onMove({ asked: { ...asked, caller: caller! } })}
        />
        <Choice
          label="Kind"
          choices={[[undefined, "detected"], ...kinds.map((kind) => [kind, kind] as const)]}
          value={options.tools?.["*"]?.kind}
          onChange={(kind) => setOptions({ ...options, tools: kind && { "*": { kind } } })}
        />
        <Copy subject={subject} />
      </section>
      <section class="panel" aria-label="Truth and view" aria-busy={busy}>
        <div class="picker">
          <h2>What the model sees</h2>
          <label>
            <input type="checkbox" checked={isBeside} onChange={() => setBeside(!isBeside)} /> With the original
          </label>
        </div>
        {answer && (
          <Comparison subject={answer.subject} rows={[{ title: "", entries: [answer.entry] }]} viewOnly={!isBeside} />
        )}
      </section>
      <section class="panel trying" aria-label="Try a recall">
        <h2>
          Try a recall <small>as the model can, of all of the original</small>
        </h2>
        {entry?.ref && <RecallForm subject={subject} of={entry.ref} />}
      </section>
    </div>
  );
}
