// A text and what the view shows of it, lined up.
import { prefix } from "../../../src/cutting/clip.js";
import { MARKER_START } from "../../../src/cutting/markers.js";

export interface Pair {
  readonly number: number;
  readonly truth: string;
  readonly view: string;
  readonly pinned: boolean;
}

/** Lines that are on both sides. `more` of them are too many to send to the page. */
export interface Kept {
  readonly kind: "kept";
  readonly pairs: Pair[];
  more: number;
}

/** Lines of the truth, of which `sample` is the start, and what stands for them in the view. */
export interface Gap {
  readonly kind: "gap";
  /** Absent where the lines have no numbers. */
  readonly first: number | undefined;
  readonly count: number;
  readonly sample: readonly string[];
  readonly view: readonly string[];
}

export type Block = Kept | Gap;

// These keep the page's work small, whatever the transcript holds.
const MAX_PAIRS = 2000;
const MAX_LINE = 2000;
const MAX_SAMPLE_LINE = 240;
const MAX_UNALIGNED = 100_000;
const SAMPLE_LINES = 2;

const RANGE = /^\[pinfold: output lines? (\d+)(?:-(\d+))? omitted/;

/** A terminal escape has no glyph, so it gets one. */
function clipped(line: string, length: number): string {
  const more = line.length > length ? ` … (${line.length - length} more characters)` : "";
  return prefix(line, length).replaceAll("\x1b", "␛") + more;
}

/** A last line end begins no line. */
export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

export function gapOf(
  lines: readonly string[],
  first: number | undefined,
  view: readonly string[],
  shown = SAMPLE_LINES,
): Gap {
  const sample = lines.slice(0, shown).map((line) => clipped(line, MAX_SAMPLE_LINE));
  return { kind: "gap", first, count: lines.length, sample, view };
}

function keep(blocks: Block[], { number, truth, view, pinned }: Pair): void {
  if (blocks.at(-1)?.kind !== "kept") blocks.push({ kind: "kept", pairs: [], more: 0 });
  const kept = blocks.at(-1) as Kept;
  if (kept.pairs.length === MAX_PAIRS) kept.more++;
  else
    kept.pairs.push({
      number,
      truth: clipped(truth, Math.min(MAX_LINE, view.length + MAX_SAMPLE_LINE)),
      view: clipped(view, MAX_LINE),
      pinned,
    });
}

export function unchanged(text: string): Block[] {
  const blocks: Block[] = [];
  for (const [at, line] of linesOf(text).entries())
    keep(blocks, { number: at + 1, truth: line, view: line, pinned: false });
  return blocks;
}

/** Reads the view as a model would, by its markers. Where they count no lines, as in JSON, the two stand whole. */
export function aligned(truthText: string, viewText: string, pinnedLines: readonly number[]): Block[] {
  const [truth, view, pinned] = [linesOf(truthText), linesOf(viewText), new Set(pinnedLines)];
  const blocks: Block[] = [];
  let next = 1;
  for (const line of view) {
    const isMarker = line.startsWith(MARKER_START) && line !== truth[next - 1];
    const range = isMarker ? RANGE.exec(line) : null;
    if (range) {
      const [first, last] = [Number(range[1]), Math.min(Number(range[2] ?? range[1]), truth.length)];
      blocks.push(gapOf(truth.slice(first - 1, last), first, [line]));
      next = last + 1;
    } else if (isMarker && next > truth.length) blocks.push(gapOf([], undefined, [line]));
    else {
      keep(blocks, { number: next, truth: truth[next - 1] ?? "", view: line, pinned: pinned.has(next) });
      next++;
    }
  }
  if (next === truth.length + 1 && (view.length > 1 || viewText === truthText)) return blocks;
  const shown = linesOf(clipped(viewText, MAX_UNALIGNED));
  return [gapOf(truth, 1, shown, Math.max(SAMPLE_LINES, Math.min(shown.length, 12)))];
}
