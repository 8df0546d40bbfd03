// How much each passage has to do with what was asked: BM25 over words and phrases, with headings counting for more.
import { Hits, rarity } from "../asked/hits.js";
import type { Term } from "../asked/terms.js";
import { BODY, type Passage, TABLE } from "./passages.js";
import type { Page } from "./read.js";

/** BM25's k1: the lower, the sooner a word's repeats stop adding to a passage's score. */
const SATURATION = 0.8;
/** What a word counts for that only begins like the one asked: `connection` for `connect`. */
const PREFIX_WORTH = 0.4;
/** Two words are a phrase if at most this many characters stand between them. */
const PHRASE_GAP = 5;
/** What a phrase adds to the worth of its words. */
const PHRASE_WORTH = 0.6;
/** A word of the page's title is what all of it is about. */
const TITLE_WORTH = 0.5;
/** The best passage for the rarest term has at least this share of the best score, and other terms' in proportion. */
const OWN_BEST = 0.8;
/** A heading that holds nothing but asked words scores this many times more than a passage that holds them. */
const HEADING_BOOST = 2;
/** The share of its worth that a word has where only a heading above the passage holds it. */
const INHERITED = 0.5;
/** What follows a passage has half its score after this many characters, and this share of that in the next section. */
const HALF_LIFE = 900;
const NEXT_SECTION = 0.7;
/** Under a heading that matches, the score halves only after this many. */
const SECTION_HALF_LIFE = 3000;
/** The shares of a passage's score for the one before it, and for the first of its section. */
const BEFORE = 0.35;
const OPENING = 0.45;
/** A menu or a list of links names what is explained elsewhere. */
const BOILERPLATE_WORTH = 0.3;

export const highest = (scores: readonly number[]): number => scores.reduce((a, b) => Math.max(a, b), 0);

const LINK_TARGET = /\]\([^\s()]*\)/g;

/** What one passage holds. That is a few things at most, so lists are quicker than a map. */
interface Found {
  /** Each term by its index, and each phrase by a number above those. */
  readonly ids: number[];
  /** How often it holds each of these. */
  readonly counts: number[];
  letters: number;
}

function count({ ids, counts }: Found, id: number, worth: number): void {
  const at = ids.indexOf(id);
  if (at >= 0) counts[at]! += worth;
  else counts[ids.push(id) - 1] = worth;
}

function findTerms({ text, passages }: Page, terms: readonly Term[]): (Found | undefined)[] {
  const found = new Array<Found | undefined>(passages.length);
  const blanks: string[] = [];
  const hits = new Hits(
    text.replace(LINK_TARGET, ({ length }) => (blanks[length] ??= "]".padEnd(length))),
    terms,
  );
  let [previous, previousEnd] = [0, Number.NEGATIVE_INFINITY];
  for (const { index, end } of passages) {
    if (hits.at >= end) continue;
    const own: Found = { ids: [], counts: [], letters: 0 };
    for (; hits.at < end; hits.advance()) {
      const term = terms[hits.term]!;
      const worth = hits.isExact(term) ? 1 : PREFIX_WORTH;
      count(own, hits.term, worth);
      if (hits.at - previousEnd <= PHRASE_GAP && terms[previous]!.next.has(hits.term)) {
        count(own, (previous + 1) * terms.length + hits.term, worth);
      }
      own.letters += term.length + 1;
      previous = hits.term;
      previousEnd = hits.at + term.length;
    }
    found[index] = own;
  }
  return found;
}

/** What each term and phrase is worth in this page. */
function worthsOf(
  { passages }: Page,
  found: readonly (Found | undefined)[],
  terms: readonly Term[],
): Map<number, number> {
  const holding = new Map<number, number>();
  for (const own of found) if (own) for (const id of own.ids) holding.set(id, (holding.get(id) ?? 0) + 1);
  const titles = passages.filter(({ level, isBoilerplate }) => level === 1 && !isBoilerplate);
  const title = titles.length === 1 ? found[titles[0]!.index] : undefined;
  const worths = new Map<number, number>();
  for (const [id, holders] of holding) {
    const rare = rarity(holders, passages.length);
    // One rare word must outweigh several common ones: a question has many of those.
    const worth = terms[id % terms.length]!.weight * rare * Math.sqrt(rare);
    worths.set(id, worth * (id >= terms.length ? PHRASE_WORTH : 1) * (title?.ids.includes(id) ? TITLE_WORTH : 1));
  }
  return worths;
}

