import type { Scanner } from "../scan/index.js";
import { withoutControls } from "./markers.js";

/** No text runs longer than this for one token, so a search for a budget's end need look no further. */
const MAX_CHARACTERS_A_TOKEN = 16;

/** The first `length` units of `text`, or one fewer where that would split a surrogate pair. */
export function prefix(text: string, length: number): string {
  const last = text.charCodeAt(length - 1);
  return text.slice(0, last >= 0xd800 && last <= 0xdbff ? length - 1 : length);
}

/** Most of what is quoted is a name or a path, which `cleaned` would leave as it is. */
const NEEDS_CARE = /[^ -~]| {2}|ref /i;

function cleaned(text: string): string {
  return withoutControls(text)
    .replace(/\s+/g, " ")
    .replace(/\bref (?=[rs]\d+-)/gi, "ref=");
}

/** Text to quote in a marker: one short, well-formed line, in which nothing passes for the marker's own ref. */
export function brief(text: string, length: number): string {
  const head = prefix(text, 4 * length).trim();
  const line = (NEEDS_CARE.test(head) ? cleaned(head) : head).trim();
  return (line.length > length ? `${prefix(line, length)}…` : line).toWellFormed();
}

/** The longest beginning of `text` that fits `budget` tokens. */
export function clip(scanner: Scanner, text: string, budget: number): string {
  let fits = 0;
  let over = Math.min(text.length, Math.max(0, budget) * MAX_CHARACTERS_A_TOKEN) + 1;
  while (over - fits > 1) {
    const middle = (fits + over) >> 1;
    if (scanner.tokens(prefix(text, middle)) <= budget) fits = middle;
    else over = middle;
  }
  return prefix(text, fits);
}
