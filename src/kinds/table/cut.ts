// A table that is too long keeps its header, its footer and its true count, and the rows that stand out.
import { fitted, GAP_TOKENS, omitted } from "../../cut/excerpt.js";
import type { Preview } from "../../cut/preview.js";
import { JsonText } from "../../parse/json.js";
import { countLineEnds } from "../../text/lines.js";
import { marker } from "../../text/markers.js";
import { termsOf } from "../asked/terms.js";
import { failureTest, recordReader } from "../json/list.js";
import type { Context } from "../kind.js";
import { failureLines } from "../log/cut.js";
import { Survey } from "../records/survey.js";
import type { Row } from "../records/tally.js";
import { eachRow, rowAt, type Table } from "./read.js";

interface TableRow extends Row {
  /** Its first line, counted from 0. */
  readonly line: number;
}

/** About what the first marker costs, which explains. */
const FIRST_GAP = 70;
/** Fewer characters than this are shown, since their marker would cost as much. */
const LEAST_GAP = 40;
/** The field that tells rows apart by their number of cells. */
const WIDTH = -1;

function surveyRows(text: string, table: Table, most: number, context: Context) {
  const { dialect, names } = table;
  const survey = new Survey(text, termsOf(context), most, table.header.end + 1);
  const { tally } = survey;
  const failing = new Set(dialect ? failureLines(context.scanner, text, context.failures) : []);
  const hasFailed = dialect ? undefined : failureTest(text);
  const readRecord = recordReader(new JsonText(text), tally);
  const fields = names.map((name, at) => tally.addField(at, name.replaceAll('"', "")));
  const width = tally.addField(WIDTH, "");
  let rowCount = 0;
  const footer = eachRow(text, table, ({ start, end }, line, isRow) => {
    const row: TableRow = { index: survey.count, start, end, line };
    if (isRow) rowCount++;
    if (isRow && dialect) {
      const cells = dialect.cells(rowAt(text, row), names.length);
      tally.note(width, row, `{${cells.length}`);
      // A row with one cell more begins with its index, as pandas prints it. Any other cannot be matched up.
      const shift = cells.length - names.length;
      if (shift >= 0 && shift <= dialect.slack)
        for (const [at, field] of fields.entries()) tally.note(field, row, cells[at + shift]!);
    } else if (isRow) readRecord(row, start);
    survey.add(row, !isRow || failing.has(line + 1) || Boolean(hasFailed?.(row)));
  });
  return { survey, footer, rowCount, failing };
}

export function cutTable(text: string, table: Table, maxTokens: number, context: Context): Preview | undefined {
  const { scanner, ref } = context;
  const { survey, footer, rowCount, failing } = surveyRows(text, table, maxTokens, context);
  const head = text.slice(0, table.header.end + 1);
  const around = FIRST_GAP + scanner.tokens(head + text.slice(footer));
  if (around > maxTokens) return undefined;
  const lineCount = countLineEnds(text) + 1;
  const footerLine = footer === text.length && !text.endsWith("\n") ? lineCount : countLineEnds(text, 0, footer);
  const prices = new Map<Row, number>();
  const price = (row: Row): number => {
    if (!prices.has(row)) prices.set(row, scanner.tokens(text.slice(row.start, row.end)) + 1);
    return prices.get(row)!;
  };

  let showsRows = false;
  const preview = fitted(maxTokens, (room) => {
    const shown: string[] = [];
    const lines: number[] = [];
    let nextLine = 0;
    const show = (part: string): void => {
      shown.push(part);
      for (let count = countLineEnds(part); count >= 0; count--) lines.push(++nextLine);
    };
    let explains = true;
    const skipTo = (line: number): void => {
      const caution = `; ${survey.caution("rows", rowCount)}; recall by search counts those that match`;
      shown.push(marker(omitted(nextLine, line) + (explains ? caution : ""), explains ? ref : undefined));
      lines.push(0);
      [nextLine, explains] = [line, false];
    };
    if (head) show(head.slice(0, -1));
    let previous = { index: -1, end: table.header.end };
    const kept = survey.choose(room - around, price, GAP_TOKENS) as TableRow[];
    for (const row of kept) {
      const follows = row.index === previous.index + 1 || row.start - previous.end < LEAST_GAP;
      if (!follows) skipTo(row.line);
      show(text.slice(follows ? previous.end + 1 : row.start, row.end));
      previous = row;
    }
    if (previous.index < survey.count - 1) skipTo(footerLine);
    if (footerLine < lineCount) show(text.slice(footer));
    showsRows = kept.length > 0;
    const joined = shown.join("\n");
    const pinned = lines.filter((line) => failing.has(line));
    return { text: joined, tokens: scanner.tokens(joined), lines, pinned, whole: explains };
  });
  return showsRows ? preview : undefined;
}
