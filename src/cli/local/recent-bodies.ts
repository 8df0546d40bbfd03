// Each request of an agent repeats the one before, and parsing it again is most of what a proxy would cost. So recent
// bodies are kept with their messages, and only what follows the last message that is the same, byte for byte, is parsed.
// This is only for speed: the result is what `parseBody` gives.
import type { ParsedJson } from "../../json.js";
import { type Bytes, parseBody } from "../../server/body.js";
import { MB } from "../../server/limits.js";
import { stringifyAsSpelt } from "../../spellings.js";

/** Their messages take about twice as much again. */
const KEPT_BYTES = 64 * MB;
const KEPT_BODIES = 64;

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

interface Recent {
  readonly bytes: Buffer;
  readonly messages: readonly unknown[];
  /** The offset just inside the list of messages, then the one after each message. */
  readonly ends: readonly number[];
  readonly hasSpellings: boolean;
}

function closingQuote(bytes: Buffer, opening: number): number {
  for (let at = bytes.indexOf(QUOTE!, opening + 1); at >= 0; at = bytes.indexOf(QUOTE!, at + 1)) {
    let before = at - 1;
    while (bytes[before] === BACKSLASH) before--;
    if ((at - before) % 2 === 1) return at;
  }
  return bytes.length;
}

/** The offset after each object of the list in which `from` stands. */
function objectEnds(bytes: Buffer, from: number): number[] {
  const ends: number[] = [];
  for (let at = from, depth = 0; at < bytes.length && depth >= 0; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) at = closingQuote(bytes, at);
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth++;
    else if ((byte === CLOSE_LIST || byte === CLOSE_OBJECT) && --depth === 0) ends.push(at + 1);
  }
  return ends;
}

/** How many of its messages `bytes` begins with. */
function sharedMessages({ bytes: old, ends }: Recent, bytes: Buffer): number {
  let shared = 0;
  for (let [from, count, most] = [0, 1, ends.length - 1]; count <= most; count = (shared + most + 2) >> 1) {
    const to = ends[count]!;
    if (to <= bytes.length && old.compare(bytes, from, to, from, to) === 0) [shared, from] = [count, to];
    else most = count - 1;
  }
  return shared;
}

const holderOf = (value: unknown, path: readonly string[]): Record<string, unknown> =>
  path.slice(0, -1).reduce((outer, key) => Object(outer[key]), Object(value));

/** Parses all but the shared messages. A stand-in for them proves that they belong at `path`. */
function parseRest(bytes: Buffer, path: readonly string[], { messages, ends, hasSpellings }: Recent, shared: number) {
  const standIn = crypto.randomUUID();
  try {
    const parsed = parseBody(
      Buffer.concat([bytes.subarray(0, ends[0]), Buffer.from(`"${standIn}"`), bytes.subarray(ends[shared])]),
    );
    const [holder, key] = [holderOf(parsed.value, path), path.at(-1)!];
    const list = holder[key];
    if (parsed.hasInexact || !Array.isArray(list) || list[0] !== standIn) return undefined;
    holder[key] = [...messages.slice(0, shared), ...list.slice(1)];
    return {
      parsed: hasSpellings ? { ...parsed, hasSpellings, stringify: stringifyAsSpelt } : parsed,
      known: ends.slice(0, shared + 1),
    };
  } catch {
    // Parsing all of it names the right place.
    return undefined;
  }
}

/** Gives a `parseBody` that also takes the path of fields to the list of messages. */
export function recentBodies(): (given: Bytes, path: readonly string[]) => ParsedJson {
  /** The least recently used first. */
  let recents: Recent[] = [];

  function keep(bytes: Buffer, messages: unknown, known: readonly number[], hasSpellings = false): void {
    const ends = [...known, ...objectEnds(bytes, known.at(-1)!)];
    if (!Array.isArray(messages) || ends.length !== messages.length + 1) return;
    recents.push({ bytes, messages, ends, hasSpellings });
    const held = (): number => recents.reduce((sum, recent) => sum + recent.bytes.length, 0);
    while (recents.length > KEPT_BODIES || held() > KEPT_BYTES) recents.shift();
  }

  return (given, path) => {
    const bytes = Buffer.from(given.buffer, given.byteOffset, given.length);
    const counts = recents.map((recent) => sharedMessages(recent, bytes));
    const shared = Math.max(0, ...counts);
    const nearest = shared > 0 ? recents[counts.lastIndexOf(shared)] : undefined;
    const rest = nearest && parseRest(bytes, path, nearest, shared);
    const parsed = rest?.parsed ?? parseBody(given);
    // One that shares only an opening is another conversation, and stays.
    if (nearest && 2 * shared > nearest.messages.length) recents = recents.filter((recent) => recent !== nearest);
    const key = path.at(-1)!;
    const known = rest?.known ?? [bytes.indexOf("[", bytes.indexOf(`"${key}"`)) + 1];
    if (!parsed.hasInexact) keep(bytes, holderOf(parsed.value, path)[key], known, parsed.hasSpellings);
    return parsed;
  };
}
