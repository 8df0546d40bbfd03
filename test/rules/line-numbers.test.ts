import { expect, test } from "vitest";
import { withoutLineNumber, withoutLineNumbers } from "../../src/rules/line-numbers.js";
import { seeded, times } from "../support/random.js";

test("one line loses the same number by itself as in a text", () => {
  const random = seeded(1);
  const lines = times(5000, (at) => times(at % 7, () => random.pick([..."  019→\t:|a"])).join(""));
  expect(lines.map(withoutLineNumber)).toEqual(withoutLineNumbers(lines.join("\n")).split("\n"));
});
