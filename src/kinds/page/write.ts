// The kept passages of a page, with a marker in each gap that names the headings there.

import { omitted } from "../../cut/excerpt.js";
import type { Preview } from "../../cut/preview.js";
import { brief } from "../../text/clip.js";
import { countLineEnds } from "../../text/lines.js";
import { marker } from "../../text/markers.js";
import type { Context } from "../kind.js";
import { type Passage, TABLE, titleOf } from "./passages.js";
import { LEAST_CONTENT, type Page } from "./read.js";

/** A gap of fewer characters is not made: its marker would save nothing. */
const LEAST_GAP = 160;
/** Nor is a gap in boilerplate under this, which leaves the links to the next page and to the parent. */
const LEAST_BOILERPLATE = 400;
const LONGEST_TITLE = 48;

export const outlineTitle = (text: string, heading: Passage): string =>
  brief(titleOf(text, heading).replace(/(?<=\w)\(.*/, "()"), LONGEST_TITLE);

export const isOutlined = ({ level, isBoilerplate }: Passage): boolean => level < TABLE && !isBoilerplate;

function runsOf(passages: readonly Passage[], kept: ReadonlySet<Passage>): { run: Passage[]; isShown: boolean }[] {
  const runs: { run: Passage[]; isShown: boolean }[] = [];
  for (const passage of passages) {
    const isShown = kept.has(passage);
    if (runs.at(-1)?.isShown === isShown) runs.at(-1)!.run.push(passage);
    else runs.push({ run: [passage], isShown });
  }
  return runs;
}

function gapWords({ text, isHtml }: Page, run: readonly Passage[], named: ReadonlySet<Passage>): string {
  const [first, last] = [run[0]!, run.at(-1)!];
  const isWholeLines =
    !isHtml && (text[first.start - 1] ?? "\n") === "\n" && (last.end === text.length || text[last.end - 1] === "\n");
  const lineCount = countLineEnds(text.slice(last.start, last.end)) + (last.end === text.length ? 1 : 0);
  const numbers = first === last ? `passage ${first.index + 1}` : `passages ${first.index + 1}-${last.index + 1}`;
  const words = isWholeLines ? omitted(first.line, last.line + lineCount) : `${numbers} omitted`;
  if (run.every(({ isBoilerplate }) => isBoilerplate)) return `${words}: menus and the like`;
  const headings = run.filter(isOutlined);
  const titles = headings.filter((heading) => named.has(heading)).map((heading) => outlineTitle(text, heading));
  const more = headings.length - titles.length;
  if (titles.length === 0) return more > 1 ? `${words}, with ${more} headings` : words;
  return `${words}, with the headings: ${titles.join("; ")}${more > 0 ? `; and ${more} more` : ""}`;
}

/** `named` are the headings to name where they are left out. */
export function writePage(
  page: Page,
  kept: ReadonlySet<Passage>,
  named: ReadonlySet<Passage>,
  { scanner, ref }: Context,
): Preview {
  const { text, isHtml } = page;
  let shown = page.before;
  /** For each line begun, the line that it shows. No line of HTML's text, and no part of a line, is one. */
  const lines: number[] = [];
  let isInLine = false;
  let refToGive: string | undefined = ref;
  const mark = (words: string): void => {
    if (isInLine) lines[lines.length - 1] = 0;
    shown += `${isInLine ? "\n" : ""}${marker(words, refToGive)}\n`;
    lines.push(0);
    [refToGive, isInLine] = [undefined, false];
  };
  const show = (part: string, { start, line }: Passage): void => {
    if (!isInLine) lines.push(start === 0 || text[start - 1] === "\n" ? line + 1 : 0);
    const ends = countLineEnds(part, 0, part.length - 1);
    for (let more = 1; more <= ends; more++) lines.push(line + 1 + more);
    shown += part;
    isInLine = !part.endsWith("\n");
  };

  const advice =
    text.length < LEAST_CONTENT
      ? "more may be in its scripts, which recall searches"
      : "recall gives its source, or by section a heading or passages";
  if (isHtml) mark(`the text of an HTML page; ${advice}`);
  let endsInGap = true;
  for (const { run, isShown } of runsOf(page.passages, kept)) {
    const part = text.slice(run[0]!.start, run.at(-1)!.end);
    endsInGap = !isShown && part.length >= (run.every((one) => one.isBoilerplate) ? LEAST_BOILERPLATE : LEAST_GAP);
    if (!endsInGap) show(part, run[0]!);
    else {
      const words = gapWords(page, run, named);
      mark(refToGive && words.startsWith("passage") ? `${words}; recall gives passages by section` : words);
    }
  }
  if (endsInGap) shown = shown.slice(0, -1);
  else if (!isInLine) lines.push(lines.at(-1)! + 1);
  shown += page.after;
  const numbers = isHtml ? new Array(countLineEnds(shown) + 1).fill(0) : lines;
  return { text: shown, tokens: scanner.tokens(shown), lines: numbers, pinned: [] };
}
