// What the model is told of lazy tools, and which of them its call asks for.
import type { Declared } from "../formats/declared.js";
import { brief } from "../text/clip.js";
import { fitsPattern } from "../text/pattern.js";

/** In characters. A list with first sentences holds about 100 tools in this. The names of a list by group share half of it. */
const LIST_LENGTH = 8000;
const SENTENCE_LENGTH = 100;
/** Words load at most this many tools. More would be found at the first try, and be paid for in every request. */
const MOST_FOUND = 3;

/** A sentence ends at a line's end too, but not after "e.g.". */
const lineOf = ({ name, description }: Declared): string =>
  `${name}: ${brief(description.trim().split(/\n|(?<=[^.]{2}[.!?])\s|(?<=。)/, 1)[0]!, SENTENCE_LENGTH)}`;

/** The tools with their first sentences, or if that is too long, the names in each group, as far as there is room. */
export function listOf(tools: readonly Declared[]): string {
  const lines = tools.map(lineOf).join("\n");
  if (lines.length <= LIST_LENGTH) return lines;
  const groups = new Map<string, string[]>();
  for (const { name } of tools) {
    // An MCP server's prefix, or else the name's first word.
    const prefix = /^(?:.*__|.[a-z\d]*[_.-]?)?/.exec(name)![0];
    if (!groups.get(prefix)?.push(name)) groups.set(prefix, [name]);
  }
  const upTo = (length: number, text: string): string =>
    text.length > length ? `${text.slice(0, length).replace(/\S*$/, "")}…` : text;
  const named = [...groups]
    .sort((a, b) => b[1].length - a[1].length)
    .map(([prefix, names]) => `${prefix}* (${names.length}): ${upTo(LIST_LENGTH / 2 / groups.size, names.join(" "))}`);
  return `Give a pattern with * to list its tools, or words for what you need.\n${upTo(LIST_LENGTH, named.join("\n"))}`;
}

/** What is added to the recall tool's description. The cache begins with it, so it changes only when the tools do. */
export const catalogueOf = (tools: readonly Declared[]): string =>
  tools.length === 0
    ? ""
    : `\n\nThese tools exist too. Before the first call of one, load it here, by its name in "tools".\n${listOf(tools)}`;

/** Stems, roughly, and none of the commonest words: `searchPages` and "search the page" have the same two. */
const wordsIn = (text: string): string[] =>
  (text.match(/\p{Lu}?\p{Ll}{2,}|\p{Lu}{2,}(?!\p{Ll})|\p{Lo}|\d+/gu) ?? [])
    .map((word) => word.toLowerCase().replace(/^(?:the|and?|for|with|from|to|o[fnr]|in)$|e?s?$/, ""))
    .filter(Boolean);

/** The tool with this name, or else the best for these words. A rare word counts for more, and so does one in a short text. */
export function toolsFor(tools: readonly Declared[], asked: string): Declared[] {
  const named = tools.filter(({ name }) => name === asked || name.endsWith(`__${asked}`));
  if (named.length > 0) return named;
  const scored = tools.map((tool) => ({ tool, words: wordsIn(lineOf(tool)), score: 0 }));
  for (const word of new Set(wordsIn(asked))) {
    const having = scored.filter(({ words }) => words.includes(word));
    for (const one of having) one.score += 1 / Math.sqrt(having.length * (one.words.length + 10));
  }
  scored.sort((a, b) => b.score - a.score);
  return scored.slice(0, MOST_FOUND).flatMap(({ tool, score }) => (score > 0.7 * scored[0]!.score ? tool : []));
}

export const toolsLike = (tools: readonly Declared[], pattern: string): Declared[] =>
  tools.filter(({ name }) => fitsPattern(pattern, name));
