// Records of JSON as a table: the items of a list, the members of an object, or one record after another.
import { lineEnd } from "../../text/lines.js";
import { isContainer, JsonText, type Span, skipSpace, stringAt, stringEnd } from "../json.js";
import { type Cell, rowsAt, type Table } from "./table.js";

/** A key, under the keys that lead to it. */
interface Key {
  readonly name: string;
  /** As it was first written, with its quotes. */
  readonly spelt: string;
  readonly within: Map<string, Key>;
  /** The keys of the last object here, in their order, which the next most likely has too. */
  readonly order: (Key | undefined)[];
  /** -1 until it has held a value that is not an object. */
  column: number;
  /** The sorts of value that it has held. */
  sorts: number;
  /** The last row that had it. */
  row: number;
}

/** A deeper object is one cell. */
const DEEPEST_KEY = 4;
/** Any more keys at the top, or nested ones, are left out: they are ids or dates rather than columns. */
const MOST_KEYS = 500;
/** The first record stands within this many lines. */
const FIRST_LINES = 8;
/** Of this many lines from the first record on, this share must be records. */
const LINES_TRIED = 12;
const LEAST_SHARE = 0.8;

const [STRING, SCALAR, CONTAINER, UNSURE] = [1, 2, 4, 8];
const [QUOTE, BRACE, LETTER_N] = [34, 123, 110];

const newKey = (name: string, spelt: string): Key => ({
  name,
  spelt,
  within: new Map(),
  order: [],
  column: -1,
  sorts: 0,
  row: -1,
});

function cellAt(text: string, start: number, end: number): Cell {
  const first = text.charCodeAt(start);
  if (first !== QUOTE) return first === LETTER_N ? null : text.slice(start, end);
  const inner = text.slice(start + 1, end - 1);
  return inner.includes("\\") ? (stringAt(text, { start, end }) ?? inner) : inner;
}

class Records {
  readonly #json: JsonText;
  readonly #root = newKey("", "");
  readonly #columns: Key[] = [];
  #keys = 0;
  readonly #bounds: number[] = [];
  /** The column, start and end of each cell in turn, and where each row's begin among them. */
  #cells = new Int32Array(96);
  #used = 0;
  readonly #firsts = [0];

  constructor(json: JsonText) {
    this.#json = json;
  }

  /** Reads the value at `start` as a row that begins at `lead`, and returns its end. */
  add(lead: number, start: number): number {
    const end = this.#read(this.#root, start, 0);
    if (end < 0) this.#used = this.#firsts.at(-1)!;
    else {
      this.#bounds.push(lead, end);
      this.#firsts.push(this.#used);
    }
    return end;
  }

  #read(key: Key, start: number, depth: number): number {
    const json = this.#json;
    const first = json.text.charCodeAt(start);
    // A list is a record only at the top, where its places are its keys.
    if (first === BRACE ? depth < DEEPEST_KEY : depth === 0 && isContainer(first)) {
      let place = 0;
      // If it has a cell in other rows, it would seem to be missing in this one.
      key.sorts |= UNSURE;
      return json.children(start, (lead, value) => {
        const own = this.#keyAt(key, place++, lead, value);
        return own ? this.#read(own, value, depth + 1) : json.end(value);
      });
    }
    const end = json.end(start);
    if (key.column < 0) key.column = this.#columns.push(key) - 1;
    if (key.row === this.#firsts.length) key.sorts |= UNSURE;
    else if (isContainer(first)) key.sorts |= CONTAINER;
    else if (first !== LETTER_N) key.sorts |= first === QUOTE ? STRING : SCALAR;
    key.row = this.#firsts.length;
    if (this.#used === this.#cells.length) {
      const cells = new Int32Array(2 * this.#used);
      cells.set(this.#cells);
      this.#cells = cells;
    }
    this.#cells[this.#used++] = key.column;
    this.#cells[this.#used++] = start;
    this.#cells[this.#used++] = end;
    return end;
  }

  #keyAt(parent: Key, place: number, lead: number, value: number): Key | undefined {
    const { text } = this.#json;
    const likely = parent.order[place];
    const hasKey = lead < value;
    if (likely && (likely.spelt ? hasKey && text.startsWith(likely.spelt, lead) : !hasKey)) return likely;
    const end = hasKey ? stringEnd(text, lead) : lead;
    const name = hasKey ? cellAt(text, lead, end)! : `[${place}]`;
    let key = parent.within.get(name);
    if (!key && (parent === this.#root ? parent.within.size : this.#keys++) < MOST_KEYS) {
      key = newKey(parent === this.#root ? name : `${parent.name}.${name}`, text.slice(lead, end));
      parent.within.set(name, key);
    }
    if (place < MOST_KEYS) parent.order[place] = key;
    return key;
  }

  table(name: string, doubt?: string): Table {
    const { text } = this.#json;
    const [all, firsts] = [this.#cells, this.#firsts];
    const names = this.#columns.map((key) => key.name);
    // `1` and `"1"` have one text, and a key with a dot in it may have the name of a nested one.
    const columns = this.#columns.map(({ name, sorts }) => {
      const isOwn = sorts < UNSURE;
      const isSure = isOwn && sorts <= SCALAR && names.indexOf(name) === names.lastIndexOf(name);
      return { name, isOwn, isSure, isNumeric: sorts === SCALAR };
    });
    function cells(index: number): Cell[] {
      const own = new Array<Cell>(columns.length);
      for (let at = firsts[index]!; at < firsts[index + 1]!; at += 3)
        own[all[at]!] = cellAt(text, all[at + 1]!, all[at + 2]!);
      return own;
    }
    return { ...rowsAt(text, this.#bounds), format: "json", name, header: undefined, columns, doubt, cells };
  }
}

/** The children of the lists or objects at `spans`, which must be whole. */
export function childrenTable(json: JsonText, spans: readonly Span[], name = ""): Table {
  const records = new Records(json);
  for (const { start } of spans) json.children(start, (lead, value) => records.add(lead, value));
  return records.table(name);
}

/** Goes through at most `most` records and other lines from `start` on. `read` gives a record's end. */
function eachLine(text: string, start: number, most: number, read: (start: number) => number) {
  let [records, others, isMixed] = [0, 0, false];
  for (let at = start; at < text.length && records + others < most; ) {
    const end = text.charCodeAt(at) === BRACE ? read(at) : -1;
    const next = end < 0 ? lineEnd(text, at) : end;
    if (end < 0) others++;
    else records++;
    isMixed ||= end < 0 ? text.slice(at, next).includes("{") : others > 0;
    at = skipSpace(text, next);
  }
  return { records, others, isMixed };
}

/** Where the first record starts, if the text is one record after another, as JSON lines and jq's output are. */
export function firstRecord(text: string): number | undefined {
  let start = text.charCodeAt(0) === 0xfeff ? 1 : 0;
  for (let tried = 1; text.charCodeAt(start) !== BRACE; tried++) {
    if (tried === FIRST_LINES || start >= text.length) return undefined;
    start = lineEnd(text, start) + 1;
  }
  const json = new JsonText(text);
  const { records, others } = eachLine(text, start, LINES_TRIED, (at) => json.end(at));
  return records >= Math.max(2, LEAST_SHARE * (records + others)) ? start : undefined;
}

export function linesTable(text: string, first: number): Table {
  const records = new Records(new JsonText(text));
  const { isMixed } = eachLine(text, first, Number.POSITIVE_INFINITY, (at) => records.add(at, at));
  const isSure = !isMixed && !text.slice(0, first).includes("{");
  return records.table("", isSure ? undefined : "other lines stand among the records");
}
