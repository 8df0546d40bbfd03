// Whether a shown text says what the whole one said. It reads a view as a model is meant to, with none of the library's code.
import assert from "node:assert/strict";

export interface Licence {
  /** Padding, rules, indentation and repeated paths may go. */
  readonly packs: boolean;
  /** It is a file's content, of which only the viewer's numbers may be packed. */
  readonly isFile: boolean;
  /** The lines of the result that stand above this text. */
  readonly above: number;
}

const MARKER = /^\[pinfold: (?!FORGED)/;
const GAP = /^\[pinfold: output lines? (\d+)(?:-(\d+))? omitted/;
const THINNED = "[pinfold: only every tenth line is numbered here]";
/** Markers that stand for no line. */
const REMARK = /^\[pinfold: (?:long lines cut|terminal codes|no longer here)/;

export const linesOf = (text: string) => text.split(/\r?\n|\r$/);
export const unnumbered = (line: string) => line.replace(/^ *\d+\t/, "");
export const squeezed = (line: string) =>
  line
    .replace(/([-=_])\1{3,}/g, "$1$1$1")
    .replace(/ +/g, " ")
    .trimEnd();
/** A line is oversize when it is long by any measure, or long for the little that is shown. */
const isOversize = (line = "", shown = "") => Buffer.byteLength(line) > Math.min(200, shown.length / 4);

function parsed(text: string) {
  try {
    const value = JSON.parse(text);
    return typeof value === "object" ? (value ?? undefined) : undefined;
  } catch {
    return undefined;
  }
}

function checkInOrder(whole: string, pieces: readonly string[]) {
  let at = 0;
  for (const piece of pieces) {
    at = whole.indexOf(piece, at);
    assert(at >= 0, `not in the truth, or out of order: ${piece}`);
    at += piece.length;
  }
}

/** How many lines of JSON, from line `from` on, have become this one. */
function linesJoinedIn(line: string, lines: readonly string[], from: number) {
  const tight = (text: string) => text.replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1");
  let [joined, to] = ["", from];
  const wanted = tight(line);
  while (to < lines.length && joined.length < wanted.length) joined += tight(lines[to++]!);
  return joined === wanted && /^\s*(?:"\w+": ?)?[[{]/.test(line) ? to - from : 0;
}

/** Walks both texts together: each shown line is the next one, or a marker that says exactly which come next. */
function checkLines(whole: string, shown: string, { packs, isFile, above }: Licence) {
  const [lines, given] = [linesOf(whole), linesOf(shown)];
  const isThinned = packs && given.includes(THINNED);
  const isSame = (line: string, truth: string) =>
    line === truth ||
    (packs && line === truth.replace(/^ +(?=\d+\t)/, "")) ||
    (isThinned && line === unnumbered(truth)) ||
    (packs && !isFile && squeezed(line) === squeezed(truth));
  const isUnder = (heading: string | undefined, line = "", truth = "") =>
    packs && heading && truth === (heading.endsWith("/") ? heading + line.slice(2) : `${heading}:${line}`);
  const heads = (line = "", truth = "") =>
    packs && line !== "" && truth.startsWith(line.endsWith("/") ? line : `${line}:`);
  let heading: string | undefined;
  let next = 0;
  given.forEach((line, at) => {
    const gap = GAP.exec(line);
    const truth = lines[next];
    if (truth !== undefined && (isUnder(heading, line, truth) || isSame(line, truth))) {
      if (!isUnder(heading, line, truth)) heading = undefined;
      next++;
    } else if (gap) {
      assert.equal(Number(gap[1]) - above, next + 1, `${line} stands after line ${above + next}`);
      next = Number(gap[2] ?? gap[1]) - above;
    } else if (heads(line, truth)) heading = line;
    else if (packs && !isFile && linesJoinedIn(line, lines, next) > 0) next += linesJoinedIn(line, lines, next);
    else if (line === "" && packs && (heading || heads(given[at + 1], truth))) heading = undefined;
    else if (line !== THINNED && !REMARK.test(line)) {
      assert(
        isOversize(truth, shown) && /\[pinfold: |…/.test(line),
        `line ${next + 1} of ${lines.length}, ${truth?.slice(0, 80)}, became: ${line}`,
      );
      const pieces = line.split(/ ?\[pinfold: \d[^\]]*\] ?|…/);
      checkInOrder(
        truth!,
        pieces.map((piece) => (packs ? piece.trimStart() : piece)),
      );
      next++;
    }
  });
  assert(
    lines.slice(next).join("") === "" && next <= lines.length,
    `lines from ${next + 1} of ${lines.length} went unmarked`,
  );
}

function holds(check: () => void) {
  try {
    check();
    return true;
  } catch {
    return false;
  }
}

const isGap = (value: unknown) => typeof value === "string" && /^\[pinfold: [^\]]*\]$/.test(value);

/** What is left has the same keys and values in the same order, and whatever is missing has a marker beside it. */
function checkValue(whole: any, shown: any, licence: Licence) {
  if (isGap(shown) && shown !== whole) return;
  if (typeof whole === "string" && typeof shown === "string") return checkText(whole, shown, { ...licence, above: 0 });
  if (typeof whole !== "object" || whole === null) return assert(shown === whole, `${whole} became ${shown}`);
  assert(typeof shown === "object" && Array.isArray(shown) === Array.isArray(whole), "a value changed its type");
  const entries = Object.entries(whole);
  let next = 0;
  let isInGap = false;
  for (const [key, value] of Object.entries(shown)) {
    if (isGap(key) || (isGap(value) && (Array.isArray(whole) || !(key in whole)))) {
      const items = Array.isArray(whole) && /^\[pinfold: items? (\d+)(?:-(\d+))? of /.exec(value as string);
      if (items) {
        assert.equal(Number(items[1]), next + 1, `${value} stands after item ${next}`);
        next = Number(items[2] ?? items[1]);
      }
      isInGap = !items;
      continue;
    }
    const fits = ([own, inner]: [string, unknown]) =>
      Array.isArray(whole) ? holds(() => checkValue(inner, value, licence)) : own === key;
    while (isInGap && next < entries.length - 1 && !fits(entries[next]!)) next++;
    assert(next < entries.length && (Array.isArray(whole) || entries[next]![0] === key), `${key} is out of its place`);
    checkValue(entries[next++]![1], value, licence);
    isInGap = false;
  }
  assert(isInGap || next === entries.length, `${entries[next]?.[0]} went unmarked`);
}

/** A document of JSON among other lines. */
const DOCUMENT = /^[[{]\n[\s\S]*?\n[\]}]$/m;

export function checkText(whole: string, shown: string, licence: Licence) {
  if (shown === whole) return;
  const [before, after] = [parsed(whole), parsed(shown)];
  const said = linesOf(shown).filter((line) => !MARKER.test(line));
  const [inWhole, inShown] = [whole, shown].map((text) => DOCUMENT.exec(text)?.[0] ?? "") as [string, string];
  if (before && after) checkValue(before, after, licence);
  else if (parsed(inWhole) && parsed(inShown) && inShown.includes('"[pinfold: ')) {
    checkValue(parsed(inWhole), parsed(inShown), licence);
    checkLines(
      whole,
      shown.replace(inShown, () => inWhole),
      licence,
    );
  } else if (shown.includes("[pinfold: the text of an HTML page"))
    checkInOrder(
      whole.replace(/<script>.*<\/script>|<[/!a-z][^>]*>/g, " "),
      said.map((line) => line.replace(/^(?:#+|Title:) |<\/?h\d>/g, "")),
    );
  else if (/^\[pinfold: passages? \d/m.test(shown)) checkInOrder(whole, said);
  else checkLines(whole, shown, licence);
}
