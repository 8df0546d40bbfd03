// What a query means in the text that its ref stands for.
import { brief } from "../text/clip.js";
import { countLineEnds } from "../text/lines.js";
import { marker } from "../text/markers.js";
import { itemsOf } from "./items.js";
import { type Numbers, type Query, readRange } from "./query.js";
import { matcherOf, searchLines, searchText } from "./search.js";
import { outlineOf, sectionsOf } from "./sections.js";
import { type Source, textsIn } from "./source.js";

const together = (texts: readonly string[]): string => texts.join(`\n${marker("in another part of this result")}\n`);
const lineCount = (text: string): number => countLineEnds(text) + 1;

function selectLines(text: string, [first, last]: Numbers): string {
  return text
    .split("\n", Math.min(last, text.length + 1))
    .slice(first - 1)
    .join("\n");
}

/** `users 4-9` is a key and numbers; `passages 4-9` only numbers; `Step 2` may as well be a heading. */
function readSection(section: string): { path: string; name: string; numbers: Numbers | undefined } {
  const words = section.trim();
  const at = words.search(/(?<![^ ])\d+(?: ?[-–] ?\d+)?$/);
  if (at < 0) return { path: words, name: words, numbers: undefined };
  const path = words.slice(0, at).trim();
  const name = path.replace(/(?:^| )(?:passage|item|key|record|section)s?$/i, "");
  return { path, name, numbers: readRange(words.slice(at)) };
}

function selectSection({ bodies }: Source, section: string): string[] | string {
  const { path, name, numbers } = readSection(section);
  const asksPassages = /^passages?$/i.test(path);
  // Passages are items only where a key is called so.
  const items = itemsOf(bodies, path, asksPassages ? path : name, numbers);
  if (items.length > 0) return items;
  const pages = textsIn(bodies);
  // `Section 20` and `404` may be headings, which go before the passages of those numbers.
  const named = asksPassages && numbers ? [] : pages.flatMap((text) => sectionsOf(text, section));
  const other = marker(
    `that is the heading of this name; for numbers, ask for section "passages ${numbers?.join("-")}"`,
  );
  if (named.length > 0) return numbers && !/\p{L}/u.test(section) ? [`${named.join("\n\n")}\n${other}`] : named;
  const passages = numbers && !name ? pages.flatMap((text) => sectionsOf(text, numbers)) : [];
  if (passages.length > 0) return passages;
  const outline = pages.flatMap(outlineOf);
  const advice = outline.length > 0 ? "its headings follow, each after its passage's number" : "use search or lines";
  return [marker(`it has no section "${brief(section, 80)}"; ${advice}`), ...outline].join("\n");
}

/**
 * A log or a file that came inside JSON is cut by its own lines, and its markers count those. So lines past the JSON's
 * own mean the long strings within, and where there are none, its items.
 */
function textsForLines(source: Source, lines: Numbers): string[] | string {
  const text = source.asLines(source.text);
  const own = lineCount(text);
  if (lines[1] <= own) return [selectLines(text, lines)];
  const inner = textsIn(source.bodies).flatMap((own) => (source.bodies.includes(own) ? [] : source.asLines(own)));
  const longer = inner.filter((string) => lineCount(string) >= Math.max(own + 1, lines[0]));
  const isMain = longer.reduce((sum, { length }) => sum + length, 0) > text.length / 4;
  const items = own > 2 || isMain ? [] : itemsOf(source.bodies, "", "", lines);
  if (items.length > 0) return items;
  if (longer.length > 0) return longer.map((string) => selectLines(string, lines));
  const most = inner.reduce((count, string) => Math.max(count, lineCount(string)), own);
  return lines[0] > own ? marker(`it has only ${most} lines`) : [selectLines(text, lines)];
}

export function select(source: Source, { lines, search, section }: Query): string {
  const part = section ? selectSection(source, section) : lines && textsForLines(source, lines);
  // A string in place of the texts is advice.
  if (typeof part === "string") return part;
  if (!search) return part ? together(part) : source.text;
  const wanted = { matcher: matcherOf(source.text, search), source };
  const hits = part
    ? part.flatMap((text) => searchLines(text, wanted, section ? undefined : lines![0]) ?? [])
    : searchText(wanted);
  if (hits.length > 0) return together(hits);
  return marker(`no line holds "${brief(search, 80)}"; search for a shorter literal, or ask for lines`);
}
