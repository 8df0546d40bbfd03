import { render } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { OPTIONS as EXAMPLE_OPTIONS } from "../../../examples/checkout/run.js";
import type { Answer } from "../engine/methods.js";
import type { Source } from "../engine/open.js";
import { ask } from "./engine.js";
import { LogPage } from "./log-page.js";
import { Notice } from "./notice.js";
import { type Place, type Placed, START } from "./place.js";
import { RaceButton } from "./race.js";
import { RunPage } from "./run-page.js";
import { Sources } from "./sources.js";
import { counted } from "./words.js";

type Opened = Answer<"open"> & { readonly id: number; readonly source: Source; readonly place: Place };

/** The example opens on the request that first holds its test log. */
const EXAMPLE_START: Place = { run: 0, options: EXAMPLE_OPTIONS, picked: 2 };

const exampleOf = (source: Source) => (typeof source === "object" && "example" in source ? source.example : undefined);

function OpenFile({
  opened,
  onOpen,
  onMove,
}: { opened: Opened; onOpen(source: Source): void } & Pick<Placed, "onMove">) {
  const { kind, name, runs, skippedLines, doubt, defaults, source, place } = opened;
  const { run } = place;
  return (
    <>
      <div class="title">
        <h2>{name}</h2>
        {runs.length > 1 && (
          <select
            aria-label="Run"
            value={run}
            onChange={(event) => onMove({ ...START, run: Number(event.currentTarget.value) })}
          >
            {runs.map(({ label }, at) => (
              <option key={at} value={at}>
                {label || "main run"}
              </option>
            ))}
          </select>
        )}
        <p>
          {exampleOf(source) && "Invented. Drop your own request, Claude Code or Codex session, or log anywhere. "}
          {exampleOf(source) === "coding" && (
            <button type="button" class="link" onClick={() => onOpen({ example: "research" })}>
              See a research agent
            </button>
          )}
          {kind === "log" && "Read as a plain log."}
          {skippedLines.length > 0 &&
            `Left out ${counted(skippedLines.length, "line")}, not JSON, from line ${skippedLines[0]}.`}
        </p>
      </div>
      {doubt && <p class="warning">It begins like a transcript, but cannot be read as one: {doubt}</p>}
      {kind === "log" ? (
        <LogPage defaults={defaults} place={place} onMove={onMove} />
      ) : (
        <RunPage
          key={run}
          defaults={defaults}
          isRequest={runs[run]!.source === "request"}
          hasUsage={runs[run]!.hasUsage}
          place={place}
          onMove={onMove}
        />
      )}
    </>
  );
}

function App() {
  /** `before` is what the open file replaced, which may have been a slip of the hand. */
  const [{ opened, before }, setFiles] = useState<{ opened?: Opened; before?: Opened | undefined }>({});
  const [error, setError] = useState("");
  const [reading, setReading] = useState(true);

  const open = useCallback((source: Source, place = exampleOf(source) === "coding" ? EXAMPLE_START : START) => {
    setReading(true);
    setError("");
    function show(answer: Answer<"open">): void {
      setFiles((last) => ({
        opened: { ...answer, id: (last.opened?.id ?? 0) + 1, source, place },
        before: last.opened,
      }));
      scrollTo(0, 0);
    }
    ask("open", source)
      .then(show, ({ message }: Error) => setError(message))
      .then(() => setReading(false));
  }, []);
  useEffect(() => open({ example: "coding" }), [open]);

  const move = (change: Partial<Place>): void =>
    setFiles((last) => ({ ...last, opened: { ...last.opened!, place: { ...last.opened!.place, ...change } } }));

  return (
    <>
      <header class="top">
        <h1>
          <img src="/icon.svg" alt="" width="28" height="28" /> pinfold
        </h1>
        <p>See what the model sees. Nothing leaves this page.</p>
        <div class="actions">
          <Sources onOpen={open} />
          <RaceButton />
          <a href="/docs/playground" target="_blank" rel="noreferrer">
            Docs
          </a>
        </div>
      </header>
      <main aria-busy={reading}>
        {reading && <progress aria-label="Reading" />}
        {before && (
          <button type="button" class="link back" onClick={() => open(before.source, before.place)}>
            ← Back to {before.name}
          </button>
        )}
        {opened && <OpenFile key={opened.id} opened={opened} onOpen={open} onMove={move} />}
        {error && <Notice onDismiss={() => setError("")}>{error}</Notice>}
      </main>
    </>
  );
}

render(<App />, document.body);
