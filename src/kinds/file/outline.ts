// What a marker says of the part of a file that it hides, so that the agent knows whether and where to read on.

import type { Range } from "../../cut/excerpt.js";
import { bestNames, countNames, spellName } from "../../cut/names.js";
import type { Definition } from "./definitions.js";

/** An outline takes up to this share of a cut's room. More of it shows less of the file. */
export const OUTLINE_SHARE = 0.1;
const ENTRY_TOKENS = 7;
const MAX_DEFINITIONS = 40;
/** How many of the hidden part's most used identifiers follow the definitions. */
const MAX_USED = 20;

export interface Hidden {
  /** With the numbers that the marker is to give. */
  readonly definitions: readonly Definition[];
  readonly used: readonly string[];
  /** Its share of all that is hidden, and so of the outline's room. */
  readonly share: number;
}

/** The identifiers that stand more than once in `hidden` and not among those `shown`, the most used first. */
export function mostUsed(text: string, names: Int32Array, hidden: Range, shown: ReadonlyMap<number, number>): string[] {
  const rank = (hash: number, uses: number): number => (uses === 1 || shown.has(hash) ? 0 : uses);
  return bestNames(countNames(names, ...hidden), 2 * MAX_USED, rank).map((hash) => spellName(text, names, hash));
}

/** At most `count` of the items, evenly spaced. */
function spread<Item>(items: readonly Item[], count: number): readonly Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]!);
}

/** For example `; outline parse:120 Cart:188; uses lineTotal`. */
export function outlineOf({ definitions, used, share }: Hidden, room: number): string {
  const entries = (room * OUTLINE_SHARE) / ENTRY_TOKENS;
  const listed = spread(definitions, Math.floor(share * Math.min(MAX_DEFINITIONS, entries)));
  const outline = listed.map(({ name, line }) => `${name}:${line}`).join(" ");
  const uses = used
    .filter((name) => !listed.some((entry) => entry.name === name))
    .slice(0, Math.floor(share * Math.min(MAX_USED, entries)))
    .join(" ");
  return `${outline && `; outline ${outline}`}${uses && `; uses ${uses}`}`;
}
