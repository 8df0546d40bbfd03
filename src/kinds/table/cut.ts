// A table that is too long keeps its header, its footer and its true count, and the rows that stand out.
import { fitted } from "../../cut/fit.js";
import type { Preview } from "../../cut/preview.js";
import { GAP_TOKENS } from "../../cut/selection.js";
import { fairShare } from "../../cut/share.js";
import { termsOf } from "../../cut/terms.js";
import type { Table } from "../../parse/tables/index.js";
import { lineEnd } from "../../parse/tables/table.js";
import { countLineEnds } from "../../text/lines.js";
import { marker, omitted } from "../../text/markers.js";
import { failureTest } from "../json/list.js";
import type { Context } from "../kind.js";
import { failureLines } from "../log/cut.js";
import { Survey } from "../records/survey.js";
import type { Row } from "../records/tally.js";

/** About what a table's first marker costs, which explains. */
const FIRST_GAP = 70;
/** Fewer characters than this are shown, since their marker would cost as much. */
const LEAST_GAP = 40;

/** Where the line ends that a row ends on. */
const endOf = (table: Table, index: number): number => lineEnd(table.text, table.row(index).end);

/** A row with the lines between it and the next, where those say something: a warning, or a broken row. */
function withNotes(table: Table): Table & { hasNotes(index: number): boolean } {
  const notesOf = (index: number): string =>
    table.doubt && index + 1 < table.count ? table.text.slice(endOf(table, index), table.row(index + 1).start) : "";
  const hasNotes = (index: number): boolean => notesOf(index).length > 1 && /[\p{L}\d]/u.test(notesOf(index));
  const row = (index: number) => ({
    start: table.text.charCodeAt(table.row(index).start - 1) === 0xfeff ? 0 : table.row(index).start,
    end: endOf(table, index) + (hasNotes(index) ? notesOf(index).lastIndexOf("\n") : 0),
  });
  return { ...table, row, hasNotes };
}

export function cutTables(
  text: string,
  found: readonly Table[],
  maxTokens: number,
  context: Context,
): Preview | undefined {
  const { scanner, ref, linesAbove = 0 } = context;
  const tables = found.map(withNotes);
  const spans = tables.map((table) => ({ start: table.row(0).start, end: table.row(table.count - 1).end }));
  // All that stands before, between and after the tables' rows is shown.
  const frame = [0, ...spans.map(({ end }) => end)].map((from, at) => text.slice(from, spans[at]?.start)).join("");
  const around = FIRST_GAP * tables.length + scanner.tokens(frame);
  if (around > maxTokens) return undefined;

  const isJson = tables[0]!.format === "json";
  const failing = new Set(isJson ? [] : failureLines(scanner, text, context.failures));
  const hasFailed = failureTest(text);
  const terms = termsOf(context);
  const surveys = tables.map((table) => {
    const fails = (row: Row): boolean => (isJson ? hasFailed(row) : failing.has(table.line(row.index) + 1));
    return new Survey(table, terms, maxTokens, (row) => fails(row) || table.hasNotes(row.index));
  });
  const prices = new Map<number, number>();
  const price = ({ start, end }: Row): number => {
    if (!prices.has(start)) prices.set(start, scanner.tokens(text.slice(start, end)) + 1);
    return prices.get(start)!;
  };
  const sizes = surveys.map((survey) => survey.count * (price(survey.row(survey.count - 1)) + GAP_TOKENS));

  let showsRows = false;
  const preview = fitted(maxTokens, (room) => {
    const shown: string[] = [];
    const lines: number[] = [];
    /** The offset and the line that come next. */
    let [next, nextLine] = [0, 0];
    let hasGaps = false;
    const showTo = (end: number): void => {
      if (end < next) return;
      const part = text.slice(next, end);
      shown.push(part);
      for (let count = countLineEnds(part); count >= 0; count--) lines.push(++nextLine);
      next = end + 1;
    };
    const share = Math.min(room - around, fairShare(sizes, room - around));
    showsRows = false;
    for (const [at, survey] of surveys.entries()) {
      const noun = surveys.length > 1 ? "rows of this table" : "rows";
      let caution = `; ${survey.caution(noun)}; recall by search${tables[at]!.doubt ? "" : " counts those that match"}`;
      const skipTo = (start: number): void => {
        if (start - next < LEAST_GAP) return;
        const line = nextLine + countLineEnds(text, next, start - 1) + 1;
        shown.push(marker(omitted(linesAbove + nextLine, linesAbove + line) + caution, hasGaps ? undefined : ref));
        lines.push(0);
        [next, nextLine, caution, hasGaps] = [start, line, "", true];
      };
      showTo(spans[at]!.start - 1);
      let previous = -1;
      for (const row of survey.choose(share, price, GAP_TOKENS)) {
        if (row.index > previous + 1) skipTo(row.start);
        showTo(row.end);
        [previous, showsRows] = [row.index, true];
      }
      skipTo(spans[at]!.end + 1);
    }
    showTo(text.length);
    const joined = shown.join("\n");
    const pinned = lines.filter((line) => failing.has(line));
    return { text: joined, tokens: scanner.tokens(joined), lines, pinned, whole: !hasGaps };
  });
  return showsRows ? preview : undefined;
}
