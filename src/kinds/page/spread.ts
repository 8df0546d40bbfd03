// An answer goes on after the words that match, and may need the passage before, and its section's first.
import { BODY, type Passage, TABLE } from "./passages.js";

/** What follows a passage has half its score after this many characters, and this share of that in the next section. */
const HALF_LIFE = 900;
const NEXT_SECTION = 0.7;
/** Under a heading that matches, the score halves only after this many. */
const SECTION_HALF_LIFE = 3000;
/** The shares of a passage's score for the one before it, and for the first of its section. */
const BEFORE = 0.35;
const OPENING = 0.45;

export function spreadScores(passages: readonly Passage[], scores: Float64Array): void {
  const own = scores.slice();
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
}
