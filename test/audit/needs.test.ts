import { describe, expect, it } from "vitest";
import { needsOf } from "../../src/audit/needs.js";
import { withoutLineNumbers } from "../../src/rules/line-numbers.js";

const needs = (input, name = "edit") => needsOf([{ id: "c1", name, input, leaves: [] }]);

describe("the text that an edit quotes", () => {
  it("is found in a call that is written in prose", () => {
    const input = "I will fix sumTotals.\n<function=editor>\n<parameter=old_str>x = old_total</parameter>\n</function>";
    expect(needsOf([{ id: undefined, name: "action", input, leaves: [] }])).toEqual({
      quotes: ["x = old_total"],
      names: ["old_total"],
    });
  });

  it("is compared with a file without its line numbers", () => {
    expect(withoutLineNumbers("     1→a\n     2\t  b\n3: c\n00004| d")).toBe("a\n  b\nc\nd");
  });
});

it("takes identifiers and file names as names, and neither plain words nor the arguments' keys", () => {
  const { names } = needs({ file_path: "src/pricing.ts", command: "grep applyCoupon order_id something this.total" });
  expect(names).toEqual(["pricing.ts", "applyCoupon", "order_id"]);
});