function ownScores(page: Page, terms: readonly Term[]): number[] {
  const found = findTerms(page, terms);
  const worths = worthsOf(page, found, terms);
  const scores = page.passages.map(({ index, start, end, level, parent, isBoilerplate }) => {
    const own = found[index];
    if (!own) return 0;
    let score = 0;
    for (let at = 0; at < own.ids.length; at++) {
      const times = own.counts[at]!;
      score += (worths.get(own.ids[at]!)! * times * (1 + SATURATION)) / (times + SATURATION);
    }
    if (level < TABLE) score *= 1.25 + HEADING_BOOST * Math.min(1, own.letters / (end - start));
    const inherited: number[] = [];
    for (let above = parent; above; above = above.parent) {
      for (const id of found[above.index]?.ids ?? []) {
        if (own.ids.includes(id) || inherited.includes(id)) continue;
        score += INHERITED * worths.get(id)!;
        inherited.push(id);
      }
    }
    return isBoilerplate ? score * BOILERPLATE_WORTH : score;
  });

  // A question may ask for two things. So that one does not crowd out the other, each term's best passage is raised.
  const bestFor = new Map<number, number>();
  found.forEach((own, index) => {
    if (page.passages[index]!.isBoilerplate) return;
    for (const id of own!.ids) {
      if (id < terms.length && scores[index]! > (bestFor.has(id) ? scores[bestFor.get(id)!]! : 0))
        bestFor.set(id, index);
    }
  });
  const scale = highest(scores) / highest([...bestFor.keys()].map((id) => worths.get(id)!));
  for (const [id, index] of bestFor) scores[index] = Math.max(scores[index]!, OWN_BEST * scale * worths.get(id)!);
  return scores;
}

/** The passage that the call's address names after its `#`. */
function linkedTo({ anchors, passages }: Page, texts: readonly string[]): Passage | undefined {
  const fragment = /\/[^\s#/]*#([^\s"']+)/.exec(texts.join("\n"))?.[1];
  const at = fragment === undefined ? undefined : anchors?.get(fragment);
  // An anchor is noted before the line ends that lead to its text.
  return at === undefined ? undefined : passages.find(({ end }) => end > at + 2);
}

/** An answer goes on after the words that match, and may need the passage before, and its section's first. */
function withSurroundings(passages: readonly Passage[], own: readonly number[]): number[] {
  const scores = [...own];
  const raise = (index: number, score: number): void => {
    scores[index] = Math.max(scores[index]!, score);
  };
  for (const { index, start, level, parent } of passages) {
    if (level !== BODY || !parent) continue;
    if (index > parent.index + 1) raise(index - 1, own[index]! * BEFORE);
    raise(parent.index + 1, own[index]! * OPENING);
    raise(index, (own[parent.index]! * SECTION_HALF_LIFE) / (SECTION_HALF_LIFE + start - parent.start));
  }
  let carried = 0;
  for (const { index, start, end, level, parent } of passages) {
    const isNewSection = level < TABLE && passages[index - 1]?.level === BODY && passages[index - 1]!.parent !== parent;
    if (isNewSection) carried *= NEXT_SECTION;
    raise(index, carried);
    carried = Math.max(carried, own[index]!) * (HALF_LIFE / (HALF_LIFE + end - start));
  }
  return scores;
}

/** A score for each passage; 0 where it has nothing to do with the question. */
export function rank(page: Page, terms: readonly Term[], callTexts: readonly string[]): number[] {
  const { passages } = page;
  const own = ownScores(page, terms);
  const linked = linkedTo(page, callTexts);
  if (linked) own[linked.index] = 2 * highest(own) + 1;
  return withSurroundings(passages, own);
}
