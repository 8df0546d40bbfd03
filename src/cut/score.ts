// How much each unit has to do with what was asked: BM25 over words and phrases, with headings counting for more.
import type { Scanner } from "../scan/index.js";
import { BOILERPLATE, type Doc, HEADING, unitCount } from "./doc.js";
import { Hits, rarity } from "./hits.js";
import type { Term } from "./terms.js";

/** BM25's k1: the lower, the sooner a word's repeats stop adding to a unit's score. */
const SATURATION = 0.8;
/** What a word counts for that only begins like the one asked: `connection` for `connect`. */
const PREFIX_WORTH = 0.4;
/** Two words are a phrase if at most this many characters stand between them. */
const PHRASE_GAP = 5;
/** What a phrase adds to the worth of its words. */
const PHRASE_WORTH = 0.6;
/** What a word of the title counts for, since all of the text is about it. */
const TITLE_WORTH = 0.5;
/** The best unit for the rarest term has at least this share of the best score, and other terms' in proportion. */
const OWN_BEST = 0.8;
/** A heading that holds nothing but asked words scores this many times more than a unit that holds them. */
const HEADING_BOOST = 2;
/** The same for any other unit. It breaks ties: `name: react` comes before `name: react-dom`. */
const EXACT_BOOST = 0.1;
/** The share of its worth that a word has where only a heading above the unit holds it, up to so many headings. */
const INHERITED = 0.5;
const MOST_HEADINGS = 8;
/** A menu or a list of links names what is explained elsewhere. */
const BOILERPLATE_WORTH = 0.3;

export function highest(scores: Float64Array): number {
  let most = 0;
  for (let unit = 0; unit < scores.length; unit++) if (scores[unit]! > most) most = scores[unit]!;
  return most;
}

/** What the units hold, in flat lists, since a table may have a hit in each of 100,000 rows. */
interface Found {
  /** For each unit, where its entries begin; and then where the last one's end. */
  readonly firsts: Int32Array;
  /** A term by its index, or a phrase by a number above those. */
  readonly ids: number[];
  readonly counts: number[];
}

function findTerms(scanner: Scanner, doc: Doc, terms: readonly Term[]): Found {
  const count = unitCount(doc);
  const found: Found = { firsts: new Int32Array(count + 1), ids: [], counts: [] };
  const { firsts, ids, counts } = found;
  const note = (unit: number, id: number, worth: number): void => {
    const at = ids.indexOf(id, firsts[unit]);
    if (at >= 0) counts[at]! += worth;
    else counts[ids.push(id) - 1] = worth;
  };
  const hits = new Hits(scanner, doc.searched ?? doc.text, terms, doc.starts[0]);
  let [previous, previousEnd] = [0, Number.NEGATIVE_INFINITY];
  for (let unit = 0; unit < count; firsts[++unit] = ids.length) {
    for (; hits.at < doc.starts[unit + 1]!; hits.advance()) {
      const term = terms[hits.term]!;
      const worth = hits.isExact(term) ? 1 : PREFIX_WORTH;
      note(unit, hits.term, worth);
      const isPhrase = hits.at - previousEnd <= PHRASE_GAP && terms[previous]!.next.has(hits.term);
      if (isPhrase) note(unit, (previous + 1) * terms.length + hits.term, worth);
      previous = hits.term;
      previousEnd = hits.at + term.length;
    }
  }
  return found;
}

const idsOf = ({ firsts, ids }: Found, unit: number): number[] => ids.slice(firsts[unit], firsts[unit + 1]);

/** What each term and phrase is worth in this text. */
function worthsOf(doc: Doc, found: Found, terms: readonly Term[]): Map<number, number> {
  const holding = new Map<number, number>();
  for (const id of found.ids) holding.set(id, (holding.get(id) ?? 0) + 1);
  const ofTitle = doc.title === undefined ? [] : idsOf(found, doc.title);
  const worths = new Map<number, number>();
  for (const [id, holders] of holding) {
    // A word in most units, as a search's pattern is in its hits, picks none of them.
    const rare = holders > 1 + unitCount(doc) / 2 ? 0 : rarity(holders, unitCount(doc));
    // One rare word must outweigh several common ones: a question has many of those.
    const worth = terms[id % terms.length]!.weight * rare * Math.sqrt(rare);
    worths.set(id, worth * (id >= terms.length ? PHRASE_WORTH : 1) * (ofTitle.includes(id) ? TITLE_WORTH : 1));
  }
  return worths;
}

/** A score for each unit; 0 where it has nothing to do with the question. */
export function score(scanner: Scanner, doc: Doc, terms: readonly Term[]): Float64Array {
  const { starts, parents, flags } = doc;
  const scores = new Float64Array(unitCount(doc));
  const found = findTerms(scanner, doc, terms);
  const { firsts, ids, counts } = found;
  const worths = worthsOf(doc, found, terms);
  const bestFor = new Map<number, number>();

  for (let unit = 0; unit < scores.length; unit++) {
    let sum = 0;
    let letters = 0;
    for (let at = firsts[unit]!; at < firsts[unit + 1]!; at++) {
      sum += (worths.get(ids[at]!)! * counts[at]! * (1 + SATURATION)) / (counts[at]! + SATURATION);
      letters += Math.ceil(counts[at]!) * ((terms[ids[at]!]?.length ?? -1) + 1);
    }
    if (sum === 0) continue;
    const askedShare = Math.min(1, letters / (starts[unit + 1]! - starts[unit]!));
    sum *= flags[unit]! & HEADING ? 1.25 + HEADING_BOOST * askedShare : 1 + EXACT_BOOST * askedShare;
    const own = idsOf(found, unit);
    const counted = [...own];
    for (let above = parents[unit]!, left = MOST_HEADINGS; above >= 0 && left > 0; above = parents[above]!, left--) {
      for (const id of idsOf(found, above))
        if (!counted.includes(id) && counted.push(id)) sum += INHERITED * worths.get(id)!;
    }
    scores[unit] = flags[unit]! & BOILERPLATE ? sum * BOILERPLATE_WORTH : sum;
    if (flags[unit]! & BOILERPLATE) continue;
    for (const id of own) if (id < terms.length && sum > (scores[bestFor.get(id) ?? -1] ?? 0)) bestFor.set(id, unit);
  }

  // A question may ask for two things. So that one does not crowd out the other, each term's best unit is raised.
  const rarest = Math.max(0, ...Array.from(bestFor.keys(), (id) => worths.get(id)!));
  const scale = rarest && highest(scores) / rarest;
  for (const [id, unit] of bestFor) scores[unit] = Math.max(scores[unit]!, OWN_BEST * scale * worths.get(id)!);
  doc.rescore?.(scores);
  return scores;
}
