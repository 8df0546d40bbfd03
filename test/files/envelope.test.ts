import { expect, test } from "vitest";
import { checkEdits } from "../../src/index.js";

const CART = "class Cart:\n    def add(self):\n        pass\n    def total(self):\n        pass\n";
const files = [{ path: "cart.py", text: CART }];
const check = (...lines: string[]) =>
  checkEdits({ files, edits: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") }).edits.map(
    ({ problem, lines }) => problem ?? lines[0],
  );
const UPDATE = "*** Update File: cart.py";
const PASS = ["-        pass", "+        return"];

test.each([
  ["the first place counts", [UPDATE, ...PASS], [3]],
  ["a hunk follows the one before", [UPDATE, "@@", "-        pass", "+        pass", "@@", ...PASS], [3, 5]],
  ["@@ names the lines above a hunk", [UPDATE, "@@ class Cart:", "@@ def total(self):", ...PASS], [5]],
  ["a hunk may be at the file's end", [UPDATE, "@@", ...PASS, "*** End of File"], [5]],
  ["a hunk that quotes nothing is added at the end", [UPDATE, "@@", "+x = 1"], [6]],
  ["@@ must name a whole line", [UPDATE, "@@ def total", ...PASS], ["missing"]],
  [
    "hunks must be in order",
    [UPDATE, "@@ def total(self):", ...PASS, "@@", "-class Cart:", "+class A:"],
    [5, "missing"],
  ],
  ["indentation counts", [UPDATE, "@@", "-  def add(self):", "+x"], ["whitespace"]],
  ["a line needs its leading space", [UPDATE, "@@", " class Cart:", "def add(self):", ...PASS], ["malformed"]],
  ["a file that is added can be changed", ["*** Add File: a.py", "+a", "*** Update File: a.py", "-a", "+b"], [1, 1]],
  ["a file that is there cannot be added", ["*** Add File: cart.py", "+a"], ["exists"]],
  ["a file that is deleted is gone", ["*** Delete File: cart.py", "*** Delete File: cart.py"], [1, "no-file"]],
  [
    "a file that is moved has its new name",
    [UPDATE, "*** Move to: b.py", ...PASS, "*** Update File: b.py", ...PASS, UPDATE, ...PASS],
    [3, 5, "no-file"],
  ],
])("in a patch envelope, %s", (_, lines, expected) => {
  expect(check(...lines)).toEqual(expected);
});
