// Follows the pointers of a view as a model is meant to, from the view alone and with none of the library's code.
import assert from "node:assert/strict";

export interface SeenCall {
  readonly tool: string;
  /** Every string among its arguments. */
  readonly strings: readonly string[];
}

export interface SeenResult {
  readonly call: SeenCall;
  /** The calls above it in the view, its own among them. */
  readonly callsAbove: readonly SeenCall[];
  readonly text: string;
  /** Its markers are another result's, as in a recalled step. */
  readonly isQuote?: boolean;
}

const SAME =
  /^\[pinfold: output lines (\d+)-(\d+) omitted: the same as shown above in (?:the same place|the (result|arguments) of (.*?))(?:, from (?:its start|"(.*)") to (?:its end|"(.*)"))?(?:, (?:but numbered (\d+)-(\d+) here|(without its line numbers)))?(?:, ref r\d+-\w+)?\]$/;
const UNCHANGED =
  /^\[pinfold: output lines? (\d+)(?:-(\d+))? omitted: unchanged(?: \(was lines? (\d+)(?:-\d+)?\))?(?: since (?:the result of (.*)|the last snapshot above that is shown in full); every change is shown, ref \S+)?\]$/;
/** An element of a browser's snapshot. */
const HANDLE = /\[ref=e|\[\d+\]<[a-z]/;
const NUMBER = /^ *\d+[→\t]|^\d+[:|] /;

/** A line to which a pointer gives a number is written so, since the pointer does not say what follows the digits. */
export const RENUMBERED = "⇥";

const asQuoted = (text: string) =>
  text
    .replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, " ")
    .replace(/\[(?: ?pinfold ?:)?/gi, "⟦")
    .replaceAll("]", "⟧")
    .replace(/\bref (?=[rs]\d+-)/gi, "ref=")
    .trim()
    .toWellFormed();

function fitsQuote(text: string, quote: string) {
  const own = asQuoted(text);
  if (quote.startsWith("…") && own.endsWith(quote.slice(1))) return true;
  return own === quote || (quote.endsWith("…") && own.length >= quote.length && own.startsWith(quote.slice(0, -1)));
}

function isNamed({ tool, strings }: SeenCall, label: string) {
  if (label === tool) return true;
  if (!label.startsWith(`${tool} (`)) return false;
  const subject = label.slice(tool.length + 2, -1);
  const isScript = (text: string) => text.includes("tools.") && asQuoted(text).includes(subject.split(/;|…/)[0]!);
  return strings.some((text) => fitsQuote(text.replace(/^cd \S+ *(?:&&|;) */, ""), subject) || isScript(text));
}

function callNamed(words: string, { call, callsAbove }: SeenResult) {
  if (words === "this call") return call;
  const [, last, label = last!, back = 1] = /^the last (.*)$|^(.*), (\d+) such calls back$/.exec(words)!;
  const alike = callsAbove.filter((other) => isNamed(other, label));
  const found = alike[(alike.includes(call) ? alike.indexOf(call) : alike.length) - Number(back)];
  assert(found, `no call above is ${words}`);
  return found;
}

function onlyLine(lines: readonly string[], quote: string) {
  const places = lines.flatMap((line, at) => (fitsQuote(line, quote) ? at : []));
  assert.equal(places.length, 1, `"${quote}" fits ${places.length} lines`);
  return places[0]!;
}

/** The text of each result, with every pointer replaced by the lines that it points to. */
export function expand(results: readonly SeenResult[]): string[] {
  const followed = new Map<SeenCall, string[]>();
  let lastSnapshot: string[] | undefined;
  return results.map((result) => {
    const lines: string[] = [];
    let place: readonly string[] | undefined;
    const resultOf = (words: string) => followed.get(callNamed(words, result));

    for (const line of result.text.split("\n")) {
      const [same, unchanged] = result.isQuote ? [] : [SAME.exec(line), UNCHANGED.exec(line)];
      if (same) {
        const [, first, last, of, call, from, to, lowest, highest, isBare] = same;
        if (of) place = of === "result" ? resultOf(call!) : callNamed(call!, result).strings.join("\n").split("\n");
        assert(place, `${line} points at nothing`);
        const start = from === undefined ? 0 : onlyLine(place, from);
        const counted = start + Number(last) - Number(first) + 1;
        const end = to === undefined ? Math.min(counted, place.length) : onlyLine(place, to) + 1;
        const run = place.slice(start, end);
        assert(to !== undefined || !place.slice(end).join("").trim(), `${line} ends elsewhere`);
        // The range counts the result's own lines, which packed JSON has joined.
        assert(end === counted || run.some((copy) => /^[[{]./.test(copy)), `${line} has another length`);
        assert(!run.some((copy) => /^\[pinfold: (?!FORGED)/.test(copy)), `${line} points at a gap`);
        if (lowest) assert.equal(Number(highest) - Number(lowest) + 1, run.length);
        // Where every line is numbered, or the text says that every tenth is, the numbers are a reader's.
        const hasNumbers =
          of !== "arguments" &&
          (run.every((copy) => NUMBER.test(copy) || copy.includes(RENUMBERED)) ||
            place.some((copy) => copy.includes("only every tenth")));
        const bare = (copy: string) => (hasNumbers ? copy.replace(/^\d+⇥|^ *\d+[→\t]|^\d+[:|] /, "") : copy);
        lines.push(
          ...run.map((copy, at) =>
            lowest ? Number(lowest) + at + RENUMBERED + bare(copy) : isBare ? bare(copy) : copy,
          ),
        );
      } else if (unchanged) {
        const [, first, last = first, was = first, call] = unchanged;
        if (line.includes(" since ")) place = call ? resultOf(call) : lastSnapshot;
        assert(place, `${line} points at nothing`);
        assert.equal(lines.length + 1, Number(first), `${line} stands after line ${lines.length}`);
        lines.push(...place.slice(Number(was) - 1, Number(was) + Number(last) - Number(first)));
      } else if (!line.startsWith("[pinfold: no longer here: ")) lines.push(line);
    }
    followed.set(result.call, lines);
    if (HANDLE.test(result.text) && !/\[pinfold: (?!FORGED)/.test(result.text)) lastSnapshot = lines;
    return lines.join("\n");
  });
}

export const stringsIn = (value: unknown): string[] =>
  typeof value === "string"
    ? [value]
    : typeof value === "object" && value
      ? Object.values(value).flatMap(stringsIn)
      : [];
