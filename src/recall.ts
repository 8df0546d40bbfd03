import { isFields, tokenLimit } from "./check.js";
import type { MessageOf } from "./compact.js";
import { readRequest } from "./formats/read.js";
import { checkOptions, type Options } from "./options.js";
import { readSettings } from "./plan/index.js";
import { answerRecall, pageTokensFor, type Recalled } from "./recall/answer.js";
import { History } from "./recall/history.js";
import type { Op } from "./recall/table/ask.js";
import { scanning } from "./scan/index.js";

export type { Recalled };

export interface RecallCondition {
  column: string;
  op: Op;
  /** `""` or `null` is an empty cell. */
  value: string | number | boolean | null;
}

/** What a model asks for. Its usual slips are forgiven: `"6-900"` for `lines`, numbers as strings, `null` for nothing. */
export interface RecallQuery {
  /** From a marker. Only `tools` needs none. */
  ref?: string | undefined;
  /** Lazy tools to load: their names, or words to find them by. `compact` loads them when it sees this call. */
  tools?: readonly string[] | undefined;
  /** The first and the last line, counted from 1 as markers count them. */
  lines?: readonly [first: number, last: number] | undefined;
  /** Only the lines, rows or records that hold this literal text, each after its number. */
  search?: string | undefined;
  /** A heading of a page, a key of JSON, or passages or items by the numbers that a marker gives, as in `"4-9"`. For a query, which table. */
  section?: string | undefined;
  /** Only the rows of a table or list that meet all of these. A nested key is `a.b`. */
  where?: readonly RecallCondition[] | undefined;
  /** `"amount"` or `"amount desc"`. Groups also sort by `count`, `sum`, `mean`, `least` and `greatest`. */
  sort?: string | undefined;
  /** How many rows or groups to give. */
  limit?: number | undefined;
  /** The columns to show. Default: all. */
  columns?: readonly string[] | undefined;
  /** Gives one line for each value of this column. */
  groupBy?: string | undefined;
  /** A column whose count, sum, mean, least and greatest value are wanted. */
  stats?: string | undefined;
  /** Where to go on, as the marker at the end of a page gives it. */
  offset?: number | undefined;
  /** The size of a page. Default 4,000, or less in a small `window`; `Infinity` gives the exact text. */
  maxTokens?: number | undefined;
}

/** The one field that is the program's and not the model's, so that a wrong one is an error. */
function maxTokensOf(query: unknown): number | undefined {
  const given = isFields(query) ? (query.maxTokens ?? undefined) : undefined;
  const maxTokens = typeof given === "string" ? Number(given) : given;
  if (maxTokens !== undefined) tokenLimit(1)(maxTokens, "query.maxTokens");
  return maxTokens as number | undefined;
}

/**
 * Gets back what a marker stands for, from the history itself. Pass the truth, not the view. A query that makes no
 * sense is answered with advice for the model, and `found: false`.
 *
 * @example
 * const { text } = recall(request, { ref: "r12-k3f9xa", search: "coupon" });
 */
export function recall<Body>(body: Body, query: RecallQuery | string, options?: Options<MessageOf<Body>>): Recalled;
export function recall(body: unknown, query: unknown, options: unknown = {}): Recalled {
  checkOptions(options);
  const maxTokens = maxTokensOf(query);
  const request = readRequest(body, options);
  const { scanner, budget, scale } = readSettings(options, request);
  return scanning(() =>
    answerRecall(new History(scanner, request.steps), query, maxTokens ?? pageTokensFor(budget, scale)),
  );
}
