// A page as numbered passages: each heading is one, and the text under it is divided into a few sentences each.
// Markers and recall both go by these numbers, so they depend on nothing but the text.

import { CARD_RULE } from "../../parse/html/cards.js";
import type { Span } from "../../parse/json.js";
import { isRule } from "../../parse/rule.js";
import { prefix } from "../../text/clip.js";
import { lineEnd } from "../../text/lines.js";

export interface Passage {
  readonly start: number;
  /** Where the next one starts. */
  end: number;
  /** The line on which it starts, counted from 0. */
  readonly line: number;
  /** For a heading, 1 to 6, `TERM`, `TABLE` or `GROUP`; otherwise `BODY`. */
  readonly level: number;
  /** The heading that it stands under. */
  readonly parent: Passage | undefined;
  readonly index: number;
  readonly isBoilerplate: boolean;
}

/** A line in bold, as a definition's term is; a table's header; a row that spans its table; anything else. */
export const [TERM, TABLE, GROUP, BODY] = [7, 8, 9, 10];

/** A passage ends at the first blank line past this many characters. Shorter, a match is shown with less around it. */
const PASSAGE = 300;
/** Without a blank line it ends at a line's end past this, and in code past this. */
const LONG_PASSAGE = 700;
const LONG_CODE = 2000;
/** A longer line is divided between its sentences. */
const LONG_LINE = 1600;
const LONGEST_HEADING = 400;
/** Up to this many characters between a rule and a heading belong to that heading, as a card's badge does. */
const LONGEST_LEAD = 1000;
const SPANS_TABLE = /^\| [^|]+(?: \| \(as left\))+ \|$/;

const LINK = /\[[^[\]\n]*\]\([^\s()]*\)/g;
/** A line with such a mark stays in one piece, or its second half would read as visible. */
const HIDDEN = /«(?:maybe hidden|hidden|collapsed): /;
const FENCE = /^\s*(?:```|~~~)/;
/** `3.2 Results`, as the text of a PDF has it. */
const NUMBERED = /^(\d{1,2}(?:\.\d{1,2}){0,4})\.? +\p{Lu}[^.,:;!?|]{2,70}$/u;
const CAPITALS = /^\p{Lu}[\p{Lu} ]{3,50}$/u;
const SENTENCE_END = /[.!?] |[。！？]|\\n|[})],/;

/** `isPlain` text has no marks for its headings, so they are guessed. */
function levelOf(line: string, next: string, isPlain: boolean): number {
  if (!line || line.length > LONGEST_HEADING) return BODY;
  if (line[0] === "#") return /^#{1,6}(?= )/.exec(line)?.[0].length ?? BODY;
  if (line[0] === "|")
    return next[0] === "|" && isRule(next) && !isRule(line) ? TABLE : SPANS_TABLE.test(line) ? GROUP : BODY;
  if (line.startsWith("**") && line.endsWith("**")) return TERM;
  if (/^(?:={3,}|-{3,})$/.test(next) && !isRule(line) && !FENCE.test(line)) return next[0] === "=" ? 1 : 2;
  if (!isPlain) return BODY;
  return NUMBERED.exec(line)?.[1]?.split(".").length ?? (CAPITALS.test(line) ? 1 : BODY);
}

/** Where to divide a long line, a little after `from`. */
function breakAfter(text: string, from: number): number {
  const ahead = text.slice(from, from + LONG_PASSAGE);
  const found = SENTENCE_END.exec(ahead) ?? /[ ,]/.exec(ahead);
  return from + (found ? found.index + found[0].length : prefix(ahead, PASSAGE).length);
}

export function passagesOf(text: string, isPlain: boolean, boilerplate: readonly Span[] = []): Passage[] {
  const passages: Passage[] = [];
  let heading: Passage | undefined;
  let side = 0;
  let inCode = false;
  let afterBlank = false;
  let isUnderline = false;
  /** The passage that the last rule began, until a heading follows. */
  let lead: Passage | undefined;

  function begin(start: number, line: number, level: number, isBoilerplate: boolean): void {
    const last = passages.at(-1);
    if (last) last.end = start;
    while (heading && (heading.level >= level || (heading.isBoilerplate && !isBoilerplate))) heading = heading.parent;
    passages.push({ start, end: text.length, line, level, parent: heading, index: passages.length, isBoilerplate });
    if (level < BODY) heading = passages.at(-1);
  }

  for (let at = 0, number = 0, end = lineEnd(text, 0); at < text.length; number++) {
    const nextEnd = lineEnd(text, end + 1);
    const line = text.slice(at, end).trimEnd();
    const last = passages.at(-1);
    if (isUnderline) isUnderline = false;
    else if (line || !last) {
      while (side < boilerplate.length && boilerplate[side]!.end <= at) side++;
      const isBoilerplate = side < boilerplate.length && boilerplate[side]!.start <= at;
      const next = text.slice(end + 1, nextEnd).trimEnd();
      const level = inCode ? BODY : levelOf(line, next, isPlain);
      const leavesTable = heading !== undefined && heading.level >= TABLE && line[0] !== "|";
      while (leavesTable && heading && heading.level >= TABLE) heading = heading.parent;
      const most = inCode ? LONG_CODE : afterBlank ? PASSAGE : LONG_PASSAGE;
      const goesOn = last?.level === BODY && last.isBoilerplate === isBoilerplate && at - last.start < most;
      const isBreak = line === CARD_RULE && !inCode && (afterBlank || !last);
      if (level < BODY && line[0] === "#" && lead?.isBoilerplate === isBoilerplate && at - lead.start < LONGEST_LEAD) {
        passages.length = lead.index;
        begin(lead.start, lead.line, level, isBoilerplate);
      } else if (level < BODY || isBreak || leavesTable || !goesOn) begin(at, number, level, isBoilerplate);
      if (isBreak || level < BODY) lead = isBreak ? passages.at(-1) : undefined;
      const isDivided = line.length > LONG_LINE && !HIDDEN.test(line);
      for (let from = at; isDivided && end - from > 2 * LONG_PASSAGE; ) {
        from = breakAfter(text, from + PASSAGE);
        begin(from, number, BODY, isBoilerplate);
      }
      isUnderline = level < BODY && isRule(next);
      if (FENCE.test(line) && !line.includes("```", line.indexOf("```") + 3)) inCode = !inCode;
    }
    afterBlank = !line;
    at = end + 1;
    end = nextEnd;
  }
  return passages;
}

/** Whether links take up most of a passage, as in a menu that nothing marks as one. */
export function isLinks(text: string, { start, end }: Passage): boolean {
  return text.slice(start, end).replace(LINK, "").length < (end - start) / 3;
}

/** A heading's own line, in the text of its passage. */
export function headingLineOf(passage: string): string {
  const own =
    passage.startsWith(`${CARD_RULE}\n`) || passage.startsWith(`${CARD_RULE}\r`) ? /^#{1,6} .*/m.exec(passage) : null;
  return own?.[0] ?? passage.split("\n", 1)[0]!;
}

/** A heading's own words. */
export function titleOf(text: string, { start, end }: Passage): string {
  const line = headingLineOf(text.slice(start, end)).trim();
  return line.replace(/^#+ |^\*\*|\*\*$|\[(?=[^[\]]*\]\()|\]\([^\s()]*\)/g, "");
}
