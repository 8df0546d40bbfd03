// Tables as programs print them, and as people save them.
import { type Random, times } from "../../support/random.js";
import { type Data, totalOf, type Value } from "./rows.js";

/** `data` holds what the text can say: a CSV has no null, and no number that is not text. */
export interface Printed {
  text: string;
  data: Data;
}

type Printer = (data: Data, random: Random, isPlain: boolean) => Printed;

const asText = ({ names, rows }: Data, nothing: string, spell = (text: string) => text) => ({
  names,
  rows: rows.map((row) => row.map((value) => spell(String(value ?? nothing)))),
});
const hasAmounts = ({ names }: Data) => names.some((name) => name.startsWith("amount"));
const widthsOf = (rows: string[][]) =>
  rows[0].map((_, at) => Math.max(...rows.flatMap((row) => row[at].split("\n").map(({ length }) => length))));

const delimited =
  (delimiter: string): Printer =>
  (given, random, isPlain) => {
    const may = (share: number) => !isPlain && random.chance(share);
    const comma = (text: string) => (delimiter === ";" ? text.replace(/^(\d+)\.(\d\d)$/, "$1,$2") : text);
    const data = asText(given, "");
    const amount = data.names.findIndex((name) => name.startsWith("amount"));
    if (amount >= 0) for (const row of data.rows) row[amount] = comma(row[amount]);
    const quoteShare = random.pick([0, 0, 0.5, 1]);
    const [dropsLast, emptyShare] = [may(0.2), may(0.2) ? 0.05 : 0];
    const quoted = (cell: string) =>
      cell.includes(delimiter) || /^"|\n/.test(cell) || random.chance(quoteShare)
        ? `"${cell.replaceAll('"', '""')}"`
        : cell;
    const line = (row: string[]) => (dropsLast && !row.at(-1) ? row.slice(0, -1) : row).map(quoted).join(delimiter);
    const empty = delimiter.repeat(data.names.length - 1);
    const fullTitle = ["Report", "Orders", "Region", "North", "By", "Ada"].slice(0, data.names.length).join(delimiter);
    const titles = [["Orders of May"], [`Orders${empty}`, empty], [fullTitle, ""], [fullTitle]];
    // Under a title or another table, no reader could tell that a header is missing.
    const lacksHeader = may(0.03) && data.names.includes("tier1");
    const lines = [
      ...(lacksHeader ? [] : [...(may(0.3) ? random.pick(titles) : []), line(data.names)]),
      ...data.rows.flatMap((row) => (random.chance(emptyShare) ? [random.pick(["", empty]), line(row)] : [line(row)])),
      ...(may(0.2) && hasAmounts(given)
        ? [line(totalOf(given, random.pick(["Total", "Yhteensä", ""])).map(comma))]
        : []),
      ...(may(0.2) ? times(random.int(1, 5), () => empty) : []),
      ...(may(0.1) ? [random.pick([`Source: the ledger${empty}`, "Exported by Ada, in May", "Done."])] : []),
    ];
    return { text: lines.join("\n"), data };
  };

const psql: Printer = (given, random) => {
  const data = asText(given, "");
  const widths = widthsOf([data.names, ...data.rows]);
  const lines = (row: string[]) => {
    const parts = row.map((cell) => cell.split("\n"));
    return times(Math.max(...parts.map(({ length }) => length)), (at) => {
      const cells = parts.map((own, column) => {
        const part = own[at] ?? "";
        const padded = /^[\d.]+$/.test(part) ? part.padStart(widths[column]) : part.padEnd(widths[column]);
        return ` ${padded}${at + 1 < own.length ? "+" : " "}`;
      });
      return cells.join("|").trimEnd();
    });
  };
  const rule = widths.map((width) => "-".repeat(width + 2)).join("+");
  const footer = random.chance(0.8) ? [`(${data.rows.length} rows)`] : [];
  return { text: [...lines(data.names), rule, ...data.rows.flatMap(lines), ...footer].join("\n"), data };
};

