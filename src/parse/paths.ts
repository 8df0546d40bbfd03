// The path of a value in JSON, as in `repos.#4.issues`. Markers write it and recall reads it, so both come here.
import { brief } from "../text/clip.js";
import { isContainer, JsonText, type Span, stringAt } from "./json.js";
import { isRepr, literalsOf } from "./repr.js";

/** A shorter string holds no list that is cut, and no table. */
const LEAST_STRING = 100;
/** Strings within more strings than this are not read. */
const MOST_LEVELS = 6;
/** An object with more members than this may be records by their ids. */
export const MOST_FIELDS = 20;
/** An item that takes this share of its list may be an envelope. */
const LARGE_ITEM = 0.1;

/** The key of the child that begins at `lead`. An item of a list has none. */
export const keyAt = (json: JsonText, lead: number, value: number): string =>
  (lead < value && stringAt(json.text, { start: lead, end: json.end(lead) })) || "";

/** Items go by their number from 1, and so do keys that a marker cannot quote, or that would pass for a number. */
export function pathTo(parent: string | undefined, index: number, key = ""): string {
  const isPlain = brief(key, 40) === key && !/^\$?$|^[#*]|[[\]'"\\]/.test(key);
  return (parent ? `${parent}.` : "") + (isPlain ? (key.includes(".") ? `'${key}'` : key) : `#${index + 1}`);
}

/** Where a text or a value stands. */
export interface Position {
  readonly path: string;
  /** The nearest key above it. */
  readonly key?: string;
  /** Whether it is over half of its parent, and that of its own, up to the top. */
  readonly isMain?: boolean;
  /** Whether it is within a small item of a list: a detail of one record. */
  readonly isDetail?: boolean;
}

export interface Place extends Position, Span {
  readonly json: JsonText;
  /** Its path with `*` for the items of lists, which the same key of each record shares. */
  readonly pattern: string;
  readonly children: readonly Child[];
}

interface Child extends Span {
  readonly lead: number;
}

/**
 * Visits each value from the outside in, and says whether the text is JSON. A string that holds JSON stands for that.
 * `takes` may keep a text from being read so.
 */
export function eachPlace(
  text: string,
  top: Position,
  visit: (place: Place) => void,
  takes?: (text: string, position: Position) => boolean,
  level = 0,
): boolean {
  if (level > MOST_LEVELS) return false;
  if (isRepr(text)) {
    for (const [index, { value, start, end }] of literalsOf(text).entries()) {
      const isMain = top.isMain === true && 2 * (end - start) > text.length;
      eachPlace(value, { ...top, path: pathTo(top.path, index), isMain }, visit, takes, level + 1);
    }
    return true;
  }
  if (takes?.(text, top)) return false;
  const json = new JsonText(text);
  function walk({ start, end }: Span, position: Position, pattern: string): void {
    const inner = text[start] === '"' && end - start >= LEAST_STRING && stringAt(text, { start, end });
    if (inner && eachPlace(inner, position, visit, takes, level + 1)) return;
    const children: Child[] = [];
    if (isContainer(text.charCodeAt(start)))
      json.children(start, (lead, start) => children[children.push({ lead, start, end: json.end(start) }) - 1]!.end);
    const { path, key = "", isMain = false, isDetail = false } = position;
    visit({ path, key, isMain, isDetail, json, start, end, pattern, children });
    const isList = text[start] === "[";
    children.forEach((child, index) => {
      const own = keyAt(json, child.lead, child.start);
      const share = (child.end - child.start) / (end - start);
      const step = pathTo("", index, own);
      const below = {
        path: path ? `${path}.${step}` : step,
        key: own || key,
        isMain: isMain && share > 0.5,
        isDetail: isDetail || ((isList || children.length > MOST_FIELDS) && share < LARGE_ITEM),
      };
      walk(child, below, (pattern && `${pattern}.`) + (isList ? "*" : step));
    });
  }
  const root = json.main();
  if (!root || root.isCutShort) return false;
  walk(root, top, top.path);
  return true;
}
