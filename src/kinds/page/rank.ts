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
/** A heading that holds nothing but asked words scores this many times more than a passage that holds them. */
const HEADING_BOOST = 2;
/** The share of its worth that a word has where only a heading above the passage holds it. */
const INHERITED = 0.5;
/** What follows a passage has half its score after this many characters, and this share of that in the next section. */
const HALF_LIFE = 900;
const NEXT_SECTION = 0.7;
/** The shares of a passage's score for the one before it, and for the first of its section. */
const BEFORE = 0.35;
const OPENING = 0.45;
/** A menu or a list of links names what is explained elsewhere. */
const BOILERPLATE_WORTH = 0.3;

const LINK_TARGET = /\]\([^\s()]*\)/g;

interface Found {
  /** How often it holds each term, by its index, and each phrase, by a number above those. */
  readonly counts: Map<number, number>;
  letters: number;
}

function findTerms({ text, passages }: Page, terms: readonly Term[]): (Found | undefined)[] {
  const found: (Found | undefined)[] = [];
  const hits = new Hits(
    text.replace(LINK_TARGET, (target) => "]".padEnd(target.length)),
    terms,
  );
  let [previous, previousEnd] = [0, Number.NEGATIVE_INFINITY];
  for (const { index, end } of passages) {
    if (hits.at >= end) continue;
    const own: Found = { counts: new Map(), letters: 0 };
    const count = (id: number, worth: number): unknown => own.counts.set(id, (own.counts.get(id) ?? 0) + worth);
    for (; hits.at < end; hits.advance()) {
      const term = terms[hits.term]!;
      const worth = hits.isExact(term) ? 1 : PREFIX_WORTH;
      count(hits.term, worth);
      if (hits.at - previousEnd <= PHRASE_GAP && terms[previous]!.next.has(hits.term)) {
        count((previous + 1) * terms.length + hits.term, worth);
      }
      own.letters += term.length + 1;
      [previous, previousEnd] = [hits.term, hits.at + term.length];
    }
    found[index] = own;
  }
  return found;
}

function ownScores(page: Page, terms: readonly Term[]): number[] {
  const { passages } = page;
  const found = findTerms(page, terms);
  const holding = new Map<number, number>();
  for (const own of found) for (const id of own?.counts.keys() ?? []) holding.set(id, (holding.get(id) ?? 0) + 1);
  const worth = new Map<number, number>();
  for (const [id, count] of holding) worth.set(id, terms[id % terms.length]!.weight * rarity(count, passages.length));

  return passages.map(({ index, start, end, level, parent, isBoilerplate }) => {
    const own = found[index];
    if (!own) return 0;
    let score = 0;
    for (const [id, count] of own.counts) score += (worth.get(id)! * count * (1 + SATURATION)) / (count + SATURATION);
    if (level < TABLE) score *= 1.25 + HEADING_BOOST * Math.min(1, own.letters / (end - start));
    const seen = new Set(own.counts.keys());
    for (let above = parent; above; above = above.parent) {
      for (const id of found[above.index]?.counts.keys() ?? []) {
        if (!seen.has(id)) score += INHERITED * worth.get(id)!;
        seen.add(id);
      }
    }
    return isBoilerplate ? score * BOILERPLATE_WORTH : score;
  });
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
  for (const { index, level, parent } of passages) {
    if (level !== BODY || !parent) continue;
    if (index > parent.index + 1) raise(index - 1, own[index]! * BEFORE);
    raise(parent.index + 1, own[index]! * OPENING);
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
  if (linked) own[linked.index] = 2 * own.reduce((a, b) => Math.max(a, b), 1);
  return withSurroundings(passages, own);
}
