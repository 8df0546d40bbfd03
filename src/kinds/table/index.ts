// Rows of data: CSV and TSV, the tables of SQL and Markdown, columns that a command lines up, one JSON record a line.

import { packTable } from "../../pack/table.js";
import { tablesOfLines } from "../../parse/tables/index.js";
import { mayBeFile, readsFile } from "../../rules/files.js";
import { cutDoc } from "../cut-doc.js";
import { packJson } from "../json/pack.js";
import type { ResultKind } from "../kind.js";
import { LONGEST_PACKED, type Packer, packedBy, reportsAFailure } from "../packed.js";
import { cutText } from "../page/cut.js";
import { withoutBounds } from "../records/rows.js";
import { readTables } from "./read.js";
import { tableFormat } from "./recognise.js";

const packPrinted: Packer = (text, context) => {
  const spelling = text.length > LONGEST_PACKED || mayBeFile(context.action) ? undefined : packTable(text);
  return spelling && !reportsAFailure(text, context) ? spelling : undefined;
};

const cut: ResultKind["cut"] = (text, maxTokens, context) => {
  const tables = tablesOfLines(text);
  const preview = tables[0] && cutDoc(readTables(text, tables, maxTokens, context), maxTokens, withoutBounds(context));
  // Where no row fits, they are cut as prose is.
  const showsRows = tables.some(({ line, count }) =>
    preview?.lines.some((at) => at > line(0) && at <= line(count - 1) + 1),
  );
  return showsRows ? preview : cutText(text, maxTokens, context);
};

const printed = /* @__PURE__ */ packedBy(packPrinted, cut);

export const table: ResultKind<"table"> = {
  name: "table",
  recognises: ({ action, body }) => !readsFile(action) && tableFormat(body) !== undefined,
  refine: ({ action }) => (action.verb === "run" ? { ...table, reportsFailures: true } : table),
  limit: "document",
  chanceOfRecall: 0.4,
  ...printed,
  pack: (text, context) => (text.startsWith("{") ? packJson : printed.pack!)(text, context),
  // Rows that are counted or added up must stand together.
  repeats: () => "identical",
  staysInPlay: true,
  reportsFailures: false,
};
