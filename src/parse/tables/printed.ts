// The rows of printed tables. A line is a row, a line that surely is none, or a reason for doubt.
import { isRule } from "../rule.js";
import { lineAt, type PrintedRow, WORDS } from "./dialects.js";
import { doubtOfRow, filled, hasGroups } from "./doubts.js";
import { type Header, headerAt, isFigure } from "./header.js";
import { MAY_BE_NOTE, rowsAt, type Table } from "./table.js";
import { hasTotalLabel, sumsUp } from "./totals.js";

/** As databases and pandas say it under a table: `(20 rows)`, `20 rows in set`, `[20 rows x 4 columns]`. */
const STATED_COUNT = /^\W*(\d+) rows?\b/;

/** The words of this many rows show what a row looks like. */
const KNOWN_ROWS = 50;

/** Any other doubt goes before that of a note. */
const graver = (a: string | undefined, b: string | undefined): string | undefined =>
  a && a !== MAY_BE_NOTE ? a : (b ?? a);

function readRow(text: string, start: number, header: Header): PrintedRow {
  const row = header.dialect.read(text, start, header);
  while (row.cells.length > header.width && row.cells.at(-1) === "") row.cells.pop();
  return row;
}

/** A header stands under a title or a rule. Under a full row, it may be a row itself. */
function hasRowAbove(text: string, header: Header): boolean {
  if (header.start < 2) return false;
  const above = text.lastIndexOf("\n", header.start - 2) + 1;
  const { cells } = readRow(text, above, header);
  return cells.length === header.width && 2 * filled(cells) > header.width && !isRule(lineAt(text, above));
}

interface Body {
  readonly bounds: number[];
  readonly doubt: string | undefined;
  /** The columns from this one on are not sure. */
  readonly sureColumns: number;
  /** The count of rows that the footer gives. */
  readonly stated: number | undefined;
  /** Some row goes on in another line, so its span holds only a part of it. */
  readonly hasBroken: boolean;
  readonly next: Header | undefined;
}

/** Reads to the next header, or to the text's end. */
function readBody(text: string, header: Header): Body {
  const { dialect, width, rule, figures } = header;
  const isDelimited = dialect.format === "delimited";
  const knowsRows = rule !== "" || figures.length > 0;
  const bounds: number[] = [];
  let doubt = hasRowAbove(text, header) ? "a row stands above the header" : undefined;
  let sureColumns = dialect === WORDS ? 0 : width;
  let [stated, next]: [number?, Header?] = [];
  let lastWidth = width;
  const hasBeenEmpty = new Array<boolean>(width).fill(false);
  let [hasNewGap, hasNote, hasBroken] = [false, false, false];
  const known: string[][] = [];
  // What has stood since the last row.
  let [blanks, rules, notes] = [0, 0, 0];
  for (let start = header.body, end = 0; start < text.length; start = end + 1) {
    const row = readRow(text, start, header);
    const { cells } = row;
    end = row.end;
    const isData = cells.length > 1 && figures.some((at) => isFigure(cells[at] ?? ""));
    const isApart = blanks + notes > 0 || rules > 1;
    const another = isApart && knowsRows && (rule || !isData) ? headerAt(text, start, 1) : undefined;
    // One program underlines all of its headers, or none.
    if (another && (another.rule || !rule)) {
      next = another;
      break;
    }
    const line = isData ? "" : lineAt(text, start);
    const count = cells.length < width || !isData ? STATED_COUNT.exec(line) : null;
    if (count) stated ??= Number(count[1]);
    if (!cells.some((cell) => cell.trim()) && (isDelimited || cells.length < 2)) blanks++;
    else if (isRule(line)) rules++;
    else if (count || cells.length < 2 || (cells.length !== width && !isData && knowsRows)) {
      if (!count && !isApart && rules === 0) {
        // Right under a row, it may be the rest of that row's last cell, or a row that was cut short.
        if (cells.length > 1 || row.isBroken || lastWidth < width) doubt ??= "a line has another number of cells";
        if (isDelimited && line !== "```") sureColumns = Math.min(sureColumns, width - 1);
      }
      if (cells.length > 1 && (isApart || rules > 0) && rule) doubt ??= "rows stand outside the table";
      notes++;
    } else {
      if (notes + rules > 0 || (blanks > 0 && !isDelimited)) doubt ??= "other lines stand among the rows";
      // A line end in a cell that is not quoted makes two short rows of one.
      if (row.isBroken || (lastWidth < width && lastWidth + cells.length === width + 1)) doubt ??= "a row is broken";
      hasBroken ||= row.isBroken === true;
      if (isData && known.length < KNOWN_ROWS) known.push(cells);
      const isLikeRows = !isData && known.some((above) => cells.some((cell, at) => cell && cell === above[at]));
      const own = doubtOfRow(header, cells, isData, isLikeRows);
      if (own === MAY_BE_NOTE) hasNote = true;
      else doubt ??= own;
      if (row.isBroken || cells.length > width || (cells.length < width && !isDelimited)) sureColumns = 0;
      hasNewGap = false;
      for (let at = 0; at < width; at++) if (!cells[at] && !hasBeenEmpty[at]) hasNewGap = hasBeenEmpty[at] = true;
      bounds.push(start, end);
      [lastWidth, blanks, rules, notes] = [cells.length, 0, 0, 0];
    }
  }
  if (hasNewGap && bounds.length > 2) doubt ??= "only the last row lacks a cell";
  if (lastWidth < width && isDelimited) doubt ??= "the last row may be cut short";
  return { bounds, doubt: doubt ?? (hasNote ? MAY_BE_NOTE : undefined), sureColumns, stated, hasBroken, next };
}

