// Truth beside view. Each fate has a word and a sign as well as a colour.
import { useState } from "preact/hooks";
import { rangeOf } from "../engine/align.js";
import type { Entry, Row } from "../engine/compare.js";
import type { Subject } from "../engine/methods.js";
import { GapLines, KeptLines, type OnMarker } from "./lines.js";
import { REASON_WORDS } from "./reasons.js";
import { RecallDialog, type Wanted } from "./recall.js";
import { counted, number } from "./words.js";

const SIGNS = { kept: "=", packed: "≡", pinned: "▶", capped: "✂", elided: "…", dropped: "✕", summarized: "Σ" } as const;

function Badge({ fate }: { fate: keyof typeof SIGNS }) {
  return (
    <span class={`badge ${fate}`}>
      <span aria-hidden="true">{SIGNS[fate]}</span> {fate}
    </span>
  );
}

function wantedBy(marker: string, entry: Entry): Wanted {
  return {
    refs: entry.ref ? [entry.ref] : (marker.match(/\bs\d+-[a-z\d]{6,}/g) ?? []),
    lines: rangeOf(marker),
  };
}

function EntryView({ entry, onRecall }: { entry: Entry; onRecall(wanted: Wanted): void }) {
  const { label, fate, kind, reason, tokens, blocks } = entry;
  const onMarker: OnMarker = (marker) => onRecall(wantedBy(marker, entry));
  const hasPins = blocks.some((block) => block.kind === "kept" && block.pairs.some(({ pinned }) => pinned));
  return (
    <div class={`entry ${fate}`}>
      <div class="sides head">
        <div>
          <b>{label}</b> {kind && <span class="kind">{kind}</span>}{" "}
          {tokens && <span>{counted(tokens[0], "token")}</span>}
        </div>
        <div>
          <Badge fate={fate === "whole" ? "kept" : reason === "packed" ? reason : fate} />{" "}
          {hasPins && <Badge fate="pinned" />}{" "}
          {tokens && fate !== "whole" && <span>{counted(tokens[1], "token")}</span>}{" "}
          {reason && <span class="reason">{REASON_WORDS[reason]}</span>}
        </div>
      </div>
      {blocks.map((block, at) =>
        block.kind === "gap" ? (
          <GapLines key={at} gap={block} unit={entry.unit ?? "line"} onMarker={onMarker} />
        ) : (
          <KeptLines
            key={at}
            kept={block}
            foldable={!entry.isOpen}
            numbered={tokens !== undefined}
            onMarker={onMarker}
          />
        ),
      )}
    </div>
  );
}

export function Comparison(props: { subject: Subject; rows: readonly Row[]; tokens?: readonly [number, number] }) {
  const { subject, rows, tokens } = props;
  const [wanted, setWanted] = useState<Wanted>();
  return (
    <div class="comparison">
      <div class="sides columns">
        <div>
          <b>Truth</b> what you keep{tokens && `, ${number(tokens[0])} tokens`}
        </div>
        <div>
          <b>View</b> what the model gets{tokens && `, ${number(tokens[1])} tokens`}
        </div>
      </div>
      {rows.map(({ title, entries }, index) => (
        <article key={title} aria-label={title}>
          <h3>
            {title} {index === 0 && rows.length > 1 && <small>· older steps follow</small>}
          </h3>
          {entries.map((entry, at) => (
            <EntryView key={at} entry={entry} onRecall={setWanted} />
          ))}
        </article>
      ))}
      {wanted && <RecallDialog subject={subject} wanted={wanted} onClose={() => setWanted(undefined)} />}
    </div>
  );
}
