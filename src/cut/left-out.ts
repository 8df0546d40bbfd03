// The files or keys that a cut leaves out altogether are named in its markers, as far as there is room.
import type { Scanner } from "../scan/index.js";
import { brief } from "../text/clip.js";
import type { Doc, Range } from "./doc.js";

/** The share of a cut's room that may go to the names. More of it shows fewer lines. */
const NAMES_SHARE = 0.3;

export interface Named {
  readonly name: string;
  /** It is left out where all of these units are. */
  readonly units: Range;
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

/** `named` are in order. `lead` stands before each gap's names, as "also in" does. */
export function namingLeftOut(
  scanner: Scanner,
  named: readonly Named[],
  lead: string,
  share = NAMES_SHARE,
): Doc["notes"] & {} {
  function write(gaps: readonly Range[], room: number): string[] {
    let [left, next] = [room, 0];
    return gaps.map(([from, to]) => {
      const inGap = new Set<string>();
      for (; next < named.length && named[next]!.units[0] < to; next++) {
        const { name, units } = named[next]!;
        if (units[0] >= from && units[1] <= to) inGap.add(name);
      }
      const all = [...inGap];
      for (let count = Math.min(all.length, Math.max(0, left) >> 1); count > 0; count = Math.floor(count * 0.8)) {
        const names = byFolder(all.slice(0, count).map((name) => brief(name, 200)));
        const tokens = scanner.tokens(names);
        if (tokens > left) continue;
        left -= tokens;
        return `; ${lead} ${names}${count < all.length ? ` and ${all.length - count} more` : ""}`;
      }
      return "";
    });
  }
  return { share, write };
}
