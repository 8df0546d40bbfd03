// Whether a shown text says what the whole one said. It reads a view as a model is meant to, with none of the library's code.
import assert from "node:assert/strict";
import { isHitOf, isNumberedAs, isRowOf, type Packing, THINNED, tokensOf } from "../oracles/packings.js";

export interface Licence {
  readonly packings: readonly Packing[];
  /** The lines of the result that stand above this text. */
  readonly above: number;
  /** Whether its titles and its diff's headers are to be read as headings. In a log they may be only quoted. */
  readonly hasHeadings?: boolean;
}

const GAP = /^\[pinfold: output lines? (\d+)(?:-(\d+))? omitted(?: but for the next (\d+))?/;
/** Markers that stand for no line. */
const REMARK = /^\[pinfold: (?:long lines cut|terminal codes|if that earlier read)/;

export const linesOf = (text: string) => text.split(/\r?\n|\r$/);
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
  if (!/^\s*(?:"\w+": ?)?[[{]/.test(line)) return 0;
  const wanted = tokensOf(line);
  let to = from;
  for (let length = 0; to < lines.length && length < line.replace(/\s/g, "").length; )
    length += lines[to++]!.replace(/\s/g, "").length;
  // Packed text blocks are shorter than their lines were.
  while (to < lines.length && tokensOf(lines.slice(from, to).join("\n")).length < wanted.length) to++;
  return tokensOf(lines.slice(from, to).join("\n")) === wanted ? to - from : 0;
}

/** A Markdown title, a diff's file, a diff's hunk. Each is a heading of its level for all that follows, up to the next. */
const HEADINGS = [/^## /, /^diff --git /, /^@@ /];

/** A model reads a line under the nearest heading above it in the view, which must be the one that it has in the truth. */
function checkHeadings(lines: readonly string[], kept: ReadonlySet<number>) {
  for (const heading of HEADINGS) {
    let latest = -1;
    lines.forEach((line, at) => {
      if (heading.test(line)) latest = at;
      else if (line.startsWith("diff --git ") || (heading !== HEADINGS[0] && !/^[ +@-]/.test(line))) latest = -1;
      else if (kept.has(at) && line.trim() && latest >= 0)
        assert(kept.has(latest), `${line} is without ${lines[latest]}`);
    });
  }
}

/** Walks both texts together: each shown line is the next one, or a marker that says exactly which come next. */
function checkLines(whole: string, shown: string, { packings, above, hasHeadings }: Licence) {
  const [lines, given] = [linesOf(whole), linesOf(shown)];
  const may = (packing: Packing) => packings.includes(packing);
  const isThinned = given.includes(THINNED);
  const header = lines.find((line) => /[|│]/.test(line));
  const isSame = (line: string, truth: string) =>
    line === truth ||
    (may("numbers") && isNumberedAs(line, truth, isThinned)) ||
    (may("table") && isRowOf(line, truth, truth === header));
  const heads = (line = "", truth = "") =>
    may("hits") && line !== "" && truth.startsWith(line) && /[:-]/.test(truth[line.length] ?? "");
  const kept = new Set<number>();
  let file: string | undefined;
  let next = 0;
  /** The one gap that is not marked where it is: a labelled sample has so many rows more, from the lines before `to`. */
  let sample: { rows: number; to: number } | undefined;
  given.forEach((line, at) => {
    if (sample) {
      while (next < sample.to && !isSame(line, lines[next]!)) next++;
      assert(next < sample.to, `${line} is not among the lines that its sample is from`);
      kept.add(next++);
      if (--sample.rows === 0) [next, sample] = [sample.to, undefined];
      return;
    }
    const gap = GAP.exec(line);
    const truth = lines[next];
    if (file && /^(?:\d+[:-]|:)/.test(line)) {
      assert(isHitOf(file, line, truth!), `${truth} is not ${line} of ${file}`);
      kept.add(next++);
    } else if (line === "" && truth !== "" && (file || heads(given[at + 1], truth))) file = undefined;
    else if (truth !== undefined && isSame(line, truth)) kept.add(next++);
    else if (gap) {
      assert.equal(Number(gap[1]) - above, next + 1, `${line} stands after line ${above + next}`);
      const to = Number(gap[2] ?? gap[1]) - above;
      if (gap[3]) assert.match(line, /not a fair sample/);
      if (gap[3]) sample = { rows: Number(gap[3]), to };
      else next = to;
      file = undefined;
    } else if (heads(line, truth)) file = line;
    else if (may("json") && linesJoinedIn(line, lines, next) > 0) next += linesJoinedIn(line, lines, next);
    else if (line !== THINNED && !REMARK.test(line)) {
      assert(
        isOversize(truth, shown) && /\[pinfold: |…/.test(line),
        `line ${next + 1} of ${lines.length}, ${truth?.slice(0, 80)}, became: ${line}`,
      );
      const pieces = line.split(/ ?\[pinfold: \d[^\]]*\] ?|…/);
      checkInOrder(truth!, may("numbers") ? pieces.with(0, pieces[0]!.trimStart()) : pieces);
      kept.add(next++);
    }
  });
  if (hasHeadings) checkHeadings(lines, kept);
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
  let sample: { items: number; to: number } | undefined;
  for (const [key, value] of Object.entries(shown)) {
    if (sample) {
      while (next < sample.to && !holds(() => checkValue(entries[next]![1], value, licence))) next++;
      assert(next++ < sample.to, `item ${key} is not among those that its sample is from`);
      if (--sample.items === 0) [next, sample] = [sample.to, undefined];
      continue;
    }
    if (isGap(key) || (isGap(value) && (Array.isArray(whole) || !(key in whole)))) {
      const items =
        Array.isArray(whole) &&
        /^\[pinfold: items? (\d+)(?:-(\d+))? of \d+ omitted(?: but for the next (\d+))?/.exec(value as string);
      if (items) {
        assert.equal(Number(items[1]), next + 1, `${value} stands after item ${next}`);
        const to = Number(items[2] ?? items[1]);
        if (items[3]) assert.match(value as string, /not a fair sample/);
        if (items[3]) sample = { items: Number(items[3]), to };
        else next = to;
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

/** Passages are not lines, so white space is set aside. Between two markers nothing is missing, nor at an end without one. */
function checkPassages(whole: string, shown: string) {
  const tight = (text: string) => text.replace(/\s+/g, "");
  const all = tight(whole);
  const runs = shown.split(/^\[pinfold: (?!FORGED).*$/m).map(tight);
  assert(all.startsWith(runs[0]!) && all.endsWith(runs.at(-1)!), "an end went unmarked");
  assert(runs.length > 1 || all === runs[0], "a passage went unmarked");
  checkInOrder(all, runs);
  const titles = [...whole.matchAll(/^ *## \S+/gm)].map(([title]) => tight(title));
  let [at, title] = [0, ""];
  for (const run of runs.filter(Boolean)) {
    at = all.indexOf(run, at);
    const own = titles.findLast((one) => all.slice(0, at).includes(one));
    // Runs that are short could stand in several places.
    if (own && run.length > 80 && !run.startsWith("##"))
      assert.equal(title, own, `${run.slice(0, 40)} has another's heading`);
    title = titles.findLast((one) => run.includes(one)) ?? title;
    at += run.length;
  }
}

/** A document of JSON among other lines. */
const DOCUMENT = /^[[{]\n[\s\S]*?\n[\]}]$/m;

export function checkText(whole: string, shown: string, licence: Licence) {
  if (shown === whole) return;
  const [before, after] = [parsed(whole), parsed(shown)];
  const [inWhole, inShown] = [whole, shown].map((text) => DOCUMENT.exec(text)?.[0] ?? "") as [string, string];
  if (before && after && !shown.includes("[pinfold: "))
    assert(licence.packings.includes("json") && tokensOf(whole) === tokensOf(shown), `JSON became ${shown}`);
  else if (before && after) checkValue(before, after, licence);
  else if (parsed(inWhole) && parsed(inShown) && inShown.includes('"[pinfold: ')) {
    checkValue(parsed(inWhole), parsed(inShown), licence);
    checkLines(
      whole,
      shown.replace(inShown, () => inWhole),
      licence,
    );
  } else if (shown.includes("[pinfold: the text of an HTML page")) {
    // What follows the HTML stands as it is.
    const after = whole.split("</html>")[1]?.trimEnd() ?? "";
    assert(shown.endsWith(after));
    const text = whole
      .split("</html>")[0]!
      .replace(/<script>.*<\/script>/, "")
      .replace(/<h(\d)>/g, (_, level) => `${"#".repeat(level)} `);
    checkPassages(
      text.replace(/<[/!a-z][^>]*>/g, " "),
      shown.slice(0, shown.length - after.length).replace(/^\[pinfold: the text.*\n(?:Title: )?/m, ""),
    );
  } else if (/^\[pinfold: passages? \d/m.test(shown)) checkPassages(whole, shown);
  else checkLines(whole, shown, licence);
}
