import { expect, test } from "vitest";
import { recordReader } from "../../../src/kinds/json/list.js";
import { Tally } from "../../../src/kinds/records/tally.js";
import { JsonText } from "../../../src/parse/json.js";
import { times } from "../../support/random.js";
import { word } from "../answer.js";

/** Only a long text is read by patterns. */
const PADDING = `;${" ".repeat(200_000)}`;
const SAMPLE = '{"a": [1, -2.5, 3e7, "x\\"]\\\\", [], {}], "b" : {"c":{"d":[null, NaN]}},\n"e":[true, false ]}';

test("a long text's values end where a short text's do, whichever character is missing or doubled", () => {
  for (let at = 1; at < SAMPLE.length; at++) {
    for (const json of [SAMPLE.slice(0, at) + SAMPLE.slice(at + 1), SAMPLE.slice(0, at + 1) + SAMPLE.slice(at)]) {
      const short = new JsonText(`${json}";`).end(0);
      if (~short < json.length) expect(new JsonText(`${json}"${PADDING}`).end(0), json).toBe(short);
    }
  }
});

test.each(["[1, ]", "[1,\n]", '{"a":1, }', "[1 2]", '{"a"}', "[[1],]", "[-]"])(
  "%s is no JSON in a long text",
  (json) => {
    expect(new JsonText(json + PADDING).end(0)).toBeLessThan(0);
  },
);

test("reads a list of millions of numbers", () => {
  const json = JSON.stringify(times(200, () => times(100, () => times(100, (at) => at))));
  expect(new JsonText(json).end(0)).toBe(json.length);
});

test.each([0, 2])("records are tallied alike with and without a layout, at an indent of %i", (indent) => {
  const record = (id) => ({
    id,
    "cost ($)": id === 700 ? "9000ms" : `${id % 50}ms`,
    owner: id % 7 ? { name: word(id), links: id === 650 ? {} : [{ id }] } : null,
    tags: id === 600 ? "none" : times(id % 3, word),
    ...(id === 800 && { error: "late" }),
  });
  const records = times(900, (id) => JSON.stringify(record(id), null, indent));
  const tallied = (after: string) => {
    const tally = new Tally();
    const text = records.join("\n");
    const read = recordReader(new JsonText(text + after), tally);
    let start = 0;
    for (const [index, own] of records.entries()) {
      // A new reader has learnt nothing.
      const reader = after ? read : recordReader(new JsonText(text), tally);
      expect(reader({ index, start, end: 0 }, start)).toBe(start + own.length);
      start += own.length + 1;
    }
    return [tally.odd(records.length), tally.counts(records.length)];
  };
  expect(tallied(PADDING)).toEqual(tallied(""));
});
