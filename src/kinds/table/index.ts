// Rows of data: CSV and TSV, the tables of SQL and Markdown, columns that a command lines up, one JSON record a line.
import type { Context, ResultKind } from "../kind.js";
import { ifShorter, LONGEST_PACKED, type Packed, type Packing, packData } from "../packing/data.js";
import { mayBeFile, readsFile } from "../packing/files.js";
import { cutText } from "../page/cut.js";
import { cutTable } from "./cut.js";
import { BARS, BOXED } from "./dialects.js";
import { findTable, type Table } from "./read.js";

/** In CSV a space is data, and between aligned columns any run of spaces is one token already. */
function packingOf({ dialect }: Table, { action, packing }: Context): Packing | undefined {
  if (packing === "off" || dialect?.hasQuotes || mayBeFile(action)) return undefined;
  return { levels: 0, isTable: dialect === BARS || dialect === BOXED };
}

export const table: ResultKind<"table"> = {
  name: "table",
  recognises: ({ action, body }) => !readsFile(action) && findTable(body) !== undefined,
  refine: ({ action }) => (action.verb === "run" ? { ...table, reportsFailures: true } : table),
  limit: "document",
  pack(text, context) {
    const found = text.length <= LONGEST_PACKED ? findTable(text) : undefined;
    const packing = found && packingOf(found, context);
    return packing && ifShorter(context.scanner, text, packData(text, packing));
  },
  cut(text, maxTokens, context) {
    const found = findTable(text);
    const packing = found && packingOf(found, context);
    const pack = (part: string): Packed => (packing ? packData(part, packing) : { text: part, lines: [] });
    return (found && cutTable(text, found, maxTokens, context, pack)) ?? cutText(text, maxTokens, context);
  },
  // Rows that are counted or added up must stand together.
  repeats: () => "identical",
  staysInPlay: true,
  reportsFailures: false,
};
