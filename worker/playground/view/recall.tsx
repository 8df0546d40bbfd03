// What a marker stands for, as `recall` gives it.
import { useState } from "preact/hooks";
import type { Question, Subject } from "../engine/methods.js";
import { Dialog } from "./dialog.js";
import { useAnswer } from "./engine.js";
import { PageButton } from "./page-button.js";

export type Wanted = Pick<Question<"recall">, "refs" | "lines">;

export function RecallDialog({ subject, wanted, onClose }: { subject: Subject; wanted: Wanted; onClose(): void }) {
  const [offsets, setOffsets] = useState([0]);
  const { answer, error, busy } = useAnswer("recall", { ...subject, ...wanted, offset: offsets.at(-1)! });
  const { refs, lines } = wanted;
  const title = `Recall ${refs.join(", ")}${lines ? `, lines ${lines[0]}–${lines[1]}` : ""}`;
  return (
    <Dialog title={title} onClose={onClose}>
      {error && <p role="alert">{error}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div key={answer?.first} class="recalled" aria-busy={busy} tabIndex={0}>
        {answer?.lines.map((line, at) => (
          <div key={at} class="line" data-gutter={answer.first + at}>
            <span>{line}</span>
          </div>
        ))}
      </div>
      {answer && (offsets.length > 1 || answer.next !== undefined) && (
        <footer>
          <PageButton label="Previous page" turn={offsets.length > 1 && (() => setOffsets(offsets.slice(0, -1)))} />
          <PageButton
            label="Next page"
            turn={answer.next !== undefined && (() => busy || setOffsets([...offsets, answer.next!]))}
          />
        </footer>
      )}
    </Dialog>
  );
}
