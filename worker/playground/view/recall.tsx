// The recall tool, called by hand. The fields go to it as they are typed, as a model's would.
import { useState } from "preact/hooks";
import type { Question, Subject } from "../engine/methods.js";
import { useAnswer } from "./engine.js";
import { PageButtons } from "./page-button.js";
import { counted } from "./words.js";

type Query = Question<"recall">["query"];

const FIELDS = {
  "Any text": { search: "literal text", lines: "6-90", section: "a heading, a key, or 4-9" },
  "A table or a list": {
    where: "amount > 100 and city = Oslo",
    sort: "amount desc",
    groupBy: "a column",
    stats: "a column",
    columns: "city, amount",
    limit: "10",
  },
};

function Recalled({ subject, query }: { subject: Subject; query: Query }) {
  const [offsets, setOffsets] = useState([0]);
  const offset = offsets.at(-1)!;
  const { answer, error, busy } = useAnswer("recall", { ...subject, query: offset ? { ...query, offset } : query });
  return (
    <div class="answer" aria-busy={busy}>
      {error && <p role="alert">{error}</p>}
      <p class="note" role="status">
        {answer && (
          <>
            <code>pinfold_recall {JSON.stringify(answer.query)}</code> gives the model{" "}
            {answer.found ? counted(answer.tokens, "token") : "this advice"}:
          </>
        )}
      </p>
      {answer && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <pre key={answer.query.offset} class="recalled" tabIndex={0}>
          {answer.text}
        </pre>
      )}
      {answer && <PageButtons offsets={offsets} next={answer.next} busy={busy} onTurn={setOffsets} />}
    </div>
  );
}

export function RecallForm({ subject, of }: { subject: Subject; of: string }) {
  const [fields, setFields] = useState<Query>();
  function submit(event: SubmitEvent & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    const filled = [...new FormData(event.currentTarget)].filter(([, value]) => String(value).trim());
    setFields(Object.fromEntries(filled) as Query);
  }
  return (
    <>
      <form class="recall" onSubmit={submit}>
        {Object.entries(FIELDS).map(([legend, hints]) => (
          <fieldset key={legend}>
            <legend>{legend}</legend>
            {Object.entries(hints).map(([name, hint]) => (
              <label key={name}>
                {name} <input name={name} placeholder={hint} spellcheck={false} autocapitalize="off" />
              </label>
            ))}
          </fieldset>
        ))}
        <footer>
          <button type="submit" class="primary">
            Recall
          </button>
          <button type="reset" onClick={() => setFields(undefined)}>
            Reset
          </button>
        </footer>
      </form>
      {fields && <Recalled key={JSON.stringify(fields)} subject={subject} query={{ ref: of, ...fields }} />}
    </>
  );
}
