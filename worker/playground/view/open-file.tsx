// The open file: its name, how it was read, and its page.
import type { Described } from "../engine/methods.js";
import type { Source } from "../engine/open.js";
import { EXAMPLES, isExample } from "./examples.js";
import { leaving } from "./focus.js";
import { type Place, type Placed, START } from "./place.js";
import { ResultPage } from "./result-page.js";
import { RunPage } from "./run-page.js";
import { counted } from "./words.js";

export type Opened = Described & {
  readonly id: number;
  readonly source: Source;
  readonly place: Place;
};

interface Props extends Pick<Placed, "onMove"> {
  readonly opened: Opened;
  onOpen(source: Source, place?: Place): void;
}

const ENCODINGS = {
  "windows-1252": "Western",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  shift_jis: "Japanese",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  "euc-kr": "Korean",
};

/** The bytes do not say which encoding it is, so the user does. */
function Encodings({ opened: { source, place, unreadable }, onOpen }: Props) {
  return (
    <p class={unreadable > 0 ? "warning" : "note"}>
      {unreadable > 0 && `This file has ${counted(unreadable, "unreadable character")}, shown as \uFFFD. `}
      <label>
        It was saved as{" "}
        <select
          value={source.encoding ?? ""}
          onChange={({ currentTarget }) => onOpen({ ...source, encoding: currentTarget.value || undefined }, place)}
        >
          <option value="">Unicode</option>
          {Object.entries(ENCODINGS).map(([encoding, script]) => (
            <option key={encoding} value={encoding}>
              {script} ({encoding})
            </option>
          ))}
        </select>
      </label>
    </p>
  );
}

function Reading({ opened: { kind, isJson, skippedLines, source }, onOpen }: Props) {
  const link = (words: string, open: () => void) => (
    <button key={words} type="button" class="link" onClick={leaving(open)}>
      {words}
    </button>
  );
  if (isExample(source)) {
    const others = EXAMPLES.filter((example) => example.source !== source);
    const [one, other] = others.map((example) => link(example.link, () => onOpen(example.source, example.place)));
    return (
      <p>
        Invented. Drop or paste your own request, session, page, table or log. Or see {one} or {other}.
      </p>
    );
  }
  const isResult = kind === "result";
  return (
    <p>
      Read as {isResult ? "a tool's result" : "an agent's run"}.{" "}
      {skippedLines.length > 0 &&
        `Left out ${counted(skippedLines.length, "line")}, not JSON, from line ${skippedLines[0]}. `}
      {isResult
        ? (isJson || source.as) && link("Read it as a run", () => onOpen({ ...source, as: "transcript" }))
        : link("Read it as a tool's result", () => onOpen({ ...source, as: "result" }))}
    </p>
  );
}

export function OpenFile(props: Props) {
  const { opened, onMove } = props;
  const { id, kind, runs, unreadable, defaults, source, place } = opened;
  const { part, options } = place;
  return (
    <>
      <div class="title">
        <h2>{source.name}</h2>
        {runs.length > 1 && (
          <select
            aria-label="Run"
            value={part}
            // Another run has other steps, so the folds that were asked for do not carry over.
            onChange={({ currentTarget }) =>
              onMove({
                part: Number(currentTarget.value),
                picked: START.picked,
                options: { ...options, foldAt: undefined },
              })
            }
          >
            {runs.map(({ label }, at) => (
              <option key={at} value={at}>
                {label || "main run"}
              </option>
            ))}
          </select>
        )}
        <Reading {...props} />
      </div>
      {(unreadable > 0 || source.encoding) && <Encodings {...props} />}
      {kind === "result" ? (
        <ResultPage key={id} defaults={defaults} place={place} onMove={onMove} />
      ) : (
        <RunPage key={`${id} ${part}`} defaults={defaults} run={runs[part]!} place={place} onMove={onMove} />
      )}
    </>
  );
}
