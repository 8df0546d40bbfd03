// What the worker already holds. A flat call is cut into pieces, about one for each message, tool and long text, and a
// piece is known by its content. So new objects that say the same are not sent again, and a change in place is noticed.
import type { Flat, Token } from "./flatten.js";

/** In characters and bytes: some thirty conversations that each fill a window of 200,000 tokens. */
const MAX_HELD = 32_000_000;
/** What a token and a piece take in memory, beside their texts. */
const TOKEN_SIZE = 16;
const PIECE_SIZE = 200;

/** A hash only narrows the search, so it reads this many tokens of a piece, and about this many characters of each. */
const HASHED_TOKENS = 64;
const HASHED_CHARACTERS = 32;

export interface Parcel {
  /** The ids of the call's pieces, in order. */
  readonly ids: number[];
  /** Those that the worker does not hold yet. */
  readonly added: [id: number, tokens: Token[]][];
  /** Those to forget once it has read the call. */
  readonly forgotten: number[];
}

interface Piece {
  readonly id: number;
  readonly hash: number;
  readonly size: number;
  readonly tokens: readonly Token[];
}

const lengthOf = (token: Token): number =>
  typeof token === "string" || token instanceof Uint8Array ? token.length : 0;

function hashOf(tokens: readonly Token[], from: number, to: number): number {
  let hash = to - from;
  for (let at = from; at < Math.min(to, from + HASHED_TOKENS); at++) {
    const token = tokens[at];
    hash = Math.imul(hash, 31) + (typeof token === "number" ? token | 0 : lengthOf(token));
    if (typeof token !== "string") continue;
    const stride = Math.ceil(token.length / HASHED_CHARACTERS);
    for (let unit = token.length - 1; unit >= 0; unit -= stride) hash = Math.imul(hash, 31) + token.charCodeAt(unit);
  }
  return hash;
}

function sameBytes(a: Token, b: Token): boolean {
  if (!(a instanceof Uint8Array && b instanceof Uint8Array) || a.length !== b.length) return false;
  const [left, right] = [new DataView(a.buffer, a.byteOffset), new DataView(b.buffer, b.byteOffset)];
  let at = 0;
  for (; at + 4 <= a.length; at += 4) if (left.getInt32(at, true) !== right.getInt32(at, true)) return false;
  for (; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

function matches({ tokens: held }: Piece, tokens: readonly Token[], from: number, to: number): boolean {
  return (
    held.length === to - from &&
    held.every((token, at) => Object.is(token, tokens[from + at]) || sameBytes(token, tokens[from + at]))
  );
}

/** The page's side. */
export class Sent {
  readonly #byHash = new Map<number, Piece[]>();
  /** The least recently used first. */
  readonly #pieces = new Set<Piece>();
  #size = 0;
  #lastId = 0;

  constructor(private readonly maxHeld = MAX_HELD) {}

  /** The worker must get every parcel, in order. */
  pack({ tokens, cuts }: Flat): Parcel {
    const parcel: Parcel = { ids: [], added: [], forgotten: [] };
    let from = 0;
    for (const to of cuts) {
      if (to === from) continue;
      const hash = hashOf(tokens, from, to);
      const piece =
        this.#byHash.get(hash)?.find((held) => matches(held, tokens, from, to)) ??
        this.#add(hash, tokens.slice(from, to), parcel);
      this.#pieces.delete(piece);
      this.#pieces.add(piece);
      parcel.ids.push(piece.id);
      from = to;
    }
    for (const piece of this.#pieces) {
      if (this.#size <= this.maxHeld) break;
      this.#forget(piece);
      parcel.forgotten.push(piece.id);
    }
    return parcel;
  }

  #add(hash: number, tokens: Token[], { added }: Parcel): Piece {
    let size = PIECE_SIZE;
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at];
      size += TOKEN_SIZE + lengthOf(token);
      // Bytes can change in place, and may be a small part of a large buffer.
      if (token instanceof Uint8Array) tokens[at] = token.slice();
    }
    const piece = { id: ++this.#lastId, hash, size, tokens };
    this.#byHash.set(hash, [piece, ...(this.#byHash.get(hash) ?? [])]);
    this.#size += size;
    added.push([piece.id, tokens]);
    return piece;
  }

  #forget(piece: Piece): void {
    const others = this.#byHash.get(piece.hash)!.filter((held) => held !== piece);
    if (others.length > 0) this.#byHash.set(piece.hash, others);
    else this.#byHash.delete(piece.hash);
    this.#pieces.delete(piece);
    this.#size -= piece.size;
  }
}

/** The worker's side: the call's tokens, from the parcel and what is `held` of earlier ones. */
export function unpack({ ids, added, forgotten }: Parcel, held: Map<number, readonly Token[]>): Token[] {
  for (const [id, tokens] of added) held.set(id, tokens);
  const tokens: Token[] = [];
  for (const id of ids) for (const token of held.get(id)!) tokens.push(token);
  for (const id of forgotten) held.delete(id);
  return tokens;
}
