import { expect, test } from "vitest";
import { estimateTokens } from "../../../src/index.js";
import { tableFormat } from "../../../src/kinds/table/recognise.js";
import { checkText } from "../../promises/faithful.js";
import { times } from "../../support/random.js";
import { passingLog } from "../../support/texts.js";
import { answering, paragraph, word } from "../answer.js";

const QUERY = ["query", { sql: "select * from boats" }] as const;
const NAMES = ["id", "owner", "state", "fee"];
const cells = (at) => [
  `${at}`,
  at === 1500 ? "Ines Okafor" : `${word(at)}${at % 89}`,
  at === 700 ? "sunk" : at % 4 ? "moored" : "away",
  at === 1100 ? "" : at === 2100 ? "880000" : `${100 + (at % 70)}`,
];
const padded = (row) => row.map((cell) => cell.padEnd(14));
const DIALECTS = {
  CSV: (row) => row.join(","),
  TSV: (row) => row.join("\t"),
  psql: (row) => padded(row).join("| "),
  Markdown: (row) => `| ${padded(row).join("| ")}|`,
  NDJSON: (row) => JSON.stringify(Object.fromEntries(row.map((cell, at) => [NAMES[at], Number(cell) || cell]))),
};
const tableOf = (name, count, end = "\n") => {
  const write = DIALECTS[name];
  const rule = write(NAMES.map(() => "-".repeat(14))).replaceAll("| ", "|-");
  const head = name === "NDJSON" ? [] : [write(NAMES), ...(/psql|Markdown/.test(name) ? [rule] : [])];
  return [...head, ...times(count, (at) => write(cells(at))), `(${count} rows)`].join(end);
};

