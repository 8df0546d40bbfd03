// Whether a text is mostly a table. Every result is asked this, so it reads only the first rows and a sample of lines.
import { isRule } from "../../parse/rule.js";
import { firstHeader, fits } from "../../parse/tables/header.js";
import { firstRecord } from "../../parse/tables/records.js";
import type { Format } from "../../parse/tables/table.js";
import { hasShare } from "../sample.js";

/** A shorter text has too few rows to pack or to cut. */
const LEAST_LENGTH = 300;
const LEAST_SHARE = 0.7;
/** Sampled lines are cut short, so they say nothing of rows that are longer than this. */
const LONG_ROW = 250;
const FIRST_ROWS = 12;

export function tableFormat(text: string): Format | undefined {
  if (text.length < LEAST_LENGTH) return undefined;
  if (firstRecord(text) !== undefined) return "json";
  const header = firstHeader(text);
  if (!header) return undefined;
  const { dialect, body } = header;
  for (let start = body, tried = 0; start < text.length && tried < FIRST_ROWS; tried++) {
    const { cells, end } = dialect.read(text, start, header);
    const isHard = end - start > LONG_ROW || cells.some((cell) => cell.includes("\n"));
    if (isHard && fits(header, cells)) return dialect.format;
    start = end + 1;
  }
  // A second table may have more columns.
  const isRow = (line: string): boolean => {
    const { cells } = dialect.read(line, 0, header);
    return dialect.format === "bars"
      ? cells.length > 1
      : fits(header, cells.slice(0, header.width + (dialect.format === "aligned" ? 2 : 0)));
  };
  return hasShare(text, (line) => isRow(line) || isRule(line), LEAST_SHARE) ? dialect.format : undefined;
}
