// The items of JSON, by the path and the numbers that a marker gives.

import { minify } from "../pack/json.js";
import { eachPlace, hasLargeChild, type Place } from "../parse/paths.js";
import { marker } from "../text/markers.js";
import type { Numbers } from "./query.js";
import { listed } from "./table/names.js";

const MOST_LISTED = 12;

/** Each item on a line, after its number. */
function written({ json: { text }, start, end, children }: Place, numbers: Numbers | undefined): string {
  const [first, last] = numbers ?? [1, children.length];
  if (children.length === 0 && !numbers) return text.slice(start, end);
  const lines = children
    .slice(first - 1, last)
    .map(({ lead, end }, at) => `${first + at}: ${minify(text.slice(lead, end))}`);
  return lines.join("\n") || marker(`it has only ${children.length} items`);
}

/**
 * The items at `path`, where `$` is the top. Failing that, those under the key `name`, and without a name those of the
 * list that is most of the text. Where that may mean several lists, the answer asks which.
 */
export function itemsOf(bodies: readonly string[], path: string, name: string, numbers: Numbers | undefined): string[] {
  const [exact, fitting, mains]: [Place[], Place[], Place[]] = [[], [], []];
  eachPlace(bodies, {
    wantsAll: !numbers,
    value(place) {
      const { children, key, pattern } = place;
      if (numbers && !children[0]) return;
      if ((place.path || "$") === path) exact.push(place);
      if (name ? `.${name}`.endsWith(`.${key}`) && !pattern!.endsWith("*") : numbers && children[numbers[0] - 1])
        fitting.push(place);
      if (!name && !place.isAside && !hasLargeChild(place, children)) mains.push(place);
    },
  });
  if (exact[0]) return exact.map((place) => written(place, numbers));
  // Where the main list is too short for the numbers, they may be those of another.
  const isElsewhere = mains[0] && fitting[0] && !mains.some((place) => fitting.includes(place));
  const meant = name || isElsewhere ? fitting : mains;
  // An envelope may hold its list twice, as text and as structure.
  const answers = new Set(meant.map((place) => written(place, numbers)));
  if (answers.size < 2 && !isElsewhere) return [...answers];
  const paths = meant.map((place) => place.path || "$");
  return [marker(`say which with section: ${listed(paths, MOST_LISTED, 400)}`)];
}
