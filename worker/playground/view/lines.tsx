// The lines of one entry. All text goes in as text nodes.
import { useState } from "preact/hooks";
import { isMarker } from "../engine/align.js";
import type { Gap, Kept, Pair } from "../engine/blocks.js";
import { counted } from "./words.js";

export type OnMarker = (marker: string) => void;

/** A long stretch shows this many lines at each end and around each pinned line, until it is opened. */
const CONTEXT = 3;
const INLINE_MARKER = /(\[pinfold: [^\]]*\])/;

function Marked({ text, onMarker }: { text: string; onMarker: OnMarker }) {
  const parts = isMarker(text) ? ["", text] : text.split(INLINE_MARKER);
  return parts.map((part, at) =>
    at % 2 === 0 ? (
      part
    ) : (
      <button key={at} type="button" class="marker" title="Recall" onClick={() => onMarker(part)}>
        {part}
      </button>
    ),
  );
}

function PairView({ pair, numbered, onMarker }: { pair: Pair; numbered: boolean; onMarker: OnMarker }) {
  const { number, truth, view, pinned } = pair;
  return (
    <div class={pinned ? "sides same pinned" : "sides same"}>
      <div class="line" data-gutter={(numbered && number) || ""}>
        <span>{truth}</span>
      </div>
      <div class="line" data-gutter={pinned ? "▶" : ""}>
        <span>{view === truth ? view : <Marked text={view} onMarker={onMarker} />}</span>
      </div>
    </div>
  );
}

/** The button stays once the lines are shown, and so keeps the focus. */
function FoldedLines({ pairs, ...rest }: { pairs: readonly Pair[]; onMarker: OnMarker; numbered: boolean }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="unfold" aria-expanded={open} onClick={() => setOpen(!open)}>
        {open ? `Hide ${counted(pairs.length, "kept line")}` : `Show ${counted(pairs.length, "more kept line")}`}
      </button>
      {open && pairs.map((pair, at) => <PairView key={at} pair={pair} {...rest} />)}
    </>
  );
}

export function KeptLines({
  kept,
  foldable,
  ...rest
}: {
  kept: Kept;
  foldable: boolean;
  numbered: boolean;
  onMarker: OnMarker;
}) {
  const { pairs, more } = kept;
  const stands = ({ pinned, view, truth }: Pair): boolean => pinned || (view !== truth && INLINE_MARKER.test(view));
  const isNear = (at: number): boolean => pairs.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(stands);
  const isWhole = !foldable || pairs.length <= 3 * CONTEXT;
  const shown = pairs.map((_, at) => isWhole || at < CONTEXT || at >= pairs.length - CONTEXT || isNear(at));
  return (
    <>
      {pairs.map((pair, at) =>
        shown[at] ? (
          <PairView key={at} pair={pair} {...rest} />
        ) : (
          shown[at - 1] && <FoldedLines key={at} pairs={pairs.slice(at, shown.indexOf(true, at))} {...rest} />
        ),
      )}
      {more > 0 && (
        <p class="note">and {counted(more, "kept line")} that this page does not draw; copy the view to get all</p>
      )}
    </>
  );
}

export function GapLines({
  gap: { first, count, sample, view, rewritten },
  unit,
  onMarker,
}: {
  gap: Gap;
  unit: string;
  onMarker: OnMarker;
}) {
  return (
    <div class={rewritten ? "sides gap rewritten" : "sides gap"}>
      <div class="gone">
        {sample.map((line, at) => (
          <div key={at} class="line" data-gutter={first === undefined ? "" : first + at}>
            <span>{line}</span>
          </div>
        ))}
        {count > sample.length && (
          <div class="line" data-gutter="⋮">
            <i>{counted(count - sample.length, `more ${unit}`)}</i>
          </div>
        )}
      </div>
      <div class="instead">
        {view.map((line, at) => (
          <div key={at} class="line" data-gutter="">
            <span>
              <Marked text={line} onMarker={onMarker} />
            </span>
          </div>
        ))}
      </div>
    </div>
  );
}
