// The path of a value in JSON, as in `repos.#4.issues`. Markers write it and recall reads it, so both come here.
import { brief } from "../text/clip.js";
import { isContainer, JsonText, type Span, stringAt } from "./json.js";
import { isRepr, literalsOf } from "./repr.js";

/** A shorter string holds no list that is cut, and no table. */
const LEAST_STRING = 100;
/** Strings within more strings than this are not read. */
export const MOST_LEVELS = 6;
/** An object with more members than this may be records by their ids. */
export const MOST_FIELDS = 20;
/** An item that takes this share of its list may be an envelope. */
const LARGE_ITEM = 0.1;

/** The key of the child that begins at `lead`. An item of a list has none. */
export const keyAt = (json: JsonText, lead: number, value: number): string =>
  (lead < value && stringAt(json.text, { start: lead, end: json.end(lead) })) || "";

const under = (parent: string | undefined, step: string): string => (parent ? `${parent}.${step}` : step);

/** Items go by their number from 1, and so do keys that a marker cannot quote, or that would pass for a number. */
export function pathTo(parent: string | undefined, index: number, key = ""): string {
  const isPlain = brief(key, 40) === key && !/^\$?$|^[#*]|[[\]'"\\]/.test(key);
  return under(parent, isPlain ? (key.includes(".") ? `'${key}'` : key) : `#${index + 1}`);
}

/** Whether one child is over half of a value. */
export const hasLargeChild = (span: Span, children: readonly Span[]): boolean =>
  children.some(({ start, end }) => 2 * (end - start) > span.end - span.start);

/** Where a text or a value stands. */
export interface Position {
  readonly path: string;
  /** Its path with `*` for the items of lists, which the same key of each record shares. */
  readonly pattern?: string;
  /** The nearest key above it. */
  readonly key?: string | undefined;
  /** Whether it, or a value around it, is no more than half of its parent. */
  readonly isAside?: boolean;
  /** Whether it is within a small item of a list: a detail of one record. */
  readonly isDetail?: boolean | undefined;
}

export interface Place extends Position, Span {
  readonly json: JsonText;
  readonly children: readonly Child[];
}

interface Child extends Span {
  readonly lead: number;
}

export interface Visitor {
  /** A string that holds JSON stands for that JSON. */
  value?(place: Place): void;
  /** Gets each part and each long string. True keeps it from being read as JSON. */
  text?(text: string, isJson: boolean, position: Position): unknown;
  /** Whether `value` gets the numbers and short strings too, which takes far longer. */
  readonly wantsAll?: boolean;
}

/** Visits what the parts of a result hold, from the outside in. Several parts are numbered as items are. */
export function eachPlace(parts: readonly string[], visitor: Visitor): void {
  function read(text: string, top: Position, level: number): boolean {
    if (level > MOST_LEVELS) return false;
    if (isRepr(text)) {
      literalsOf(text).forEach(({ value }, at) => void read(value, { path: pathTo(top.path, at) }, level + 1));
      return true;
    }
    const json = new JsonText(text);
    const root = json.main();
    const isJson = root?.isCutShort === false;
    function walk({ start, end }: Span, position: Position): void {
      const inner = text[start] === '"' && end - start >= LEAST_STRING && stringAt(text, { start, end });
      if (inner && read(inner, position, level + 1)) return;
      const children: Child[] = [];
      if (isContainer(text.charCodeAt(start)))
        json.children(start, (lead, start) => children[children.push({ lead, start, end: json.end(start) }) - 1]!.end);
      visitor.value?.({ json, start, end, children, ...position });
      const isList = text[start] === "[";
      children.forEach((child, index) => {
        const size = child.end - child.start;
        if (size < LEAST_STRING && !visitor.wantsAll && !isContainer(text.charCodeAt(child.start))) return;
        const key = keyAt(json, child.lead, child.start);
        const step = pathTo("", index, key);
        walk(child, {
          path: under(position.path, step),
          pattern: under(position.pattern, isList ? "*" : step),
          key: key || position.key,
          isAside: position.isAside || 2 * size <= end - start,
          isDetail:
            position.isDetail || ((isList || children.length > MOST_FIELDS) && size < LARGE_ITEM * (end - start)),
        });
      });
    }
    if (!visitor.text?.(text, isJson, top) && isJson) walk(root, { ...top, pattern: top.path });
    return isJson;
  }
  parts.forEach((text, at) => void read(text, { path: parts.length > 1 ? pathTo("", at) : "" }, 0));
}
