import { isFields, rule, shape, tokenLimit, wholeNumber } from "../check.js";
import type { MessageOf } from "../compact.js";
import { brief } from "../cutting/clip.js";
import { countLineEnds } from "../cutting/lines.js";
import { marker } from "../cutting/markers.js";
import { readRequest } from "../formats/read.js";
import { checkOptions, type Options } from "../options.js";
import { readSettings } from "../plan/index.js";
import { parseRef } from "../refs.js";
import { scanning } from "../scan/index.js";
import { findText } from "./find.js";
import { page, searchLines, selectLines, textsMeant } from "./page.js";

/** Larger pages take fewer calls, and undo more of the saving, since a page is never cut again. */
const PAGE_TOKENS = 4000;
/** In a small window a page takes at most this share of the budget, or it would be cut to fit after all. */
const PAGE_SHARE = 0.25;

export interface RecallQuery {
  ref: string;
  /** The first and the last line, counted from 1 as markers count them. */
  lines?: readonly [first: number, last: number] | undefined;
  /** Only the lines that hold this literal text, each after its number. */
  search?: string | undefined;
  /** Where to go on, as the marker at the end of a page gives it. */
  offset?: number | undefined;
  /** The size of a page. Default 4,000, or less in a small `window`; `Infinity` gives the exact text. */
  maxTokens?: number | undefined;
}

export interface Recalled {
  readonly found: boolean;
  /** The text, or on a miss what to do next. Either way it can go to the model as it is. */
  readonly text: string;
}

function readQuery(given: unknown): RecallQuery {
  // Models in strict mode write null for what they leave out.
  const query = isFields(given)
    ? Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null))
    : given;
  const aText = rule("a string", (value) => typeof value === "string");
  const lines = rule(
    "[first, last], whole numbers from 1 with first <= last",
    (value) =>
      Array.isArray(value) &&
      value.length === 2 &&
      value.every(Number.isSafeInteger) &&
      value[0] >= 1 &&
      value[0] <= value[1],
  );
  shape({ ref: aText, lines, search: aText, offset: wholeNumber(0), maxTokens: tokenLimit(1) }, ["ref"])(
    query,
    "query",
  );
  return query as RecallQuery;
}

/**
 * Gets back what a marker stands for, from the history itself. Pass the truth, not the view.
 *
 * @example
 * const { text } = recall(request, { ref: "r12-k3f9xa", search: "coupon" });
 */
export function recall<Body>(body: Body, query: RecallQuery, options?: Options<MessageOf<Body>>): Recalled;
export function recall(body: unknown, query: unknown, options: unknown = {}): Recalled {
  checkOptions(options);
  const { ref, lines, search, offset = 0, maxTokens } = readQuery(query);
  const request = readRequest(body, options);
  const parsed = parseRef(ref);
  const label = brief(ref, 40);
  if (!parsed)
    return { found: false, text: marker(`"${label}" is not a ref; copy one from a marker, as in r12-k3f9xa`) };
  const { scanner, budget = Number.POSITIVE_INFINITY, scale } = readSettings(options, request);
  const text = scanning(() => findText(scanner, request.steps, parsed));
  if (text === undefined) {
    const advice = "check it against the marker, or else run the command or read the file again";
    return { found: false, text: marker(`nothing in this history has the ref ${label}; ${advice}`) };
  }

  const texts = lines || search ? textsMeant(text, lines, search) : [text];
  const lineCount = lines ? Math.max(...texts.map((part) => countLineEnds(part) + 1)) : 0;
  if (lines && lines[0] > lineCount) return { found: true, text: marker(`it has only ${lineCount} lines`, label) };
  const asked = texts
    .map((part) => (lines ? selectLines(part, lines) : part))
    .map((part) => (search ? searchLines(part, search, lines?.[0] ?? 1) : part))
    .join(`\n${marker("in another string of this JSON")}\n`);
  const size = maxTokens ?? Math.min(PAGE_TOKENS, Math.floor((PAGE_SHARE * budget) / scale));
  return { found: true, text: scanning(() => page(scanner, asked, offset, size, label)) };
}
