import { describe, expect, it } from "vitest";
import { needsOf } from "../../src/audit/needs.js";
import { withoutLineNumbers } from "../../src/harness/line-numbers.js";

const needs = (input, name = "edit") => needsOf([{ id: "c1", name, input, leaves: [] }]);

describe("the text that an edit quotes", () => {
  it("is the old string of each replacement, however the arguments are sent", () => {
    const input = { edits: [{ old_string: "a = 1", new_string: "a = 2" }, { oldText: "b = 1" }, { old_str: " " }] };
    expect(needs(input).quotes).toEqual(["a = 1", "b = 1"]);
    expect(needs(JSON.stringify(input)).quotes).toEqual(["a = 1", "b = 1"]);
  });

  it("is the context and the removed lines of each hunk, and nothing of a new file", () => {
    const patch = "*** Begin Patch\n*** Update File: a.py\n@@ def f\n one\n-two\n+2\n three\n@@\n-four\n";
    expect(needs(`${patch}*** Add File: b.py\n+new\n*** End Patch`).quotes).toEqual(["one\ntwo\nthree", "four"]);
    const diff = "git apply <<EOF\n--- a/x\n+++ b/x\n@@ -1,2 +1,2 @@\n one\n-two\n+2\n--- a/y\n+++ b/y\nEOF";
    expect(needs({ command: diff }, "bash").quotes).toEqual(["one\ntwo"]);
  });

  it("is the first half of a search-and-replace block", () => {
    expect(needs({ diff: "<<<<<<< SEARCH\nold\n=======\nnew\n>>>>>>> REPLACE" }).quotes).toEqual(["old"]);
  });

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
