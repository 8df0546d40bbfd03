// The blocks that harnesses put before and after a tool's output: the user's words in mid-turn, a folder's rules, a
// reminder. They are known by their form, since each harness has tags of its own.
import type { Rule } from "./rule.js";

/** Tags that hold the output itself, and HTML's, with which a page or a component begins and ends. */
const HOLDS_OUTPUT =
  /(?:^|[_ -])(?:output|stdout|stderr|content|observation|results?|response|logs?|data|diff)(?:$|[_-])|^(?:file|html|head|body|div|script|style|template|svg|table|section|main|article|pre|[ou]l|p)$/i;
const SPEAKS = /remind|instruct|rule|user|system|important|notice|note\b/i;

/** A block of no known sort that is most of the text, and longer than this in characters, is the output. */
const MAX_UNKNOWN = 64_000;
/** A tag that opens more lines than this marks the records of a list. */
const MAX_ALIKE = 6;
/** A block that never closes is looked for within this many characters of the end. */
const MAX_UNCLOSED = 32_000;
const MAX_TAG_LINE = 300;
/** A block this short costs little even where it is output. */
const ALWAYS_SHORT = 2000;
/** Instructions may hold code and lists, but this share of their lines are sentences. */
const LEAST_PROSE = 0.4;

const OPENER = /^(?:<([a-z][\w:.-]{0,60})(?=[ >])|\[([a-z][\w -]{2,80})(?<! )(?=[\]:]| [^\w\s]))/i;
/** How a block's last line reads, or for `loneTitle`, the first line of one that nothing closes. */
export const FORMS = {
  closer: {
    source: "Claude Code and opencode close with a tag, Hermes Agent with a title",
    pattern: /(?:<\/([a-z][\w:.-]{0,60})>|\[\/([a-z][\w -]{2,80})\])$/i,
    example: "[/OUT-OF-BAND USER MESSAGE]",
  },
  banner: {
    source: "Gemini CLI",
    pattern: /^([-=#*[<]{1,12} ?)end(?: of)? (\w[\w ]{0,60}\w) ?[-=#*\]>]{0,12}$/i,
    example: "--- End Project Context ---",
  },
  loneTitle: {
    source: "Hermes Agent",
    pattern: /\n\n\[(?!pinfold:)[a-z][^\s[\]]* [^\n[\]]{1,300}\](?=\r?\n)/gi,
    example: "\n\n[Subdirectory context discovered: pkg/AGENTS.md]\n",
  },
} satisfies Record<string, Rule>;
const SENTENCE = /\p{L}{2} \p{L}{1,20},? \p{L}{1,20},? \p{L}{2}/u;

const holdsOutput = (name: string): boolean => HOLDS_OUTPUT.test(name) && !SPEAKS.test(name);

/** The line that begins at `start`, up to `most` characters of it. */
function lineAt(text: string, start: number, most: number): string {
  const head = text.slice(start, start + most);
  const end = head.indexOf("\n");
  return end < 0 ? head : head.slice(0, end);
}

function shareOfProse(block: string): number {
  const lines = block.split("\n", 50).filter((line) => line.includes(" "));
  return lines.filter((line) => SENTENCE.test(line.slice(0, MAX_TAG_LINE))).length / Math.max(1, lines.length);
}

/** It looks for the opener and then for the line end before it, since most texts have far fewer of the first. */
function opensTooMany(text: string, opener: string): boolean {
  let count = 0;
  for (let at = text.indexOf(opener, 1); at >= 0 && count <= MAX_ALIKE; at = text.indexOf(opener, at + 1)) {
    if (text[at - 1] === "\n") count++;
  }
  return count > MAX_ALIKE;
}

/** Whether `text` from `from` to `to`, which opens with `opener`, speaks about the output and is not the output. */
function isBlock(text: string, from: number, to: number, name: string, opener: string): boolean {
  if (opensTooMany(text, opener)) return false;
  if (SPEAKS.test(name)) return true;
  if (2 * (to - from) < text.length || to - from <= ALWAYS_SHORT) return true;
  const amongTags = from > 0 ? text[0] === "<" : text.trimEnd().endsWith(">");
  return to - from <= MAX_UNKNOWN && !amongTags && shareOfProse(text.slice(from, to)) >= LEAST_PROSE;
}

/** The line that opens what `--- End Rules ---` closes: the last that begins alike and holds the same words. */
function bannerBefore(text: string, before: number, lead: string, name: string): number {
  for (let at = before, tries = 0; at > 0 && tries < 50; tries++) {
    at = text.lastIndexOf(`\n${lead}`, at - 1);
    const line = lineAt(text, at + 1, MAX_TAG_LINE - 1);
    if (at >= 0 && line.toLowerCase().includes(name.toLowerCase())) return at;
  }
  return -1;
}

/** Where a block ends at `end`: the offset of the line end before it, or else -1. */
export function blockBefore(text: string, end: number): number {
  const lineEnd = text.lastIndexOf("\n", end - 1);
  const line = text.slice(Math.max(lineEnd + 1, end - MAX_TAG_LINE), end).trimEnd();
  const [, tag, title] = FORMS.closer.pattern.exec(line) ?? [];
  const [, lead, words] = FORMS.banner.pattern.exec(line) ?? [];
  const name = tag ?? title ?? words;
  if (name === undefined || holdsOutput(name)) return -1;
  const opener = tag ? `<${tag}` : `[${name}`;
  const at = words ? bannerBefore(text, lineEnd, lead!, words) : text.lastIndexOf(`\n${opener}`, end - 1);
  // A tag that is closed before this line is another block's.
  const isOpen = at > 0 && (!tag || text.indexOf(`</${tag}>`, at) >= lineEnd);
  return isOpen && isBlock(text, at, end, name, opener) ? at : -1;
}

/** Where a block begins at `start`: the offset of the line after it, or else -1. */
export function blockAfter(text: string, start: number): number {
  const line = lineAt(text, start, MAX_TAG_LINE);
  const [opener, tag, title] = OPENER.exec(line) ?? [];
  const name = tag ?? title ?? line;
  if (holdsOutput(name)) return -1;
  const lead = /^[-=#*]{3,12} ?(?=\w)|^\[/.exec(line)?.[0];
  let closer = opener === undefined ? -1 : text.indexOf(tag ? `</${tag}>` : `[/${title}]`, start);
  if (closer < 0 && lead !== undefined) {
    const ends = ["End ", "END "].map((word) => text.indexOf(`\n${lead}${word}`, start)).filter((at) => at >= 0);
    closer = ends.length > 0 ? Math.min(...ends) + 1 : -1;
  }
  const next = closer < 0 ? 0 : text.indexOf("\n", closer) + 1;
  return next > 0 && isBlock(text, start, next, name, opener ?? line) ? next : -1;
}

/** Brackets are far fewer than line ends, so this is several times quicker than `includes`. */
function hasBracketAfterBlank(text: string): boolean {
  let at = text.indexOf("[", 2);
  while (at >= 0 && !(text[at - 1] === "\n" && text[at - 2] === "\n")) at = text.indexOf("[", at + 1);
  return at >= 0;
}

/** Where the text ends in prose under a title in brackets that nothing closes: the line end before that, or else -1. */
export function unclosedBlock(text: string, start: number, end: number): number {
  const from = Math.max(start, end - MAX_UNCLOSED);
  const last = text.slice(from, end);
  if (!hasBracketAfterBlank(last)) return -1;
  const titles = Array.from(last.matchAll(FORMS.loneTitle.pattern), ({ index }) => from + index);
  if (titles.length === 0) return -1;
  const isProse = (at: number): boolean => shareOfProse(text.slice(at, end)) >= LEAST_PROSE;
  return titles.length <= MAX_ALIKE / 2 && isProse(titles[0]!) ? titles[0]! : -1;
}
