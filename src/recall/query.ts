// A query as models really type it. What has one plain meaning is taken; the rest gets advice, never an exception.
import { describe, type Fields, isFields, jsonIn } from "../check.js";
import { Advice, type Ask, readAsk } from "./table/ask.js";

export type Numbers = readonly [first: number, last: number];

export interface Query {
  readonly ref: string;
  readonly lines: Numbers | undefined;
  readonly search: string | undefined;
  readonly section: string | undefined;
  readonly offset: number;
  /** What it asks of a table, if anything. */
  readonly ask: Ask | undefined;
  /** The names of arguments that recall does not have. */
  readonly unknown: readonly string[];
}

export const ARGUMENTS = [
  "ref",
  "lines",
  "search",
  "section",
  "where",
  "sort",
  "limit",
  "columns",
  "groupBy",
  "stats",
  "offset",
  "tools",
] as const;

/** To ignore one of these would give other rows than the model thinks. */
const OTHER_NAMES = /* @__PURE__ */ new Map([
  ["group_by", "groupBy"],
  ["order_by", "sort"],
  ["orderBy", "sort"],
  ["filter", "where"],
]);

/** `6`, `6-900`, `L6-L900`, `lines 6 to 900`, `[6, 900]`; and to the end, `6-`, `6-end` or `[6, -1]`. */
const RANGE = /^\[?(?:lines? ?|l)?(\d+)(?: ?([-–—,:]|\.\.+|to) ?(?:l?(\d+)|end|-1)?)?\]?$/i;

/** Models in strict mode fill in every argument, and these are what they write for those that they leave out. */
const isLeftOut = (value: unknown): boolean =>
  value === undefined ||
  value === null ||
  value === "" ||
  value === "null" ||
  (Array.isArray(value) && value.every(isNothing));
const isNothing = (value: unknown): boolean => value === null || value === 0;
const isScalar = (value: unknown): value is string | number => typeof value === "string" || typeof value === "number";

/** A first and a last number from 1 on, in any usual spelling. */
export function readRange(value: unknown): Numbers | undefined {
  const pair = isFields(value) && Object.keys(value).length === 2 ? Object.values(value) : value;
  const parts = Array.isArray(pair) ? pair.map((part, at) => part ?? (at === 0 ? 1 : "end")) : [pair];
  const found = parts.every(isScalar) && RANGE.exec(parts.join(",").replace(/\s+/g, " ").trim());
  if (!found) return undefined;
  const first = Number(found[1]);
  const last = found[2] ? Number(found[3] ?? Number.POSITIVE_INFINITY) : first;
  return [Math.max(1, Math.min(first, last)), Math.max(1, first, last)];
}

/** The arguments of a call, which some providers leave as a string of JSON. Any other string can only be the ref. */
export function fieldsOf(given: unknown): Fields {
  if (typeof given !== "string") return isFields(given) ? given : {};
  const parsed = jsonIn(given);
  return isFields(parsed) ? parsed : { ref: given };
}

/** The query, or what to tell a model about it. */
export function readQuery(given: unknown): Query | string {
  const fields: Fields = Object.fromEntries(
    Object.entries(fieldsOf(given)).flatMap(([key, value]) =>
      isLeftOut(value) ? [] : [[OTHER_NAMES.get(key) ?? key, value]],
    ),
  );
  const { ref, section, offset = 0 } = fields;
  // `null` is a word that one may well search for.
  const search = fields.search ?? (!fields.lines && !section && fieldsOf(given).search === "null" ? "null" : undefined);
  if (typeof ref !== "string") return "recall needs a ref; copy one from a marker, as in r12-k3f9xa";
  const lines = fields.lines ? readRange(fields.lines) : undefined;
  if (fields.lines && !lines) return 'lines takes the first and the last line, as in "6-900"';
  if (search !== undefined && !isScalar(search)) return `search takes one literal text, not ${describe(search)}`;
  const numbered = Array.isArray(section) ? readRange(section)?.join("-") : section;
  if (section !== undefined && !isScalar(numbered)) return 'section takes one heading, or numbers as in "4-9"';
  if (!isScalar(offset) || !Number.isSafeInteger(Number(offset)) || Number(offset) < 0) {
    return "offset takes the number from the marker at the end of the previous page";
  }
  let ask: Ask | undefined;
  try {
    ask = readAsk(fields);
  } catch (error) {
    if (error instanceof Advice) return error.message;
    throw error;
  }
  return {
    ref,
    ask,
    lines,
    search: search?.toString(),
    section: numbered ? String(numbered) : undefined,
    offset: Number(offset),
    // The size of a page is for the caller to set.
    unknown: Object.keys(fields).filter((key) => key !== "maxTokens" && !ARGUMENTS.some((known) => known === key)),
  };
}