function readTable(text: string, header: Header): [Table, Header | undefined] {
  let body = readBody(text, header);
  const { bounds, stated, next } = body;
  const cells = (index: number): string[] => {
    const own = readRow(text, bounds[2 * index]!, header).cells;
    // A row with one cell more begins with its index, as pandas prints it.
    if (own.length === header.width + 1 && header.dialect.format === "aligned") own.shift();
    while (own.length < header.width) own.push("");
    return own;
  };
  const count = bounds.length / 2;
  let { doubt } = body;
  if (stated !== undefined) {
    if (stated !== count) doubt = `it says that it has ${stated} rows`;
    else if (header.rule && !body.hasBroken) doubt = undefined;
  } else if (count > 1 && sumsUp(cells(count - 1), count - 1, cells)) {
    const last = cells(count - 1);
    if (hasTotalLabel(last) || (last[0] === "" && cells(0)[0] !== "")) {
      body = readBody(text.slice(0, bounds.at(-2)), header);
      bounds.length -= 2;
      doubt = body.doubt;
    } else doubt = graver(doubt, "a row may be a total");
  }
  if (
    (!doubt || doubt === MAY_BE_NOTE) &&
    !header.rule &&
    header.figures.length === 0 &&
    !hasGroups(header, bounds.length / 2, cells)
  ) {
    doubt = "the first line may be no header";
  }
  const columns = header.names.map((name, at) => {
    const isOwn = at < body.sureColumns;
    return { name, isOwn, isSure: isOwn && header.names.indexOf(name) === header.names.lastIndexOf(name) };
  });
  return [{ ...rowsAt(text, bounds), format: header.dialect.format, name: "", header, columns, doubt, cells }, next];
}

/** The table under `first`, and those that follow it. */
export function printedTables(text: string, first: Header): Table[] {
  const tables: Table[] = [];
  for (let header: Header | undefined = first; header; ) {
    const [table, next]: [Table, Header | undefined] = readTable(text, header);
    if (table.count > 0) tables.push(table);
    header = next;
  }
  // Unless a rule shows where a table begins, a doubtful one may be the rest of its neighbour.
  const doubt = first.rule ? undefined : tables.map(({ doubt }) => doubt).reduce(graver, undefined);
  if (tables.length < 2 || !doubt) return tables;
  return tables.map((table) => ({ ...table, doubt: doubt === MAY_BE_NOTE ? "a table may go on in the next" : doubt }));
}
