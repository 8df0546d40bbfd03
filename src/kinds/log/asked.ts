// The lines of a log that hold what was asked about. Only ids and names count: a task's plain words are in any log.

/** A word with a digit, a joint or a capital inside: `88213`, `req-4f2a`, `ana@example.com`, `applyCoupon`. */
const WORD = /[\dA-Za-z\xc0-\u052f][\w\xc0-\u052f.@-]{2,62}[\dA-Za-z\xc0-\u052f]/g;
const NAME = /[\d_.@]|[a-z][A-Z]/;
/** Only this much of each end of a question is read: it stands before or after what was pasted. */
const END_LENGTH = 1000;
const MOST_NAMES = 16;
/** A name that stands more often than this is what the whole log is about, and picks no line. */
const MOST_USES = 6;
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

/** The offsets at which the question's rare names stand in the text. */
export function placesAsked(text: string, question: string): number[] {
  const places = namesIn(question).map((name) => {
    const found: number[] = [];
    for (let at = text.indexOf(name); at >= 0 && found.length <= MOST_USES; at = text.indexOf(name, at + name.length)) {
      found.push(at);
    }
    return found.length > MOST_USES ? [] : found;
  });
  return places
    .sort((a, b) => a.length - b.length)
    .flat()
    .slice(0, MOST_PLACES);
}
