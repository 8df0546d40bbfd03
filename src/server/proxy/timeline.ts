// What the proxy remembers of a conversation: the pause before each request, and where it had to fold. Clients name no
// conversation, so a request is known by a hash of its history, and finds its forerunners by the hashes of its prefixes.
// That also serves a history that is rewound, forked or resumed.
import type { Message, Step } from "../../formats/message.js";
import { type Scanner, scannerFor, scanning } from "../../scan/index.js";

export interface Mark {
  /** Milliseconds since the conversation's request before. It never changes, since later views depend on it. */
  readonly pause: number;
  /** When the request was last sent, which renewed the provider's cache. */
  readonly sent: number;
  readonly folded: boolean;
}

export interface Marks {
  get(key: string): Mark | undefined;
  set(key: string, mark: Mark): void;
}

/**
 * The names of the request that ended with one step. `exact` takes in what the user said in that step, which tells a
 * client's side questions from the real one. `turn` does not, and serves a client that later takes its own notes out.
 */
export interface Keys {
  readonly exact: string;
  readonly turn: string;
}

/** The `most` that were set last. */
export function recentMarks(most: number): Marks & { readonly all: ReadonlyMap<string, Mark> } {
  const all = new Map<string, Mark>();
  return {
    all,
    get: (key) => all.get(key),
    set(key, mark) {
      all.delete(key);
      if (all.set(key, mark).size > most) all.delete(all.keys().next().value!);
    },
  };
}

/** Results are left out: they are most of the text, and some clients shorten old ones. */
function hashOf(scanner: Scanner, messages: readonly Message[], role: Message["role"], seed: number): number {
  let hash = seed;
  for (const message of messages) {
    if (message.role !== role) continue;
    const calls = message.calls.flatMap(({ id, name, leaves }) => id || [name, ...leaves]);
    const texts = [...message.words, ...calls];
    if (texts.length > 0) hash = scanner.hash(texts.join("\n"), hash);
  }
  return hash;
}

export function keysOf(owner: string, steps: readonly Step[]): Keys[] {
  const scanner = scannerFor();
  let hash = 0;
  return scanning(() =>
    steps.map(({ messages }, index) => {
      // The hash before is part of the key, since one of 32 bits would be met again among many conversations.
      const before = hash;
      hash = hashOf(scanner, messages, index === 0 ? "user" : "assistant", hash);
      const turn = `${owner}${index}.${before}.${hash}`;
      const said = hashOf(scanner, messages, "user", 0);
      return { turn, exact: said === 0 ? turn : `${turn}.${said}` };
    }),
  );
}

const markAt = (marks: Marks, { exact, turn }: Keys): Mark | undefined => marks.get(exact) ?? marks.get(turn);

function setMark(marks: Marks, { exact, turn }: Keys, mark: Mark): void {
  for (const key of new Set([exact, turn])) marks.set(key, mark);
}

/** Notes that the last request of `history` is sent now. One whose forerunner is unknown counts as prompt. */
export function markSent(marks: Marks, history: readonly Keys[], now: number): void {
  const last = history.at(-1)!;
  const known = history.slice(-2).flatMap(({ turn }) => marks.get(turn)?.sent ?? []);
  const pause = history.length > 1 && known.length > 0 ? Math.max(0, now - Math.max(...known)) : 0;
  const folded = markAt(marks, last)?.folded ?? false;
  setMark(marks, last, { pause, folded, ...marks.get(last.exact), sent: now });
}

export function markFolded(marks: Marks, request: Keys): void {
  setMark(marks, request, { pause: 0, sent: Date.now(), ...markAt(marks, request), folded: true });
}

/** The options of the same names. Times count from the first request. */
export function timelineOf(marks: Marks, history: readonly Keys[]): { times: number[]; foldAt: number[] } {
  const times: number[] = [];
  const foldAt: number[] = [];
  for (const [step, keys] of history.entries()) {
    const mark = markAt(marks, keys);
    times.push((times.at(-1) ?? 0) + (mark?.pause ?? 0));
    if (mark?.folded) foldAt.push(step);
  }
  return { times, foldAt };
}

/** How many steps `history` had when the proxy first met it, or 0 if the proxy has seen it from its first answer on. */
export function stepsSentElsewhere(marks: Marks, history: readonly Keys[]): number {
  // The opening alone tells nothing, since another conversation may have had the same.
  const first = history.findIndex((keys, step) => step > 0 && markAt(marks, keys));
  return first > 1 ? first : 0;
}
