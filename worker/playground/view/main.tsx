import { render } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import type { Answer } from "../engine/methods.js";
import type { Source } from "../engine/open.js";
import { ask } from "./engine.js";
import { EXAMPLES, isExample } from "./examples.js";
import { leaving } from "./focus.js";
import { Notice } from "./notice.js";
import { type Opened, OpenFile } from "./open-file.js";
import { type Place, startOf } from "./place.js";
import { RaceButton } from "./race.js";
import { Sources } from "./sources.js";

const [FIRST] = EXAMPLES;
const MOST_EARLIER = 8;

function App() {
  /** The open file, and then the user's earlier ones: what replaced them may have been a slip of the hand. */
  const [[opened, ...earlier], setFiles] = useState<readonly Opened[]>([]);
  /** `source` is text that can still be opened as a result. */
  const [fault, setFault] = useState<{ message: string; source?: Source }>();
  const [reading, setReading] = useState(true);

  const open = useCallback((source: Source, place = startOf(source)) => {
    setReading(true);
    setFault(undefined);
    function show(answer: Answer<"open">): void {
      if (typeof answer === "string") {
        setFault({ message: answer, ...(!source.as && { source }) });
        return;
      }
      setFiles((last) => [
        { ...answer, id: (last[0]?.id ?? 0) + 1, source, place },
        ...last.filter((file) => !isExample(file.source) && file.source.data !== source.data).slice(0, MOST_EARLIER),
      ]);
      scrollTo(0, 0);
    }
    ask("open", source)
      .then(show, ({ message }: Error) => setFault({ message }))
      .then(() => setReading(false));
  }, []);
  useEffect(() => open(FIRST.source, FIRST.place), [open]);

  const move = (change: Partial<Place>): void =>
    setFiles(([file, ...rest]) => [{ ...file!, place: { ...file!.place, ...change } }, ...rest]);

  return (
    <>
      <header class="top">
        <h1>
          <img src="/icon.svg" alt="" width="28" height="28" /> pinfold
        </h1>
        <p>See what the model sees. Nothing leaves this page.</p>
        <div class="actions">
          <Sources onOpen={open} />
          <button type="button" onClick={() => open(FIRST.source, FIRST.place)}>
            Example
          </button>
          <RaceButton />
          <a href="/docs/playground" target="_blank" rel="noreferrer">
            Docs
          </a>
        </div>
      </header>
      <main aria-busy={reading} tabIndex={-1}>
        {reading && <progress aria-label="Reading" />}
        {fault && (
          <Notice message={fault.message} onDismiss={() => setFault(undefined)}>
            {fault.source && (
              <button type="button" onClick={leaving(() => open({ ...fault.source!, as: "result" }))}>
                Open it as a tool's result
              </button>
            )}
          </Notice>
        )}
        {earlier.length > 0 && (
          <nav class="back" aria-label="Earlier files">
            ← Back to
            {earlier.map(({ id, source, place }) => (
              <button key={id} type="button" class="link" onClick={leaving(() => open(source, place))}>
                {source.name}
              </button>
            ))}
          </nav>
        )}
        {opened && <OpenFile opened={opened} onOpen={open} onMove={move} />}
      </main>
    </>
  );
}

render(<App />, document.body);
