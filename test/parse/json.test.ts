import { expect, test } from "vitest";
import { JsonText } from "../../src/parse/json.js";
import { times } from "../support/random.js";

const SAMPLE = '{"a": [1, -2.5, 3e-7, "x\\"]\\\\", [], {}], "b" : {"c":{"d":[null, NaN]}},\n"e":[true, false ]}';

test("JSON that ends anywhere is known to be cut short", () => {
  for (let end = 1; end <= SAMPLE.length; end++) {
    expect(new JsonText(SAMPLE.slice(0, end)).main()).toEqual({ start: 0, end, isCutShort: end < SAMPLE.length });
  }
});

test.each(["[1, ]", "[1,\n]", '{"a":1, }', "[1 2]", '{"a"}', "[[1],]", "[-]"])("%s is no JSON", (json) => {
  expect(new JsonText(json).end(0)).toBeLessThan(0);
});

test("reads a list of millions of numbers", () => {
  const json = JSON.stringify(times(200, () => times(100, () => times(100, (at) => at))));
  expect(new JsonText(json).end(0)).toBe(json.length);
});