const mysql: Printer = (given, random) => {
  const data = asText(given, "NULL", (text) => text.trim());
  const widths = widthsOf([data.names, ...data.rows]);
  const line = (row: string[]) => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(" | ")} |`;
  const rule = `+${widths.map((width) => "-".repeat(width + 2)).join("+")}+`;
  const footer = random.chance(0.5) ? [`${data.rows.length} rows in set (0.01 sec)`] : [];
  return { text: [rule, line(data.names), rule, ...data.rows.map(line), rule, ...footer].join("\n"), data };
};

const markdown: Printer = (given, random, isPlain) => {
  const data = asText(given, "", (text) => text.trim().replaceAll("\n", "<br>"));
  const line = (row: string[]) => `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  const total = !isPlain && random.chance(0.2) && hasAmounts(given) ? [totalOf(given, "**Total**")] : [];
  const rule = `|${data.names.map(() => random.pick(["---", ":--", " --: "])).join("|")}|`;
  const title = random.chance(0.3) ? ["## Orders", ""] : [];
  return { text: [...title, line(data.names), rule, ...[...data.rows, ...total].map(line)].join("\n"), data };
};

/** sqlite3's default mode, which quotes nothing. */
const sqlite: Printer = (given) => {
  const data = asText(given, "");
  return { text: [data.names, ...data.rows].map((row) => row.join("|")).join("\n"), data };
};

/** As kubectl prints, and with a rule as sqlite3's column mode does. */
const aligned: Printer = (given, random) => {
  const data = asText(given, "", (text) => text.trim().replaceAll("\n", " "));
  const widths = widthsOf([data.names, ...data.rows]);
  const rule = random.chance(0.5) ? [widths.map((width) => "-".repeat(width))] : [];
  const line = (row: string[]) => row.map((cell, at) => cell.padEnd(widths[at])).join("  ");
  return { text: [data.names, ...rule, ...data.rows].map(line).join("\n"), data };
};

function recordsOf(given: Data, random: Random, isPlain: boolean) {
  const may = (share: number) => !isPlain && random.chance(share);
  const [nests, escapes, shuffles, lacks] = [random.chance(0.3), may(0.3), may(0.2), may(0.2)];
  // Each record has one of the two keys that nearly match.
  const lacking = (row: Value[], at: number) =>
    row.map((value, column) => (lacks && given.names[column].startsWith(`tier${1 + (at % 2)}`) ? undefined : value));
  const rows = given.rows.map(lacking);
  const spell = (value: Value) => {
    const json = typeof value === "bigint" ? String(value) : JSON.stringify(value);
    const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return escapes && json[0] === '"' && random.chance(0.5) ? json.replace(/[^ -~]|p/g, escaped) : json;
  };
  const [colon, comma] = random.pick([
    [":", ","],
    [": ", ", "],
  ]);
  const isNested = (name: string) => nests && name.startsWith("tier1");
  const records = rows.map((row) => {
    const members = given.names.flatMap((name, at) => {
      const member = row[at] === undefined ? [] : [`${spell(name)}${colon}${spell(row[at])}`];
      return isNested(name) ? [`"plan"${colon}{${member}}`] : member;
    });
    return `{${(shuffles && random.chance(0.5) ? members.reverse() : members).join(comma)}}`;
  });
  return { records, data: { names: given.names.map((name) => (isNested(name) ? `plan.${name}` : name)), rows } };
}

const jsonLines: Printer = (given, random, isPlain) => {
  const { records, data } = recordsOf(given, random, isPlain);
  return { text: records.join(!isPlain && random.chance(0.1) ? "\n\n" : "\n"), data };
};

const json: Printer = (given, random, isPlain) => {
  const { records, data } = recordsOf(given, random, isPlain);
  return { text: `[${records.join(random.pick([",", ",\n", ",\n  "]))}]`, data };
};

export const PRINTERS = {
  CSV: delimited(","),
  "CSV with semicolons": delimited(";"),
  TSV: delimited("\t"),
  psql,
  mysql,
  Markdown: markdown,
  sqlite,
  aligned,
  "JSON lines": jsonLines,
  JSON: json,
};
