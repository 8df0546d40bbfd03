import { encode } from "gpt-tokenizer";
import { expect, test } from "vitest";
import { compact, estimateTokens, RECALL_PENDING, recallTool } from "../../src/index.js";
import { answering, paragraph } from "../kinds/answer.js";
import { times } from "../support/random.js";
import { passingLog } from "../support/texts.js";

const TIGHT = { capTokens: 300, maxFileTokens: 300 };
const asking = (text: string, call = ["export", {}]) => answering("Hi.", call, text, TIGHT).recalled;
/** The cells that are given, again and again, beside an id. */
const column = (...cells: string[]) =>
  asking(`id\tx\n${times(60 * cells.length, (at) => `${at}\t${cells[at % cells.length]}`).join("\n")}`);
const matches = (answer: string) => Number(/^\[pinfold: (\d+) of \d+ rows/.exec(answer)?.[1]);

const boats = times(300, (id) => ({ id, port: ["Oslo", "Kiel", "Riga"][id % 3], fee: id + 0.1 }));
const CSV = `id,port,fee\n${boats.map(Object.values).join("\n")}\n`;
const markdown = (rows) =>
  `| id | port | fee |\n|---|---|---|\n${rows.map((row) => `| ${Object.values(row).join(" | ")} |`).join("\n")}`;
const html = (rows: string) =>
  `<!doctype html><html><body><h1>Port</h1><p>${paragraph(1, 40)}</p><h2>Fees</h2><table><tr><th>id<th>port<th>fee${rows}</table></body></html>`;
const OSLO = "Oslo: rows 100; fee: count 100, sum 14860.0, mean 148.6, least 0.1, greatest 297.1";

test.each([
  ["CSV with a total", `${CSV}Total,,44880.0\n`],
  ["a document", `# Port\n\n${times(12, paragraph).join("\n\n")}\n\n${markdown(boats)}\n\n${paragraph(2)}`],
  ["HTML", html(boats.map((boat) => `<tr><td>${Object.values(boat).join("<td>")}`).join(""))],
  ["an envelope", JSON.stringify({ content: [{ type: "text", text: CSV }] })],
  [
    "an envelope with a copy",
    JSON.stringify({ content: [{ type: "text", text: JSON.stringify(boats) }], structuredContent: { boats } }),
  ],
  ["records by their ids", JSON.stringify(Object.fromEntries(boats.map((boat) => [`b${boat.id}`, boat])))],
  ["a block for each record", boats.map((boat) => ({ type: "text", text: JSON.stringify(boat, null, 2) }))],
  [
    "a numbered read",
    CSV.trim()
      .split("\n")
      .map((line, at) => `${at + 1}\t${line}`)
      .join("\n"),
    ["Read", { file_path: "fees.csv" }],
  ],
])("%s is queried", (_, text, call) => {
  expect(asking(text, call)({ groupBy: "port", stats: "fee" }).split("\n").at(-1)).toBe(OSLO);
});

test.each([
  { where: [{ column: "fee", op: ">", value: "296" }], sort: "fee desc", limit: "2" },
  { where: { column: "FEE", op: "gt", value: 296 }, sort: "-fee", limit: 2 },
  { where: '[{"field":"#3","operator":">=","value":296.1}]', order_by: { column: "fee", order: "DESC" }, limit: 2 },
  { where: "fee > 296 and id != '7'", sort: "fee:desc, id", limit: 2, columns: ["*"] },
  {
    where: [{ column: "id", op: "in", value: [296, 297, 298, 299] }],
    sort: ["id desc"],
    limit: 2,
    groupBy: "",
    stats: null,
    lines: [0, 0],
  },
])("a query is taken as %j", (query) => {
  expect(asking(CSV)(query)).toBe(
    "[pinfold: 4 of 300 rows match; limit shows the first 2]\nid,port,fee\n299,Riga,299.1\n298,Kiel,298.1",
  );
});

test.each([
  [{ sort: "price" }, 'no column is called "price"; the columns are id, port, fee'],
  [{ where: [{ column: "fee", op: "like", value: "1%" }] }, "op is =, !=, <, <=, >, >= or contains"],
  [{ where: "fee > 1 or fee < 0" }, "must all hold"],
  [{ where: "port = Oslo or Kiel" }, "must all hold"],
  [{ where: "fee > many" }, "fee holds numbers such as"],
  [{ where: "port > 5" }, "port holds text such as Oslo"],
  [{ where: [{ column: "id", op: "=", value: 2 ** 60 }] }, "give it in quotes"],
  [{ where: "port = Bergen" }, "0 of 300 rows match; port: Bergen is in no cell"],
  [{ groupBy: "port", sort: "sum" }, "sort groups by"],
  [{ groupBy: "month(port)" }, "port holds no ISO dates"],
  [{ limit: -1 }, "limit takes a number"],
  [{ stats: "fee", lines: [1, 9] }, "without lines"],
  [{ sort: "port", limit: 3 }, "the next ties with the last"],
])("%j is told: %s", (query, advice) => expect(asking(CSV)(query)).toContain(advice));

test.each([
  [["0.1", "0.2"], "sum 18.0, mean 0.15"],
  [
    ["9007199254740993", "9007199254740992"],
    "sum 1080863910568919100, mean 9007199254740992.5, least 9007199254740992, greatest 9007199254740993",
  ],
  [["1.5e3", "2e-2"], "sum 90001.20"],
  [["4", "", "N/A", "8"], "count 120, sum 720, mean 6, least 4, greatest 8, empty 120"],
  [["4", "5", "6", "about 7"], "x: 60 could not be read as numbers, such as about 7]\nx: count 180, sum 900"],
  [["1.234", "987"], '"." read as thousands]\nx: count 120, sum 133260'],
  [["1,234", "2,5"], "sum 224.040"],
  [["1,234", "2,500"], '"," read as thousands]\nx: count 120, sum 224040'],
  [["12%", "0", "3%"], "sum 900, mean 5, least 0, greatest 12, unit %"],
  [["20M", "31G"], "units differ (M, G); choose one with contains]\nx: count 120, unit mixed"],
  [["2024-05-01T10:00+05:00", "2024-05-01T06:00Z"], "least 2024-05-01T10:00+05:00, greatest 2024-05-01T06:00Z"],
])("cells like %j have %s", (cells, figures) => expect(column(...cells)({ stats: "x" })).toContain(figures));

test("a day is all of that day, and an order that is not known is not given", () => {
  const ask = column("2024-04-30 23:59:59", "2024-05-01T10:00:00Z", "2024-05-02", "");
  const counts = [
    "x = 2024-05-01",
    "x <= 2024-05-01",
    "x > 2024-05-01",
    "x >= 2024-05",
    "x < 2024-05-01T12:00+03:00",
    "x = null",
  ];
  expect(counts.map((where) => matches(ask({ where })))).toEqual([60, 120, 60, 120, 60, 60]);
  expect(ask({ groupBy: "month(x)" })).toContain('"2024-04": rows 60\n"2024-05": rows 120\nempty: rows 60');
  expect(column("03/04/2024", "01/05/2024")({ sort: "x" })).toContain("its order is not known");
});

test.each([
  [["3.1", "3.10", "3.9", "3.12"], "x = 3.10", 60, 'is not taken for "3.1"'],
  [["3.1", "3.10", "3.9", "3.12"], "x < 3.10", 120, "read as versions"],
  [["3.9", "3.10"], "x = 3.1", 0, 'is not taken for "3.10"'],
  [["3.9", "3.10.2", "3.11.0"], "x >= 3.10", 120, "read as versions"],
  [["3.9", "3.11"], "x > 3.8", 60, "read as decimals, not versions"],
  [["3.10", "3.11"], "x > 3.9", 0, "read as decimals, not versions"],
  [["0.5", "0.10", "0.25"], "x > 0.2", 120, "read as decimals, not versions"],
  [["v1.9", "v1.10"], "x > 1.9", 60, "read as versions"],
  [["007", "7", "0007"], "x != 007", 120, "read as codes"],
  [["02134", "94110"], "x = 2134", 60, '"2134" is taken for "02134"'],
  [["12.50", "9.99"], "x = 12.5", 60, '"12.5" is taken for "12.50"'],
  [["1,234.50", "1234.5", "3"], "x = 1234.5", 120, 'is taken for "1,234.50"'],
  [["0", "0.00", "4.10"], "x = 0", 120, 'is taken for "0.00"'],
  [["10.0.1.11", "10.0.1.12"], "x = 10.0.11.1", 0, "in no cell"],
])("among %j, %s holds in %i rows, and the answer says: %s", (cells, where, count, note) => {
  const [head] = column(...cells)({ where }).split("\n");
  expect([matches(head), head]).toEqual([count, expect.stringContaining(note)]);
});

test("versions have a greatest and no sum, also where groups are sorted by it", () => {
  const ask = asking(
    JSON.stringify(times(200, (at) => ({ os: at % 2 ? "a" : "b", python: ["3.1", "3.10", "3.9", "3.12"][at % 4] }))),
  );
  expect(ask({ groupBy: "os", stats: "python", sort: "greatest desc" }).split("\n").slice(1)).toEqual([
    'a: rows 100; python: count 100, least 3.10, greatest 3.12, 50 "3.10", 50 "3.12"',
    'b: rows 100; python: count 100, least 3.1, greatest 3.9, 50 "3.1", 50 "3.9"',
  ]);
});

test.each([
  ["money", `id,price\n${times(200, (at) => `${at},${["12.5", "12.50"][at % 2]}`).join("\n")}`],
  ["JSON's numbers", `[${times(200, (at) => `{"id":${at},"x":${["12.5", "12.50"][at % 2]}}`)}]`],
])("two spellings of %s are one value and one group", (_, text) => {
  expect(matches(asking(text)({ where: "#2 = 12.5" }))).toBe(200);
  expect(asking(text)({ groupBy: "#2" })).toMatch(/such as "12.50" and "12.5"\]\n"12.5": rows 200$/);
});

