// The lines of one entry. All text goes in as text nodes.
import { useState } from "preact/hooks";
import type { Gap, Kept, Pair } from "../engine/blocks.js";
import { firstMarkers, MARKER } from "../engine/markers.js";
import { counted } from "./words.js";

export type OnMarker = (nth: number) => void;

/** A long stretch shows this many lines at each end and around each pinned line, until it is opened. */
const CONTEXT = 3;

/** `nth` is the number of the text's first marker. */
function Marked({ text, nth, onMarker }: { text: string; nth: number; onMarker: OnMarker }) {
  return text.split(MARKER).map((part, at) =>
    at % 2 === 0 ? (
      part
    ) : (
      <button
        key={at}
        type="button"
        class="marker"
        title="Show what it stands for"
        onClick={() => onMarker(nth + (at >> 1))}
      >
        {part}
      </button>
    ),
  );
}

function PairView({ pair, numbered, onMarker }: { pair: Pair; numbered: boolean; onMarker: OnMarker }) {
  const { number, truth, view, pinned, nth } = pair;
  const gutter = (numbered && number) || "";
  return (
    <div class={pinned ? "sides same pinned" : "sides same"}>
      <div class="line" data-gutter={gutter}>
        <span>{truth}</span>
      </div>
      <div class="line" data-gutter={pinned ? "▶" : ""} data-number={gutter}>
        <span>{nth === undefined ? view : <Marked text={view} nth={nth} onMarker={onMarker} />}</span>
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
  const stands = ({ pinned, nth }: Pair): boolean => pinned || nth !== undefined;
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
  gap: { first, count, sample, view, nth, rewritten },
  unit,
  onMarker,
}: {
  gap: Gap;
  unit: string;
  onMarker: OnMarker;
}) {
  const nths = firstMarkers(view, nth);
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
              <Marked text={line} nth={nths[at]!} onMarker={onMarker} />
            </span>
          </div>
        ))}
      </div>
    </div>
  );
}
