// Refs are written into conversations that outlive any release, so their spelling and their hash must never change.
//   r12-k3f9xa    the 12th result
//   s7-q2x0bm     step 7
//   s7-c41hzz30   30 steps from step 7 on
import type { Step } from "./formats/message.js";
import type { Scanner } from "./scan/index.js";

/** Six digits of base 36. With fewer, a moved result could be mistaken for another in a long history. */
const HASH_DIGITS = 6;
const HASH_RANGE = 2_176_782_336;

export interface Ref {
  readonly of: "result" | "steps";
  readonly position: number;
  readonly hash: number;
  readonly count: number;
}

export function hashText(scanner: Scanner, text: string): number {
  return scanner.hash(text, 0) % HASH_RANGE;
}

export function hashStep(scanner: Scanner, { messages }: Pick<Step, "messages">): number {
  let hash = 0;
  for (const { words, calls, results } of messages) {
    // Frameworks take empty text out on the way to the model, and the step is still the same.
    for (const text of words) if (text) hash = scanner.hash(text, hash);
    for (const { name, leaves } of calls) for (const text of [name, ...leaves]) hash = scanner.hash(text, hash);
    for (const { text } of results) hash = scanner.hash(text, hash);
  }
  return hash % HASH_RANGE;
}

/** A run's hash is the sum of its steps', so that joining two runs need not read them again. */
export function addHashes(a: number, b: number): number {
  return (a + b) % HASH_RANGE;
}

export function subtractHashes(a: number, b: number): number {
  return (a - b + HASH_RANGE) % HASH_RANGE;
}

const digits = (hash: number): string => hash.toString(36).padStart(HASH_DIGITS, "0");

export function resultRef(position: number, hash: number): string {
  return `r${position}-${digits(hash)}`;
}

export function stepsRef(first: number, hash: number, count = 1): string {
  return `s${first}-${digits(hash)}${count > 1 ? count : ""}`;
}

const REF = String.raw`(r(?=\d+-[a-z\d]{6}\b)|s)(\d{1,9})-([a-z\d]{6})(\d{0,9})\b`;
/** From the surest to the least. A path such as `src/s3-client.ts` has the shape of a ref, and a marker may name one. */
const PLACES = [String.raw`\bref:? ${REF}`, String.raw`(?<![\w/\\.-])${REF}(?![/\\-]|\.\w)`, String.raw`\b${REF}`];

/** Finds the ref in `text`, since models also pass the whole marker, or the ref in quotes. A marker's own comes last. */
export function parseRef(text: string): Ref | undefined {
  const lower = text.toLowerCase();
  const [named, bare, any] = PLACES.map((place) => [...lower.matchAll(new RegExp(place, "g"))]);
  const found = named!.at(-1) ?? bare![0] ?? any![0];
  if (!found) return undefined;
  return {
    of: found[1] === "r" ? "result" : "steps",
    position: Number(found[2]),
    hash: Number.parseInt(found[3]!, 36),
    count: Number(found[4]) || 1,
  };
}
