import { fitted } from "../../cut/excerpt.js";
import type { Preview } from "../../cut/preview.js";
import { termsOf } from "../asked/terms.js";
import type { Context } from "../kind.js";
import { candidatesOf, choosePassages } from "./choose.js";
import type { Passage } from "./passages.js";
import { rank } from "./rank.js";
import { type Page, readText } from "./read.js";
import { isOutlined, outlineTitle, writePage } from "./write.js";

/** The most that the outline takes: this share of the room, and this many tokens. */
const OUTLINE_SHARE = 0.15;
const LONGEST_OUTLINE = 400;
/** About what the first marker costs. */
const FIRST_MARKER = 40;
/** No text has more characters than this for each token, so a longer one need not be tried whole. */
const CHARACTERS_A_TOKEN = 8;

/** All of a page but its boilerplate. */
export function wholePage(page: Page, context: Context): Preview {
  const own = page.passages.filter(({ isBoilerplate }) => !isBoilerplate);
  return writePage(page, new Set(own), new Set(), context);
}

export function cutPage(page: Page, maxTokens: number, context: Context): Preview | undefined {
  const { scanner, action } = context;
  const { text, passages } = page;
  if (page.isHtml && text.length <= CHARACTERS_A_TOKEN * maxTokens) {
    const whole = wholePage(page, context);
    if (whole.tokens <= maxTokens) return whole;
  }
  const scores = rank(page, termsOf(context), action.texts);
  const candidates = candidatesOf(page, scores);
  const prices: number[] = [];
  const price = ({ index, start, end }: Passage): number => (prices[index] ??= scanner.tokens(text.slice(start, end)));
  const headings = passages.filter(isOutlined).sort((a, b) => a.level - b.level || scores[b.index]! - scores[a.index]!);
  const around = FIRST_MARKER + scanner.tokens(page.before + page.after);

  let showsText = false;
  const preview = fitted(maxTokens, (room) => {
    let left = headings.length > 0 ? Math.min(LONGEST_OUTLINE, OUTLINE_SHARE * room) : 0;
    const kept = choosePassages(page, candidates, room - left - around, price);
    const named = new Set<Passage>();
    for (const heading of headings) {
      if (kept.has(heading)) continue;
      left -= scanner.tokens(outlineTitle(text, heading)) + 1;
      if (left < 0) break;
      named.add(heading);
    }
    showsText = kept.size > 0;
    return writePage(page, kept, named, context);
  });
  // Where no passage fits, a few lines may.
  return showsText || page.isHtml ? preview : undefined;
}

export function cutText(text: string, maxTokens: number, context: Context): Preview | undefined {
  return cutPage(readText(text), maxTokens, context);
}
