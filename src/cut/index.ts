// The one way to cut: score the units, choose among them, and write them with their markers.
import { type Choice, choose } from "./choose.js";
import type { Context } from "./context.js";
import { type Doc, unitCount } from "./doc.js";
import { fitted } from "./fit.js";
import type { Preview } from "./preview.js";
import { render } from "./render.js";
import { score } from "./score.js";
import { termsOf } from "./terms.js";

/** About what the first marker adds to the others: its ref and its counts. */
const FIRST_MARKER = 20;
/** A cut that ran out of room, and yet leaves over this share unused, is made once more with that added. */
const REFILL_SHARE = 0.1;
/** A unit of up to this many tokens is shown whole or not at all, however little room there is. */
const LONGEST_WHOLE_UNIT = 60;

/**
 * `finish` packs what is kept. Gives `undefined` where nothing fits, or where an oversize unit, such as a minified
 * file's line, leaves most of the room unused.
 */
export function cut(
  doc: Doc,
  maxTokens: number,
  context: Context,
  finish: (preview: Preview) => Preview = (preview) => preview,
): Preview | undefined {
  const { scanner } = context;
  const { notes, frame } = doc;
  const scores = score(scanner, doc, termsOf(context));
  const prices = new Int32Array(unitCount(doc));
  const price = (unit: number): number =>
    (prices[unit] ||= scanner.open(doc.text).tokensBetween(doc.starts[unit]!, doc.starts[unit + 1]!));
  const around = FIRST_MARKER + (frame ? scanner.tokens(frame.before + frame.note + frame.after) : 0);
  let [choice, lastRoom] = [undefined as unknown as Choice, 0];

  function attempt(room: number): Preview {
    const forNotes = notes ? Math.floor(Math.min(notes.most ?? room, notes.share * room)) : 0;
    [choice, lastRoom] = [choose(doc, scores, room - forNotes - around, price), room];
    return finish(render(doc, choice.ranges, context, notes && ((gaps) => notes.write(gaps, forNotes, scores))));
  }

  const first = fitted(maxTokens, attempt);
  if (!first || frame) return first;
  const isBlocked = choice.blocking > Math.max(maxTokens / 2, LONGEST_WHOLE_UNIT) && first.tokens < maxTokens / 2;
  if (isBlocked || choice.ranges.length === 0) return undefined;
  const spare = REFILL_SHARE * maxTokens;
  if (first.whole || choice.left > spare || maxTokens - first.tokens < spare) return first;
  const fuller = attempt(Math.floor(lastRoom * Math.min(2, (0.96 * maxTokens) / first.tokens)));
  return fuller.tokens <= maxTokens ? fuller : first;
}
