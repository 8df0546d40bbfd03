// The picked request, a page of steps at a time.
import { useRef, useState } from "preact/hooks";
import type { Options } from "../../../src/index.js";
import type { Subject } from "../engine/methods.js";
import type { Replayed } from "../engine/replay.js";
import { Comparison } from "./comparison.js";
import { useAnswer } from "./engine.js";
import { PageButton } from "./page-button.js";
import { PartsBar } from "./parts.js";
import { Warnings } from "./warnings.js";
import { number } from "./words.js";

interface Props {
  readonly subject: Subject;
  readonly audit: Replayed;
  readonly at: number;
  onPick(step: number): void;
  onChange(options: Options): void;
}

export function RequestPanel({ subject, audit: { series, hasClosing }, at, onPick, onChange }: Props) {
  const { step, fold } = series[at]!;
  const panel = useRef<HTMLElement>(null);
  const [onlyChanged, setOnlyChanged] = useState(false);
  const [paging, setPaging] = useState({ step, page: 0 });
  const { answer, error, busy } = useAnswer("compare", {
    ...subject,
    onlyChanged,
    page: paging.step === step ? paging.page : 0,
  });

  const { foldAt = [] } = subject.options;
  function toggleFold(): void {
    const steps = foldAt.includes(step)
      ? foldAt.filter((one) => one !== step)
      : [...foldAt, step].sort((a, b) => a - b);
    onChange({ ...subject.options, foldAt: steps.length > 0 ? steps : undefined });
  }

  function turnTo(page: number): void {
    setPaging({ step, page });
    // The new page is read from its top, by eye and by keyboard.
    panel.current!.focus({ preventScroll: true });
    panel.current!.scrollIntoView();
  }

  return (
    <section ref={panel} class="panel" aria-label="Truth and view" aria-busy={busy} tabIndex={-1}>
      {busy && <progress aria-label="Comparing" />}
      <div class="picker">
        <h2>
          Request {number(at + 1)}{" "}
          <small>
            of {number(series.length)}
            {hasClosing && at === series.length - 1
              ? ", with the closing message"
              : step > 0 && `, after step ${number(step)}`}
            {fold && ", a fold"}
          </small>
        </h2>
        <input
          type="range"
          aria-label="Request"
          min={1}
          max={series.length}
          value={at + 1}
          onInput={({ currentTarget }) => onPick(series[currentTarget.valueAsNumber - 1]!.step)}
        />
        <label>
          <input
            type="checkbox"
            checked={foldAt.includes(step)}
            disabled={step === 0 || subject.options.fold === "never"}
            onChange={toggleFold}
          />{" "}
          Fold here
        </label>
        <label>
          <input type="checkbox" checked={onlyChanged} onChange={() => setOnlyChanged(!onlyChanged)} /> Only changes
        </label>
      </div>
      {error && <p role="alert">{error}</p>}
      {answer && (
        <>
          <PartsBar parts={answer.parts} overhead={subject.recorded?.overhead} />
          <Warnings warnings={answer.warnings} />
          <Comparison subject={answer.subject} rows={answer.rows} tokens={[answer.tokensBefore, answer.tokensAfter]} />
          {answer.rows.length === 0 && <p class="note">No result or step of this request is changed.</p>}
          {answer.pages > 1 && (
            <nav class="pages" aria-label="Steps">
              <PageButton label="Newer steps" turn={answer.page > 0 && (() => turnTo(answer.page - 1))} />
              Page {answer.page + 1} of {answer.pages}
              <PageButton
                label="Older steps"
                turn={answer.page + 1 < answer.pages && (() => turnTo(answer.page + 1))}
              />
            </nav>
          )}
        </>
      )}
    </section>
  );
}
