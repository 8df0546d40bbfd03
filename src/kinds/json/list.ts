// One list or object as the chooser sees it: its children are the units, and their members the columns.
import { choose } from "../../cut/choose.js";
import type { Context } from "../../cut/context.js";
import { FAILURE, ITEM, URGENT } from "../../cut/doc.js";
import { score } from "../../cut/score.js";
import type { Term } from "../../cut/terms.js";
import type { JsonText, Span } from "../../parse/json.js";
import { holdsRecords } from "../../parse/tables/index.js";
import { childrenTable } from "../../parse/tables/records.js";
import type { Table } from "../../parse/tables/table.js";
import { FAILED_RECORD } from "../../scan/failure-words.js";
import { markFailures } from "../cut-doc.js";
import { upTo } from "../records/profile.js";
import { keepFewAsked, LEAST_SAMPLED, rowPasses, surveyOf } from "../records/rows.js";

/** The keys that say how much there is, and how to get more. */
const PAGING = /cursor|token|next|more|total|count|page|offset|limit/i;

export interface List {
  readonly table: Table;
  readonly profile: readonly string[];
  /** Whether recall can compute on it, and whether it is so long that only a sample is shown. */
  readonly isTable: boolean;
  readonly isSample: boolean;
  readonly rows: readonly Span[];
  /** The children that report a failure. */
  readonly failing: ReadonlySet<number>;
  /** The children to show, in order. */
  choose(room: number, price: (index: number) => number): number[];
}

export function readList(json: JsonText, { start, end }: Span, terms: readonly Term[], context: Context): List {
  const table = childrenTable(json, [{ start, end }]);
  const { count } = table;
  const { odd, profile } = surveyOf(table);
  const rows = upTo(count).map(table.row);
  const isTable = holdsRecords(json.text, start, rows);
  const isSample = isTable && json.text[start] === "[" && count >= LEAST_SAMPLED;
  const starts = new Int32Array(count + 1).map((_, at) => rows[at]?.start ?? end);
  // Searches must stop at the list's end, or each of many lists would search the rest of the text.
  const text = json.text.slice(0, end);
  const pages = (at: number): boolean =>
    text[start] === "{" && PAGING.test(text.slice(starts[at], json.end(starts[at]!)));
  const flags = new Uint8Array(count).map((_, at) => (pages(at) ? URGENT : ITEM));
  const doc = { text, starts, flags, parents: new Int32Array(count).fill(-1), passes: [], failure: FAILED_RECORD };
  markFailures(doc, context);
  const scores = score(context.scanner, doc, terms);
  if (isTable && count >= LEAST_SAMPLED) keepFewAsked(doc, scores);
  return {
    table,
    isTable,
    isSample,
    profile,
    rows,
    failing: new Set(upTo(count).filter((at) => flags[at]! & FAILURE)),
    choose(room, price) {
      const passes = rowPasses([[0, count]], odd, isSample, count && count * price(count - 1), room);
      const { ranges } = choose({ ...doc, passes, isSample }, scores, room, price);
      return ranges.flatMap(([from, to]) => Array.from({ length: to - from }, (_, at) => from + at));
    },
  };
}