test("two currencies are compared only once one is chosen", () => {
  const ask = column("$5", "€9", "$7");
  expect(ask({ sort: "x" })).toContain("x mixes units ($, €)");
  expect(ask({ where: "x > 6 and x contains $", stats: "x" })).toContain("sum 420");
});

const sales = times(300, (id) => ({ amount: id % 2 ? 100 + id : 5, unit: id % 2 ? "JPY" : "USD", crates: id }));
const salesCsv = (name: string, spell = String) =>
  `amount,${name}\n${sales.map(({ amount, unit }) => `${amount},${spell(unit)}`).join("\n")}`;

test.each([
  ["price.currency", JSON.stringify(sales.map(({ amount, unit }) => ({ price: { amount, currency: unit } })))],
  ["currency.code", JSON.stringify(sales.map(({ amount, unit }) => ({ net: { amount }, currency: { code: unit } })))],
  ["Währung", salesCsv("Währung")],
  ["weightUnit", salesCsv("weightUnit", (unit) => (unit === "USD" ? "stone" : "ounce"))],
])("numbers beside a column %s that varies get no sum unasked, and a warning if asked", (unit, text) => {
  const { view, recalled } = answering("Hi.", ["export", {}], text, { capTokens: 800, maxFileTokens: 800 });
  expect(view).toContain("amount: least 5, greatest 399");
  for (const query of [{ stats: "amount" }, { sort: "amount desc", limit: 1 }])
    expect(recalled(query)).toContain(`these rows differ in ${unit}, so`);
  expect(recalled({ stats: "amount", groupBy: unit })).toMatch(/^[^;]*\]\n.*sum 37500.*\n.*sum 750,/);
  expect(recalled({ stats: "amount", where: `${unit} contains s` })).toMatch(/match\]\n.*sum 750,/);
});

