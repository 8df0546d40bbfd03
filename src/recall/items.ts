// The items of JSON, by the key and the numbers that a marker gives.

import { minify } from "../pack/json.js";
import { isContainer, JsonText, type Span } from "../parse/json.js";
import { marker } from "../text/markers.js";
import type { Numbers } from "./query.js";

/** The list or object that no one child makes up half of. Where that child is a string, the answer is within that. */
function mainList(json: JsonText, span: Span): Span | undefined {
  let large: Span | undefined;
  json.children(span.start, (_, start) => {
    const end = json.end(start);
    if (end - start > (span.end - span.start) / 2) large = { start, end };
    return end;
  });
  if (!large) return span;
  return isContainer(json.text.charCodeAt(large.start)) ? mainList(json, large) : undefined;
}

/** The longest value under a key of this name. Of `data.users`, the last part is looked for. */
function valueNamed(json: JsonText, name: string): Span | undefined {
  const { text } = json;
  let longest: Span | undefined;
  for (const key of new Set([name, name.split(".").at(-1)!])) {
    const pattern = new RegExp(`[{,]\\s*"${key.replace(/\W/g, "\\$&")}"\\s*:\\s*`, "g");
    while (pattern.test(text)) {
      const [start, end] = [pattern.lastIndex, json.end(pattern.lastIndex)];
      if (end < 0) break;
      if (!longest || end - start > longest.end - longest.start) longest = { start, end };
      pattern.lastIndex = end;
    }
    if (longest) break;
  }
  return longest;
}

/** Each item on a line, after its number. Without `name` they are those of the main list, and without `numbers` all. */
export function itemsOf(text: string, name: string, numbers: Numbers | undefined): string | undefined {
  const json = new JsonText(text);
  const root = json.main();
  if (!root || root.isCutShort) return undefined;
  const list = name ? valueNamed(json, name) : mainList(json, root);
  if (!list) return undefined;
  if (!isContainer(text.charCodeAt(list.start))) return numbers ? undefined : text.slice(list.start, list.end);
  const [first, last] = numbers ?? [1, Number.POSITIVE_INFINITY];
  const items: string[] = [];
  let count = 0;
  json.children(list.start, (lead, start) => {
    const end = json.end(start);
    if (++count >= first && count <= last) items.push(`${count}: ${minify(text.slice(lead, end))}`);
    return end;
  });
  return items.length > 0 ? items.join("\n") : marker(`it has only ${count} items`);
}
