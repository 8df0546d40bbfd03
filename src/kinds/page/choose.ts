// Which passages of a long page are shown: those asked about under their headings, the beginning and the end.
import { GAP_TOKENS } from "../../cut/excerpt.js";
import { BODY, isLinks, type Passage } from "./passages.js";
import { highest } from "./rank.js";
import type { Page } from "./read.js";

/** The shares of the room for the beginning, which says what the page is, and for the end, and the most for either. */
const HEAD_SHARE = 0.12;
const TAIL_SHARE = 0.08;
const LONGEST_END = 300;
/** A passage is good from this share of the best score on, and under the second share it has nothing to offer. */
const GOOD_SCORE = 0.4;
const FAINT_SCORE = 0.08;
/**
 * Where some passages answer the question, weaker ones and the page's beginning fill the view only up to this many tokens. Where none
 * does, the beginning fills all the room.
 */
const LEAST_VIEW = 1500;

/** The passages of text, in the orders in which they are taken. They are the same for any room. */
export interface Candidates {
  readonly body: readonly Passage[];
  /** Those that have to do with the question, the best first, and the good ones among them. */
  readonly asked: readonly Passage[];
  readonly good: readonly Passage[];
}

export function candidatesOf({ passages }: Page, scores: readonly number[]): Candidates {
  const texts = passages.filter(({ level }) => level === BODY);
  const own = texts.filter(({ isBoilerplate }) => !isBoilerplate);
  const best = highest(scores);
  const asked = texts
    .filter(({ index }) => scores[index]! > FAINT_SCORE * best)
    .sort((a, b) => scores[b.index]! - scores[a.index]!);
  const good = asked.filter(({ index }) => scores[index]! > GOOD_SCORE * best);
  return { body: own.length > 0 ? own : texts, asked, good };
}

export function choosePassages(
  { text, passages }: Page,
  { body, asked, good }: Candidates,
  room: number,
  price: (passage: Passage) => number,
): Set<Passage> {
  const kept = new Set<Passage>();
  let used = 0;
  const isKept = (index: number): boolean => kept.has(passages[index]!);

  /** Takes a passage with the headings above it, if all that fits under `limit`. */
  function take(passage: Passage, limit: number): boolean {
    const added: Passage[] = [];
    let cost = 0;
    for (let next: Passage | undefined = passage; next && !kept.has(next); next = next.parent) {
      const joins =
        next.index === 0 || next.parent?.index === next.index - 1 || isKept(next.index - 1) || isKept(next.index + 1);
      cost += price(next) + (joins ? 0 : GAP_TOKENS);
      added.push(next);
    }
    if (used + cost > limit) return false;
    used += cost;
    for (const one of added) kept.add(one);
    return true;
  }
  const takeRun = (run: readonly Passage[], limit: number): unknown => run.every((passage) => take(passage, limit));
  const takeProse = (run: readonly Passage[], limit: number): unknown =>
    run.every((passage) => isLinks(text, passage) || take(passage, limit));

  takeRun(asked.slice(0, 1), room);
  takeRun(body.slice(0, 1), room);
  takeProse(body, Math.min(room, used + Math.min(LONGEST_END, HEAD_SHARE * room)));
  const tail = Math.min(room, used + Math.min(LONGEST_END, TAIL_SHARE * room));
  takeRun(body.slice(-1), room);
  takeProse(body.toReversed(), tail);
  takeRun(good, room);
  takeRun(asked, Math.min(room, LEAST_VIEW));
  const fill = asked.length > 0 ? Math.min(room, LEAST_VIEW) : room;
  takeProse(body, fill);
  takeRun(body, fill);
  return kept;
}
