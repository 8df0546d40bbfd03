// The files that a cut leaves out altogether are named in its markers, as far as there is room.
import type { Scanner } from "../scan/index.js";
import { brief } from "../text/clip.js";
import { omitted } from "./excerpt.js";

/** The share of a cut's room that may go to the names of what is left out. More of it shows fewer lines. */
export const NAMES_SHARE = 0.3;

export interface Named {
  readonly name: string;
  /** The line at which it begins. */
  readonly from: number;
}

/** Paths with each folder said once: `src/{a.ts b.ts} lib/c.ts`. */
function byFolder(paths: readonly string[]): string {
  const folders = new Map<string, string[]>();
  for (const path of paths) {
    const split = path.lastIndexOf("/", path.length - 2) + 1;
    const folder = path.slice(0, split);
    if (!folders.has(folder)) folders.set(folder, []);
    folders.get(folder)!.push(path.slice(split));
  }
  return Array.from(folders, ([folder, names]) =>
    names.length > 1 && folder ? `${folder}{${names.join(" ")}}` : folder + names.join(" "),
  ).join(" ");
}

/** The words for each gap, to be asked for in order. Together they name `missing` in up to `room` tokens. */
export function namingLeftOut(
  scanner: Scanner,
  missing: readonly Named[],
  room: number,
): (from: number, to: number) => string {
  let left = room;
  let next = 0;
  return (from, to) => {
    const inGap = new Set<string>();
    for (; next < missing.length && missing[next]!.from < to; next++) inGap.add(missing[next]!.name);
    const all = [...inGap];
    for (let count = Math.min(all.length, Math.max(0, left) >> 1); count > 0; count = Math.floor(count * 0.8)) {
      const names = byFolder(all.slice(0, count).map((name) => brief(name, 200)));
      const tokens = scanner.tokens(names);
      if (tokens > left) continue;
      left -= tokens;
      return `${omitted(from, to)}; also in ${names}${count < all.length ? ` and ${all.length - count} more` : ""}`;
    }
    return omitted(from, to);
  };
}
