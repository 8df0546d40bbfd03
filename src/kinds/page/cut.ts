// A page as passages under their headings. Its cut shows those that were asked about, the beginning and the end.
import {
  BOILERPLATE,
  type Doc,
  FILLER,
  HEADING,
  type Pass,
  type Range,
  textOf,
  unitAt,
  unitCount,
} from "../../cut/doc.js";
import { markOddWithinLines } from "../../cut/odd.js";
import type { Preview } from "../../cut/preview.js";
import { render } from "../../cut/render.js";
import { highest } from "../../cut/score.js";
import { brief } from "../../text/clip.js";
import { cutDoc } from "../cut-doc.js";
import type { Context } from "../kind.js";
import { BODY, isLinks, type Passage, TABLE, titleOf } from "./passages.js";
import { LEAST_CONTENT, type Page, readText } from "./read.js";
import { spreadScores } from "./spread.js";

/** Where some passages answer the question, weaker ones and the page's beginning fill the view only up to this many tokens. */
const LEAST_VIEW = 1500;

const PASSES: readonly Pass[] = [
  // Where a user has pasted the page, their own words stand first or last.
  { take: "head", most: 0, skip: BOILERPLATE },
  { take: "asked", most: 0, skip: HEADING },
  { take: "tail", most: 0, skip: BOILERPLATE },
  { take: "head", most: 0, skip: BOILERPLATE | HEADING },
  { take: "head", share: 0.12, most: 300, skip: BOILERPLATE | HEADING | FILLER },
  { take: "tail", most: 0, skip: BOILERPLATE | HEADING },
  { take: "tail", share: 0.08, most: 300, skip: BOILERPLATE | HEADING | FILLER },
  { take: "failures", share: 0.2, most: 600 },
  { take: "odd", share: 0.3 },
  { take: "asked", least: 0.4, skip: HEADING },
  { take: "asked", least: 0.08, until: LEAST_VIEW, skip: HEADING },
  { take: "run", until: LEAST_VIEW, skip: BOILERPLATE | HEADING | FILLER },
  { take: "run", until: LEAST_VIEW, skip: BOILERPLATE | HEADING },
];

/** The most that the names of hidden headings take: this share of the room, and this many tokens. */
const OUTLINE = { share: 0.15, most: 400 };
const LONGEST_TITLE = 48;
/** A gap of fewer characters is not made. In boilerplate it must be longer, which leaves the link to the next page. */
const LEAST_GAP = 160;
const LEAST_BOILERPLATE = 400;
/** No text has more characters than this for each token, so a longer one need not be tried whole. */
const CHARACTERS_A_TOKEN = 8;
const LINK_TARGET = /\]\([^\s()]*\)/g;

/** Each gap's headings, as many as fit: the highest first, and among those the ones that were asked about. */
function outlineWriter({ text, passages }: Page, { scanner }: Context, isAllBoilerplate: (gap: Range) => boolean) {
  const title = (heading: Passage): string => brief(titleOf(text, heading).replace(/(?<=\w)\(.*/, "()"), LONGEST_TITLE);
  return (gaps: readonly Range[], room: number, scores: Float64Array): string[] => {
    const hidden = gaps.map((gap) =>
      passages.slice(...gap).filter(({ level, isBoilerplate }) => level < TABLE && !isBoilerplate),
    );
    let left = room;
    const ranked = hidden.flat().sort((a, b) => a.level - b.level || scores[b.index]! - scores[a.index]!);
    const named = new Set<Passage>();
    for (const heading of ranked) {
      left -= scanner.tokens(title(heading)) + 1;
      if (left < 0) break;
      named.add(heading);
    }
    return hidden.map((headings, at) => {
      if (isAllBoilerplate(gaps[at]!)) return ": menus and the like";
      const titles = headings.filter((heading) => named.has(heading)).map(title);
      const more = headings.length - titles.length;
      if (titles.length === 0) return more > 1 ? `, with ${more} headings` : "";
      return `, with the headings: ${titles.join("; ")}${more > 0 ? `; and ${more} more` : ""}`;
    });
  };
}

export function docOf(page: Page, context: Context): Doc {
  const { text, passages, isHtml, before, after } = page;
  const flags = Uint8Array.from(
    passages,
    ({ level, isBoilerplate }) => (level < BODY ? HEADING : 0) | (isBoilerplate ? BOILERPLATE : 0),
  );
  const starts = Int32Array.from([...passages.map(({ start }) => start), text.length]);
  const titles = passages.filter(({ level, isBoilerplate }) => level === 1 && !isBoilerplate);
  const isAllBoilerplate = (gap: Range): boolean => flags.subarray(...gap).every((flag) => flag & BOILERPLATE);
  const advice =
    text.length < LEAST_CONTENT
      ? "more may be in its scripts, which recall searches"
      : "recall gives its source, or by section a heading or passages";
  return {
    text,
    starts,
    flags,
    parents: Int32Array.from(passages, ({ parent }) => parent?.index ?? -1),
    passes: PASSES,
    quotes: true,
    title: titles.length === 1 ? titles[0]!.index : undefined,
    get searched() {
      return text.replace(LINK_TARGET, ({ length }) => "]".padEnd(length));
    },
    mark() {
      for (const passage of passages) if (isLinks(text, passage)) flags[passage.index]! |= FILLER;
    },
    rescore(scores) {
      // The call's address may name a place after its `#`. An anchor is noted before the line ends that lead to its text.
      const linked = page.anchors?.get(/\/[^\s#/]*#([^\s"']+)/.exec(context.action.texts.join("\n"))?.[1] ?? "#");
      if (linked !== undefined) scores[unitAt({ starts }, linked + 2)] = 2 * highest(scores) + 1;
      spreadScores(passages, scores);
    },
    isWorthHiding: (gap) =>
      textOf({ text, starts }, ...gap).length >= (isAllBoilerplate(gap) ? LEAST_BOILERPLATE : LEAST_GAP),
    notes: { ...OUTLINE, write: outlineWriter(page, context, isAllBoilerplate) },
    frame: isHtml
      ? { before, after, note: `the text of an HTML page, without scripts or linked styles; ${advice}` }
      : undefined,
  };
}

/** All of a page but its boilerplate. */
export function wholePage(page: Page, context: Context): Preview {
  const doc = docOf(page, context);
  const own: [number, number][] = [];
  for (let unit = 0; unit < unitCount(doc); unit++) {
    if (doc.flags[unit]! & BOILERPLATE) continue;
    if (own.at(-1)?.[1] === unit) own.at(-1)![1]++;
    else own.push([unit, unit + 1]);
  }
  return render(doc, own, context, (gaps) => gaps.map(() => ": menus and the like"));
}

export function cutPage(page: Page, maxTokens: number, context: Context): Preview | undefined {
  const whole =
    page.isHtml && page.text.length <= CHARACTERS_A_TOKEN * maxTokens ? wholePage(page, context) : undefined;
  return whole && whole.tokens <= maxTokens ? whole : cutDoc(docOf(page, context), maxTokens, context);
}

export const cutText = (text: string, maxTokens: number, context: Context): Preview | undefined =>
  cutPage(readText(text), maxTokens, context);

/** Records that share long lines, as Python or XML has them, are divided as prose is, and the odd ones are kept too. */
export function cutRecordsInLines(text: string, maxTokens: number, context: Context): Preview | undefined {
  const doc = docOf(readText(text), context);
  markOddWithinLines(doc);
  return cutDoc(doc, maxTokens, context);
}
