// The lines of a log that hold what was asked about. Only ids and names count: a task's plain words are in any log.
import { countLineEnds } from "../../text/lines.js";

/** A word with a digit, a joint or a capital inside: `88213`, `req-4f2a`, `ana@example.com`, `applyCoupon`. */
const WORD = /[\dA-Za-z\xc0-\u052f][\w\xc0-\u052f.@-]{2,62}[\dA-Za-z\xc0-\u052f]/g;
const NAME = /[\d_.@]|[a-z][A-Z]/;
/** Only this much of each end of a question is read: it stands before or after what was pasted. */
const END_LENGTH = 1000;
const MOST_NAMES = 16;
/** A name that stands more often than this picks only its first few lines. */
const MOST_USES = 6;
const FIRST_USES = 3;
/** One that stands in more than one line of so many is what the whole log is about, and picks none. */
const LINES_A_USE = 5;
/** Higher, a task that names many things takes the room of the failures. */
const MOST_PLACES = 12;

/** A question stands for many steps, so the names of the latest are kept. */
let latest: { readonly ends: string; readonly names: readonly string[] } | undefined;

function namesIn(question: string): readonly string[] {
  const ends = `${question.slice(-END_LENGTH)}\n${question.slice(0, END_LENGTH)}`;
  if (latest?.ends !== ends)
    latest = { ends, names: [...new Set(ends.match(WORD))].filter((word) => NAME.test(word)).slice(0, MOST_NAMES) };
  return latest.names;
}

/** The offsets at which the question's names stand in the text. */
export function placesAsked(text: string, question: string): number[] {
  let lines: number | undefined;
  const places = namesIn(question).flatMap((name) => {
    const found: number[] = [];
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
      if (found.push(at) <= MOST_USES) continue;
      lines ??= countLineEnds(text);
      if (found.length * LINES_A_USE > lines) return [];
    }
    return [found];
  });
  return places
    .sort((a, b) => a.length - b.length)
    .flatMap((found) => (found.length > MOST_USES ? found.slice(0, FIRST_USES) : found))
    .slice(0, MOST_PLACES);
}
