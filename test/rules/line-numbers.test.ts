import { expect, test } from "vitest";
import { readAction } from "../../src/rules/action.js";
import { withoutLineNumber, withoutLineNumbers } from "../../src/rules/line-numbers.js";
import { numberPrefixOf, READERS } from "../../src/rules/readers.js";
import { seeded, times } from "../support/random.js";

test("one line loses the same number by itself as in a text", () => {
  const random = seeded(1);
  const lines = times(5000, (at) => times(at % 7, () => random.pick([..."  019→\t:|a"])).join(""));
  expect(lines.map(withoutLineNumber)).toEqual(withoutLineNumbers(lines.join("\n")).split("\n"));
});

test.each(READERS)("the numbers of $source are known", ({ example: [name, input, output], prefix }) => {
  expect(numberPrefixOf(readAction({ id: "c", name, input, leaves: [] }), output)).toBe(prefix);
});
