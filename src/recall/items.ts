// The items of JSON, by the path and the numbers that a marker gives.

import { minify } from "../pack/json.js";
import { eachPlace, type Place, pathTo } from "../parse/paths.js";
import { marker } from "../text/markers.js";
import type { Numbers } from "./query.js";
import { listed } from "./table/names.js";

const MOST_LISTED = 12;

/** The parts of a result are numbered as the items of a list are. */
export const pathOfPart = (parts: readonly string[], index: number): string =>
  parts.length > 1 ? pathTo("", index) : "";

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
  const [exact, named, mains, long]: [Place[], Place[], Place[], Place[]] = [[], [], [], []];
  const holds = ({ children }: Place): boolean => children.length >= (numbers?.[0] ?? 0);
  const key = name.split(".").at(-1);
  bodies.forEach((body, index) => {
    eachPlace(body, { path: pathOfPart(bodies, index), isMain: true }, (place) => {
      if (place.isMain) mains[index] = place;
      if (numbers && place.children.length === 0) return;
      if ((place.path || "$") === path) exact.push(place);
      else if (!name) holds(place) && long.push(place);
      else if ((place.key === name || place.key === key) && !place.pattern.endsWith("*")) named.push(place);
    });
  });
  if (exact.length > 0) return exact.map((place) => written(place, numbers));
  const ending = named.filter((place) => `.${place.path}`.endsWith(`.${name}`));
  const meant = name ? (ending[0] ? ending : named) : mains.filter(({ children }) => children.length > 0);
  if (meant.length === 0) return [];
  const isElsewhere = long.length > 0 && !meant.some(holds);
  // An envelope may hold its list twice, as text and as structure.
  const answer = written(meant[0]!, numbers);
  if (!isElsewhere && meant.every((place) => written(place, numbers) === answer)) return [answer];
  const paths = (isElsewhere ? long : meant).map((place) => place.path || "$");
  return [marker(`say which with section, before any numbers: ${listed(paths, MOST_LISTED, 400)}`)];
}
