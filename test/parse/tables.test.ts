import { expect, test } from "vitest";
import { tablesIn } from "../../src/parse/tables/index.js";
import { someResult } from "../oracles/counts/results.js";
import { times } from "../support/random.js";

const state = (at) => (at % 3 ? "paid" : "open");
const rows = (make = (at) => `${at + 1},${state(at)},${10 + at}`) => times(20, make).join("\n");
const CSV = `id,state,fee\n${rows()}`;
const read = (text) => tablesIn([text]).map(({ count, doubt }) => doubt ?? count);

test("a table that is not in doubt has the columns and cells that were printed, in every format", () => {
  let sure = 0;
  for (let seed = 0; seed < 300; seed++) {
    const { text, data } = someResult(seed);
    for (const [at, table] of tablesIn([text]).entries()) {
      if (table.doubt) continue;
      const cells = times(table.count, (index) => table.cells(index));
      for (const [column, { name, isSure }] of table.columns.entries()) {
        if (!isSure) continue;
        const printed = data[at].rows.map((row) => row[data[at].names.indexOf(name)]);
        const texts = printed.map((value) => (value === null || value === undefined ? value : String(value)));
        expect(
          cells.map((row) => row[column]),
          `seed ${seed}, ${name}`,
        ).toEqual(texts);
        sure++;
      }
      const last = table.count - 1;
      expect(table.line(last)).toBe(table.text.slice(0, table.row(last).start).split("\n").length - 1);
    }
  }
  expect(sure).toBeGreaterThan(800);
});

test.each([
  ["a title", `Fees,Of,May\n\n${CSV}`, [20]],
  ["a total", `${CSV}\nTotal,,390`, [20]],
  ["empty rows", `${CSV}\n,,\n,,`, [20]],
  ["a line of spaces", `${CSV}\n   \n${rows()}`, [40]],
  ["a delimiter at each line's end", CSV.replace(/$/gm, ","), [20]],
  ["a second table", `${CSV}\n\nberth,size\n1,5\n2,6`, [20, 2]],
  ["no figures, but groups", `owner,state\n${rows((at) => `crew${at},${state(at)}`)}`, [20]],
  [
    "no figures and no groups",
    `owner,boat\n${rows((at) => `crew${at},hull${at}`)}`,
    ["the first line may be no header"],
  ],
  ["a subtotal", `${CSV}\nNorth total,,390\n${rows()}`, ["a row may be a total"]],
  [
    "a sum under an unknown label",
    `n,state,fee\n${rows((at) => `a${at},x,${10 + at}`)}\nSumma,x,390`,
    ["a row may be a total"],
  ],
  ["a mean", `n,state,fee\n${rows((at) => `a${at},x,${10 + at}`)}\nMittel,,19.5`, ["only the last row lacks a cell"]],
  ["a quote that is never closed", `${CSV}\n21,"paid,5\n${rows()}`, ["a row is broken"]],
  ["a last row that was cut short", `${CSV}\n21,pa\n[truncated]`, ["a line has another number of cells"]],
  ["a footer that disagrees", `${CSV}\n(500 rows)`, ["it says that it has 500 rows"]],
])("CSV with %s", (_, text, expected) => expect(read(text)).toEqual(expected));

test("finds lists by their keys, and tables in the strings of an envelope", () => {
  const answer = JSON.stringify({ data: { boats: times(3, (id) => ({ id, berth: { state: state(id) } })) }, csv: CSV });
  const python = `content=[TextContent(type='text', text='${answer.replaceAll("\\", "\\\\")}')]`;
  for (const [above, text] of [
    ["", answer],
    ["content.#1.text.", JSON.stringify({ content: [{ type: "text", text: answer }] })],
    ["#1.", python],
  ]) {
    expect(tablesIn([text]).map(({ name, columns, count }) => [name, columns.map((one) => one.name), count])).toEqual([
      [`${above}data.boats`, ["id", "berth.state"], 3],
      [`${above}csv`, ["id", "state", "fee"], 20],
    ]);
  }
});

test.each([
  ["a key twice in a record", '[{"a":"x","a":"y"},{"a":"x"}]'],
  ["a key with a dot beside a nested one", '[{"a.b":"x"},{"a":{"b":"x"}}]'],
  ["a number beside its text", '[{"a":1},{"a":"1"}]'],
])("%s makes its column unsure", (_, text) => expect(tablesIn([text])[0].columns[0].isSure).toBe(false));

test("a row of a Markdown table that stands right under another is not taken for a header", () => {
  const first = `| id | state | fee |\n|--|--|--|\n${rows((at) => `| ${at} | paid | 5 |`)}`;
  const second = `| year | berth |\n|--|--|\n${rows((at) => `| ${2000 + at} | b${at} |`)}`;
  expect(read(`${first}\n${second}`)).toEqual([expect.any(String)]);
  expect(read(`${first}\n\n${second}`)).toEqual([20, 20]);
});

test("psql's last cell keeps a plus of its own beside a cell that goes on", () => {
  const [table] = tablesIn([" id | note | mark\n----+------+------\n  1 | one +| A+\n    | two  |\n(1 row)"]);
  expect(table.cells(0)).toEqual(["1", "one\ntwo", "A+"]);
});
