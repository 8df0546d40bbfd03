// A text and what the view shows of it, lined up.
import { prefix } from "../../../src/text/clip.js";
import { align, alignByNumbers, isMarker, type Stretch } from "./align.js";
import { firstMarkers, markersIn } from "./markers.js";

export interface Pair {
  /** Absent where the lines have no numbers. */
  readonly number: number | undefined;
  readonly truth: string;
  readonly view: string;
  readonly pinned: boolean;
  /** The number of its first marker, where pinfold wrote any in it. */
  readonly nth?: number | undefined;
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
  /** The number of the first marker in `view`. */
  readonly nth: number;
  /** The view says it in other lines, and does not just mark it as gone. */
  readonly rewritten?: boolean;
}

export type Block = Kept | Gap;

// These keep the page's work small, whatever the transcript holds.
const MAX_PAIRS = 2000;
const MAX_LINE = 2000;
/** Packed JSON is one line, with markers up to its end. */
const MAX_REWRITTEN_LINE = 400_000;
const MAX_SAMPLE_LINE = 240;
const SAMPLE_LINES = 2;
const MAX_REWRITTEN_SAMPLE = 200;
/** Past this many, the rest of an entry is drawn as one. */
const MAX_BLOCKS = 600;

/** What begins JSON that may hold a log or a file in a string. */
const JSON_START = /^\s*[{["]/;
const ESCAPE = /\\./g;

/** A terminal escape has no glyph, so it is spelled as a shell spells it. */
function clipped(line: string, length: number): string {
  const more = line.length > length ? ` … (${line.length - length} more characters, not drawn)` : "";
  return prefix(line, length).replaceAll("\x1b", "\\e") + more;
}

/** A last line end begins no line. */
export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

/** A log inside JSON is one line, so each `\n` in it ends a line on the page. The escape stays, as the model sees it. */
export function unfolded(text: string): string {
  return text.replace(ESCAPE, (pair) => (pair === "\\n" ? "\\n\n" : pair));
}

/** Whether its strings hold more lines than it has itself. */
export function holdsLines(text: string): boolean {
  return JSON_START.test(text) && text.split("\\n").length > text.split("\n").length + 1;
}

export function gapOf(
  lines: readonly string[],
  first: number | undefined,
  view: readonly string[],
  shown = SAMPLE_LINES,
): Gap {
  const sample = lines.slice(0, shown).map((line) => clipped(line, MAX_SAMPLE_LINE));
  return { kind: "gap", first, count: lines.length, sample, view, nth: 0 };
}

function keep(blocks: Block[], { truth, view, ...rest }: Pair): void {
  if (blocks.at(-1)?.kind !== "kept") blocks.push({ kind: "kept", pairs: [], more: 0 });
  const kept = blocks.at(-1) as Kept;
  if (kept.pairs.length === MAX_PAIRS) kept.more++;
  else
    kept.pairs.push({
      ...rest,
      truth: clipped(truth, Math.min(MAX_LINE, view.length + MAX_SAMPLE_LINE)),
      view: clipped(view, view === truth ? MAX_LINE : MAX_REWRITTEN_LINE),
    });
}

export function unchanged(text: string): Block[] {
  const blocks: Block[] = [];
  const isNested = holdsLines(text);
  for (const [at, line] of linesOf(isNested ? unfolded(text) : text).entries()) {
    keep(blocks, { number: isNested ? undefined : at + 1, truth: line, view: line, pinned: false });
  }
  return blocks;
}

function limited(stretches: readonly Stretch[]): readonly Stretch[] {
  if (stretches.length <= MAX_BLOCKS) return stretches;
  const [first, last] = [stretches[MAX_BLOCKS]!, stretches.at(-1)!];
  const rest: Stretch = { truth: [first.truth[0], last.truth[1]], view: [first.view[0], last.view[1]], paired: false };
  return [...stretches.slice(0, MAX_BLOCKS), rest];
}

/** `numbers` are a preview's `lines`, where they hold for this view. */
export function aligned(
  truthText: string,
  viewText: string,
  pinnedLines: readonly number[],
  numbers?: readonly number[],
): Block[] {
  const isNested = !numbers && holdsLines(truthText);
  const [truth, view] = [truthText, viewText].map((text) => linesOf(isNested ? unfolded(text) : text)) as [
    string[],
    string[],
  ];
  // The planner's numbers count the text's own lines.
  const numberOf = (at: number): number | undefined => (isNested ? undefined : at + 1);
  const pinned = new Set<number | undefined>(pinnedLines);
  const blocks: Block[] = [];
  const nths = firstMarkers(view);
  for (const stretch of limited(numbers ? alignByNumbers(numbers, truth.length, view.length) : align(truth, view))) {
    const [[from], lines, shown] = [stretch.truth, truth.slice(...stretch.truth), view.slice(...stretch.view)];
    if (stretch.paired) {
      for (const [at, line] of lines.entries()) {
        const number = numberOf(from + at);
        const isMarked = markersIn(shown[at]!).some(([marker]) => !line.includes(marker));
        const nth = isMarked ? nths[stretch.view[0] + at] : undefined;
        keep(blocks, { number, truth: line, view: shown[at]!, pinned: pinned.has(number), nth });
      }
      continue;
    }
    const rewritten = !shown.every((line) => isMarker(line.replace(/\\n$/, "")));
    const sampled = rewritten ? Math.min(Math.max(SAMPLE_LINES, shown.length), MAX_REWRITTEN_SAMPLE) : SAMPLE_LINES;
    const drawn = shown.slice(0, MAX_PAIRS).map((line) => clipped(line, MAX_REWRITTEN_LINE));
    if (shown.length > MAX_PAIRS) drawn.push(`… (${shown.length - MAX_PAIRS} more lines, not drawn)`);
    blocks.push({
      ...gapOf(lines, numberOf(from), drawn, sampled),
      nth: nths[stretch.view[0]]!,
      ...(rewritten && { rewritten }),
    });
  }
  return blocks;
}