test.each(
  Object.keys(DIALECTS).flatMap((name) => [
    [name, "\n"],
    [name, "\r\n"],
  ]),
)("long %s, with %j, keeps its ends, its true counts, the row asked about and the odd ones", (name, end) => {
  const { view, kind, recalled } = answering("What does Ines Okafor pay?", QUERY, tableOf(name, 3000, end));
  expect(kind).toBe("table");
  for (const part of ["owner", "Ines Okafor", "sunk", "880000", "1100", "2999", "(3000 rows)"])
    expect(view).toContain(part);
  expect(view).toMatch(
    /of all 3000 rows \(.*state: 2250 moored, 749 away, 1 sunk; fee: sum \d+, .* greatest 880000, empty 1\)/,
  );
  const shown = view.match(/moored"?[,\t ]|away"?[,\t ]|sunk"?[,\t ]/g).length - 2;
  expect(view.match(/\[pinfold.*/g)).toEqual([
    expect.stringContaining(`the ${shown} shown are not a fair sample; recall computes`),
  ]);
  expect(estimateTokens(view)).toBeLessThan(700);
  checkText(tableOf(name, 3000, end), view, { packings: ["table"], above: 0 });
  expect(recalled({ search: "away" })).toMatch(/^\[pinfold: 749 of 3000 rows match\]/);
});

test("a row with line ends in its quotes is one row, and the marker's lines make the table whole again", () => {
  const csv = `id,note\n${times(2000, (at) => `${at},"${word(at)}, said\n""${at}"""`).join("\n")}\n`;
  const { view, recalled } = answering("And 1234?", QUERY, csv);
  expect(view).toContain("of all 2000 rows");
  expect(view).toContain(`1234,"${word(1234)}, said\n""1234"""`);
  const [label, lines, count] = /^\[pinfold: output lines (\d+-\d+) omitted but for the next (\d+).*\n/m.exec(view);
  const [before, after] = view.split(label);
  const rest = after.split("\n").slice(Number(count)).join("\n");
  expect(`${before}${recalled({ lines, maxTokens: Number.POSITIVE_INFINITY })}\n${rest}`).toBe(csv);
});

test("a command's columns keep the rows that differ, whatever their words, and a line that is no row", () => {
  const row = (at) =>
    at === 400
      ? "Verbindung verloren"
      : `${`${word(at)}-${at}`.padEnd(20)}${at === 800 ? "wartet" : "bereit"}    ${at % 9}d`;
  const { view } = answering(
    "All well?",
    ["bash", { command: "fleet ls" }],
    `NAME                ZUSTAND   ALTER\n${times(2000, row).join("\n")}`,
  );
  for (const at of [400, 800]) expect(view).toContain(row(at));
  // That line may be a row that lacks its cells.
  expect(view).not.toMatch(/\d rows/);
});

test("a table under the limit loses nothing where it is Markdown, CSV or a file", () => {
  expect(answering("Hi.", QUERY, tableOf("Markdown", 20)).view).toBe(tableOf("Markdown", 20));
  expect(answering("Hi.", QUERY, tableOf("CSV", 200)).view).toBe(tableOf("CSV", 200));
  expect(answering("Hi.", ["read_file", { path: "fees.md" }], tableOf("Markdown", 20)).view).toBe(
    tableOf("Markdown", 20),
  );
  expect(answering("Hi.", QUERY, tableOf("Markdown", 20), { pack: false }).view).toBe(tableOf("Markdown", 20));
});

test.each([
  ["a log", passingLog(60)],
  ["a log in columns", times(60, (at) => `INFO  server  started ${word(at)}`).join("\n")],
  ["go test", times(60, (at) => `ok  \tshop/${word(at)}\t(cached)`).join("\n")],
  ["prose under a title", `THE HARBOUR RULES\n${times(60, paragraph).join("\n")}`],
  ["prose", times(60, paragraph).join("\n")],
  ["code", times(60, (at) => `  register(${word(at)}, options);`).join("\n")],
])("%s is no table", (_, text) => expect(tableFormat(text)).toBeUndefined());

test("every row asked about is shown before more of the first", () => {
  const csv = `id,owner\n${times(2000, (at) => `${at},${at % 13 ? word(at) : "Okafor"}`).join("\n")}`;
  expect(answering("What does Okafor own?", QUERY, csv).view.match(/Okafor/g)).toHaveLength(154);
});

test.each(["Which rows have qty over 40?", "Rows with qty >= 40, please.", "Is qty between 38 and 40 in any?"])(
  "a bound picks no row, and an id beside it does: %s",
  (question) => {
    const rows = times(4000, (at) => ({ id: 1000 + at, qty: at % 47, port: word(at) }));
    for (const text of [`id,qty,port\n${rows.map(Object.values).join("\n")}`, JSON.stringify(rows)]) {
      const { view } = answering(`${question} And 2345?`, QUERY, text);
      expect(view).toBe(answering("And 2345?", QUERY, text).view);
      expect(view).toContain("2345,");
    }
  },
);

test("a word that hundreds of rows hold brings a few of them, and the number in the top 5 none", () => {
  const csv = `id,qty,port\n${times(4000, (at) => `${1000 + at},${1 + (at % 9)},${word(at)}`).join("\n")}`;
  // Five examples, and one of the last rows.
  expect(answering("Any in glacier?", QUERY, csv).view.match(/,glacier/g)).toHaveLength(6);
  expect(answering("The top 5?", QUERY, csv).view).not.toContain(",5,");
});

test.each([
  ["#%", "100%"],
  ["#ms", "9800ms"],
  ["#M", "31G"],
  ["$#.00", "$91,000.00"],
])("among amounts like %s, %s is odd", (usual, odd) => {
  const rows = times(3000, (at) => `disk${at}\t${at === 1700 ? odd : usual.replace("#", `${20 + (at % 30)}`)}`);
  expect(answering("All well?", QUERY, `name\tamount\n${rows.join("\n")}`).view).toContain(rows[1700]);
});

test("a search finds what the packed view shows", () => {
  expect(answering("Hi.", QUERY, tableOf("Markdown", 900)).recalled({ search: "| 700 | " })).toContain("sunk");
  const escaped = tableOf("NDJSON", 3000).replace("Ines", "In\\u00e8s");
  expect(answering("Hi.", QUERY, escaped).recalled({ search: "Inès" })).toContain("1 of 3000 rows");
});
