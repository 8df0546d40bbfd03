// Whether a view says what a result said, where it may be packed: with less padding and shorter rules, with fewer line
// numbers, or with a path written once over the lines that began with it.

/** What packing may take from the start of a line: `src/a.ts:12:`, `src/a.ts-12-`, a folder, or a line number. */
const PLACE = /^ *(?:[^\n:]{1,300}[:-]\d+[:-]|\S{0,300}(?:[/\\:→|]|\d\t))/gm;
const WORD = /[\p{L}\p{N}]+/gu;

const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

export const withoutPlaces = (text: string): string => text.replace(PLACE, "");

/** Whether `shown` has each word of `text` as often as `text` has it. A cut always takes some. */
export function saysAllOf(shown: string, text: string): boolean {
  const left = new Map<string, number>();
  for (const word of wordsOf(shown)) left.set(word, (left.get(word) ?? 0) + 1);
  return wordsOf(text).every((word) => left.set(word, (left.get(word) ?? 0) - 1).get(word)! >= 0);
}

/** Gives a test of whether `shown` has a line: its words in their order, or its path and apart from that the rest. */
export function lineFinder(shown: string): (line: string) => boolean {
  const spelt = (text: string): string => wordsOf(text).join(" ");
  const lines = new Set(shown.split("\n").map(spelt));
  const all = ` ${[...lines].join(" \n ")} `;
  const has = (text: string): boolean => lines.has(spelt(text)) || all.includes(` ${spelt(text)} `);
  return (line) => {
    const [, path, rest] = /^([^\s:]+):(\d+[:-].*)/.exec(line) ?? [];
    return has(line) || (path !== undefined && has(path) && has(rest!));
  };
}
