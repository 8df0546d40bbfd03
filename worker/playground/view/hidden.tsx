// What a marker stands for.
import { useState } from "preact/hooks";
import type { Question, Subject } from "../engine/methods.js";
import { Dialog } from "./dialog.js";
import { useAnswer } from "./engine.js";
import { PageButtons } from "./page-button.js";

export type Wanted = Pick<Question<"hidden">, "owner" | "nth">;

export function HiddenDialog(props: Wanted & { subject: Subject; onClose(): void }) {
  const { subject, owner, nth, onClose } = props;
  const [offsets, setOffsets] = useState([0]);
  const { answer, error, busy } = useAnswer("hidden", { ...subject, owner, nth, offset: offsets.at(-1)! });
  const first = answer?.first;
  return (
    <Dialog title={answer?.title ?? "What the marker stands for"} onClose={onClose}>
      {error && <p role="alert">{error}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div key={offsets.length} class="recalled" aria-busy={busy} tabIndex={0}>
        {answer?.lines.map((line, at) => (
          <div key={at} class="line" data-gutter={first === undefined ? "" : first + at}>
            <span>{line}</span>
          </div>
        ))}
      </div>
      {answer && <PageButtons offsets={offsets} next={answer.next} busy={busy} onTurn={setOffsets} />}
    </Dialog>
  );
}
