// HTML's character references, decoded as the standard says. htmlparser2 can do this, but then its tokenizer stops at
// every character, and its table is twice the size.
import { ENTITY_LIST } from "./entity-list.js";

const REFERENCE = /&(?:#(\d+|x[\da-f]+);?|[a-z][a-z\d]{1,31};?)/iy;
/** The longest name that needs no semicolon, with its `&`. */
const LONGEST_BARE = "&middot".length;
/** The numbers from 128 to 159 are read as Windows-1252. */
const WINDOWS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
/** Most pages use no others, and so need not wait for the list to be read. */
const COMMON: ReadonlyMap<string, string> = /* @__PURE__ */ new Map([
  ["&amp;", "&"],
  ["&lt;", "<"],
  ["&gt;", ">"],
  ["&quot;", '"'],
  ["&nbsp;", "\xa0"],
]);

let all: Map<string, string> | undefined;

function readList(): Map<string, string> {
  const meanings = new Map<string, string>();
  let point = 0;
  for (const [, step, name, mayBeBare, second] of ENTITY_LIST.matchAll(/(\d*)(\w+)(!?)\+?(\d*)/g)) {
    point += Number(step || 1);
    const meaning = String.fromCodePoint(point) + (second && String.fromCodePoint(Number(second)));
    meanings.set(`&${name};`, meaning);
    if (mayBeBare) meanings.set(`&${name}`, meaning);
  }
  return meanings;
}

function named(reference: string): string | undefined {
  if (COMMON.has(reference)) return COMMON.get(reference);
  all ??= readList();
  return all.get(reference);
}

function numbered(point: number): string {
  const isInvalid = point === 0 || point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff);
  return isInvalid ? "\ufffd" : (WINDOWS[point - 128] ?? String.fromCodePoint(point));
}

/** The length and the meaning of the reference at `at`, if one stands there. */
function referenceAt(text: string, at: number, inAttribute: boolean): [length: number, meaning: string] | undefined {
  REFERENCE.lastIndex = at;
  const [reference, digits] = REFERENCE.exec(text) ?? [];
  if (!reference) return undefined;
  if (digits) return [reference.length, numbered(Number(`0${digits}`))];
  // `&copy2024` begins with a name. In an address it is a parameter, and so is `&copy=1`.
  if (inAttribute && !reference.endsWith(";") && text[at + reference.length] === "=") return undefined;
  const shortest = inAttribute ? reference.length : "&lt".length;
  for (let { length } = reference; length >= shortest; length = Math.min(length - 1, LONGEST_BARE)) {
    const meaning = named(reference.slice(0, length));
    if (meaning) return [length, meaning];
  }
  return undefined;
}

/** Gives `take` the text in pieces, of which each reference's meaning is one. */
export function decode(text: string, inAttribute: boolean, take: (piece: string) => void): void {
  let taken = 0;
  for (let at = text.indexOf("&"); at >= 0; at = text.indexOf("&", at + 1)) {
    const reference = referenceAt(text, at, inAttribute);
    if (!reference) continue;
    if (at > taken) take(text.slice(taken, at));
    take(reference[1]);
    taken = at + reference[0];
  }
  if (taken < text.length) take(text.slice(taken));
}