test.each([
  ["one currency", salesCsv("currency", () => "USD")],
  ["a business unit", salesCsv("Business Unit", (unit) => `Team ${unit[0]}`)],
  ["a count of units", salesCsv("units", (unit) => `${unit.charCodeAt(0)}`)],
])("numbers beside %s are added", (_, text) => {
  const { view, recalled } = answering("Hi.", ["export", {}], text, { capTokens: 800, maxFileTokens: 800 });
  expect(view).toContain("amount: sum 38250");
  expect(recalled({ stats: "amount" })).toContain("match]\namount: count 300, sum 38250");
});

test("nested keys are columns, and a name that fits two is not guessed", () => {
  const ask = asking(
    JSON.stringify(
      times(200, (id) => ({
        from: { city: "Oslo" },
        to: id % 4 ? { city: "Kiel" } : null,
        fee: id % 2 ? id : `${id}`,
      })),
    ),
  );
  expect(ask({ groupBy: "city" })).toContain("ask for #1 for from.city, #4 for to.city");
  expect(ask({ where: "to = null" })).toContain("ask for to.city");
  expect(ask({ groupBy: "to.city", stats: "sum(fee)", sort: "count" })).toContain(
    "missing: rows 50; fee: count 50, sum 4900,",
  );
});

test("section chooses among tables that have the same columns", () => {
  const ask = asking(`## May\n\n${markdown(boats)}\n\n## June\n\n${markdown(boats.slice(0, 9))}`);
  expect(ask({ stats: "fee" })).toContain('section: "1" for May, 300 rows of id, port, fee; "2" for June, 9 rows');
  for (const section of ["2", "june"]) expect(ask({ stats: "fee", section })).toContain("9 of 9 rows of June match");
});

