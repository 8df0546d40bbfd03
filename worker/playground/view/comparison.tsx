// Truth beside view. Each fate has a word and a sign as well as a colour.
import { useState } from "preact/hooks";
import type { Entry, Row } from "../engine/compare.js";
import type { Subject } from "../engine/methods.js";
import { Dialog } from "./dialog.js";
import { HiddenDialog, type Wanted } from "./hidden.js";
import { GapLines, KeptLines, type OnMarker } from "./lines.js";
import { REASON_WORDS } from "./reasons.js";
import { RecallForm } from "./recall.js";
import { counted, number } from "./words.js";

const SIGNS = { kept: "=", packed: "≡", pinned: "▶", capped: "✂", elided: "…", dropped: "✕", summarized: "Σ" } as const;

function Badge({ fate }: { fate: keyof typeof SIGNS }) {
  return (
    <span class={`badge ${fate}`}>
      <span aria-hidden="true">{SIGNS[fate]}</span> {fate}
    </span>
  );
}

function EntryView(props: {
  entry: Entry;
  onOpen(wanted: Wanted): void;
  onRecall: ((ref: string) => void) | undefined;
}) {
  const { entry, onOpen, onRecall } = props;
  const { label, fate, kind, reason, isPageText, tokens, owner, ref, blocks } = entry;
  const onMarker: OnMarker = (nth) => onOpen({ owner: owner!, nth });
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
          {reason && (
            <span class="reason">{isPageText ? "the page's text, without markup" : REASON_WORDS[reason]}</span>
          )}{" "}
          {ref && onRecall && fate !== "whole" && (reason !== "packed" || isPageText) && (
            <button type="button" class="link" onClick={() => onRecall(ref)}>
              Try a recall
            </button>
          )}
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

interface Props {
  /** The request that the rows were made of, which is not yet the picked one while that is being made. */
  readonly subject: Subject;
  readonly rows: readonly Row[];
  readonly tokens?: readonly [number, number];
  readonly viewOnly?: boolean;
}

export function Comparison({ subject, rows, tokens, viewOnly }: Props) {
  const [wanted, setWanted] = useState<Wanted & { subject: Subject }>();
  const [recalling, setRecalling] = useState<string>();
  // A result that stands alone has the form on its page.
  const onRecall = subject.asked ? undefined : setRecalling;
  return (
    <div class={viewOnly ? "comparison view-only" : "comparison"}>
      <div class="sides columns">
        <div>
          <b>Truth</b> what you keep{tokens && `, ${number(tokens[0])} tokens`}
        </div>
        <div>
          <b>View</b> what the model gets{tokens && `, ${number(tokens[1])} tokens`}
        </div>
      </div>
      {rows.map(({ title, entries }, index) => (
        <article key={title} aria-label={title || undefined}>
          {title && (
            <h3>
              {title} {index === 0 && rows.length > 1 && <small>· older steps follow</small>}
            </h3>
          )}
          {entries.map((entry, at) => (
            <EntryView key={at} entry={entry} onOpen={(one) => setWanted({ ...one, subject })} onRecall={onRecall} />
          ))}
        </article>
      ))}
      {wanted && <HiddenDialog {...wanted} onClose={() => setWanted(undefined)} />}
      {recalling && (
        <Dialog title={`Recall ${recalling}`} onClose={() => setRecalling(undefined)}>
          <RecallForm subject={subject} of={recalling} />
        </Dialog>
      )}
    </div>
  );
}