test("a doubtful table gives its rows, and no figure", () => {
  const ask = asking(CSV.replace("\n150,", "\n… 900 lines truncated …\n150,"));
  expect(ask({ stats: "fee" })).toMatch(
    /^\[pinfold: no figure is given, since it is not sure which lines are rows \(.*\]$/,
  );
  expect(ask({ where: "id = 7" })).toMatch(/^\[pinfold: rows are not counted, [^\d]*\]\nid,port,fee\n7,Kiel,7.1$/);
});

test("a row without its number does not stop a sum, though it may be a note", () => {
  const csv = (rest) => times(200, (at) => `n${at},${rest(at)}`).join("\n");
  const sparse = asking(`name,fee\n${csv((at) => (at % 50 === 20 ? "" : 2))}`);
  expect(sparse({ stats: "fee" })).toMatch(
    /^\[pinfold: rows are not counted, [^\d]*\]\nfee: count 196, sum 392, mean 2, least 2, greatest 2$/,
  );
  expect(sparse({ groupBy: "fee" })).toContain("no figure is given");
  expect(asking(`name,fee\n${csv((at) => (at === 20 ? "" : 2))}\nSubtotal,7\nn,2`)({ stats: "fee" })).toContain(
    "no figure",
  );
  const worded = asking(`name,port,fee\n${csv((at) => `Oslo,${at === 90 ? "pending" : 2}`)}`);
  expect(worded({ stats: "fee" })).toContain("200 of 200 rows match; fee: 1 could not be read");
});

test("a number that spans cells is not added up, though a label may span them", () => {
  const rows = (first: string, second: string) =>
    html(times(80, (id) => `<tr><td>${id}${first}<tr><td>${id}${second}`).join(""));
  expect(asking(rows("<td rowspan=2>Oslo<td>5", "<td>5"))({ groupBy: "port", stats: "fee" })).toContain("sum 800");
  expect(asking(rows("<td>Oslo<td rowspan=2>5", "<td>Kiel"))({ stats: "fee" })).toMatch(
    /so there is no sum\]\nfee: count 160, least 5/,
  );
  expect(asking(rows("<td colspan=2>5", "<td>1<td>2"))({ stats: "port" })).toContain("so there is no sum");
});

test("what is no table says so, and a mere limit does not stop a search", () => {
  const ask = asking(passingLog(400), ["bash", { command: "npm test" }]);
  expect(ask({ sort: "time" })).toContain("no table");
  expect(ask({ lines: [1, 1], limit: 5 })).toBe(
    `[pinfold: limit ignored: it counts the rows of a table]\n${passingLog(400).split("\n")[0]}`,
  );
});

test.each([
  [
    'where: [{ column: "fee", op: "<", value: 3.5, }, { "column": key, op: "=", value: \'Oslo\' }], columns: ["id", "fee",], limit: 1',
    "2 of 300 rows match; limit shows the first 1]\nid | fee\n0 | 0.1",
  ],
  ['groupBy: key, stats: "fee",', OSLO],
  ["lines: [2, 2]", "0,Oslo,0.1"],
  ["where, limit: 3", "where takes conditions"],
])("a script's recall in flight is read: %s", (fields, answer) => {
  const input = [
    { role: "user", content: "Hi." },
    { type: "function_call", call_id: "c1", name: "export", arguments: "{}" },
    { type: "function_call_output", call_id: "c1", output: CSV },
  ];
  const { ref } = compact({ input }, TIGHT).report.changes[0];
  const script = `const key = "port"; text(await tools.mcp__pinfold__pinfold_recall({ ref: "${ref}", ${fields} }));`;
  input.push(
    { type: "custom_tool_call", call_id: "c2", name: "exec", input: script },
    { type: "custom_tool_call_output", call_id: "c2", output: RECALL_PENDING },
  );
  expect(compact({ input }, TIGHT).body.input.at(-1).output).toContain(answer);
});

test("the tool's definition is short, and uses only what every provider's schemas have", () => {
  const tool = recallTool("openai-chat");
  expect(Math.max(encode(JSON.stringify(tool)).length, estimateTokens(JSON.stringify(tool)))).toBeLessThan(450);
  const check = ({ type, description: _, properties, items, enum: words, required, additionalProperties, ...rest }) => {
    expect([rest, /^(?:object|array|string|integer)$/.test(type)]).toEqual([{}, true]);
    if (words) expect(type).toBe("string");
    if (type === "array") check(items);
    if (type !== "object") return;
    expect(additionalProperties).toBe(false);
    expect(Object.keys(properties)).toEqual(expect.arrayContaining(required ?? []));
    Object.values(properties).forEach(check);
  };
  check(tool.function.parameters);
});
