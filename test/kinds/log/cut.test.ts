import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cap, estimateTokens } from "../../../src/index.js";
import { seeded } from "../../support/random.js";
import { lines, log, passingLog } from "../../support/texts.js";

const amid = (block) => `${passingLog(900, "a")}\n${block}\n${passingLog(900, "b")}\nDone in 41 s`;

const BLOCKS = {
  vitest: " FAIL  src/cart.test.ts > sums lines\nAssertionError: expected 90 to be 100\n ❯ src/cart.test.ts:14:20",
  pytest:
    "    def test_total():\n>       assert total(cart) == 90\nE       AssertionError: assert 100 == 90\n\ntests/test_cart.py:12: AssertionError",
  go: '--- FAIL: TestTotal (0.00s)\n    cart_test.go:19: got 100, want 90\n    cart_test.go:20: coupon "TEN" ignored',
  rustc:
    "error[E0308]: mismatched types\n  --> src/cart.rs:8:17\n   |\n 8 |     let n: u32 = price;\n   |            ---   ^^^^^ found `f64`",
  gcc: "cart.c:31:5: error: too few arguments to function 'total'\n   31 |     total();\n      |     ^~~~~",
  tsc: "src/cart.ts(4,7): error TS2322: Type 'string' is not assignable to type 'number'.",
  java: 'Exception in thread "main" java.lang.IllegalStateException: empty\n\tat shop.Cart.total(Cart.java:40)\nCaused by: java.io.IOException: closed\n\tat shop.Db.read(Db.java:7)',
  python:
    'Traceback (most recent call last):\n  File "cart.py", line 3, in <module>\n    total(None)\nTypeError: total() takes 0 arguments',
  npm: "npm ERR! code ERESOLVE\nnpm ERR! peer react@17 from chart@2",
  tap: "not ok 412 - applies the coupon\n  ---\n  operator: equal\n  actual: 100\n  ...",
};

describe("a log that is too long", () => {
  test.each(Object.entries(BLOCKS))("keeps the whole failure block of %s from its middle", (_, block) => {
    const { text, tokens } = cap(amid(block), { maxTokens: 500 });
    expect(text).toContain(block);
    expect(text).toMatch(/^PASS src\/a\/case1\.[\s\S]*\nDone in 41 s$/);
    expect(tokens).toBeLessThanOrEqual(500);
  });

  test("keeps the first cause beside the last, and one copy or two of a warning", () => {
    const warnings = lines(600, (index) => `src/f${index}.c:${index}:1: warning: unused variable 'tmp'`);
    const { text } = cap(
      `${amid("db.c:1:10: fatal error: pq.h: No such file")}\n${warnings}\n${amid("make: *** [all] Error 2")}`,
    );
    expect(text).toContain("pq.h: No such file");
    expect(text).toContain("make: *** [all] Error 2");
    expect(text.split("unused variable").length - 1).toBeLessThan(5);
  });

  test("pins neither a passing test that is named for an error nor a count of none", () => {
    const { pinned } = cap(amid("PASS shows Error: card FAILED\n ✓ reports an error: timeout\nTests: 0 failed"));
    expect(pinned).toEqual([]);
  });

  test("pins the caller's own words", () => {
    const text = amid("ledger drifted by 3");
    expect(cap(text).pinned).toEqual([]);
    expect(cap(text, { failures: ["drifted"] }).pinned).toEqual([901]);
  });

  test("loses escapes, dead frames and a CI's timestamps, and nothing else of a line", () => {
    const line = "2025-03-01T10:00:00.1234567Z 10%\r50%\r\x1b[31mERROR\x1b[0m disk  full at 10:00:01\r";
    expect(cap(amid(line)).text).toContain("\nERROR disk  full at 10:00:01\n");
  });

  test("cuts one giant line around its failure", () => {
    const { text, tokens } = cap(`${"padding ".repeat(50_000)}error: out of range ${"filler ".repeat(50_000)}`);
    expect(text).toMatch(/^padding .*characters omitted.*error: out of range.*characters omitted.* filler $/);
    expect(tokens).toBeLessThanOrEqual(1500);
  });
});

test("a text that fits comes back as it is", () => {
  const text = "\x1b[31mFAIL\x1b[0m a\r\nok\n";
  expect(cap(text)).toEqual({ text, tokens: estimateTokens(text), omitted: [], pinned: [1] });
});

test("any log fits, is its own lines with the gaps that `omitted` names, and is the same every way in", () => {
  const holds = (seed, count, maxTokens) => {
    const text = log(seeded(seed), count);
    const capped = cap(text, { maxTokens, ref: "r1-abcdef" });
    expect(capped.tokens).toBe(estimateTokens(capped.text));
    expect(capped.tokens).toBeLessThanOrEqual(maxTokens);
    const kept = text
      .split("\n")
      .filter((_, at) => !capped.omitted.some(([first, last]) => at + 1 >= first && at < last));
    expect(capped.text.split("\n").filter((line) => !line.startsWith("[pinfold:"))).toEqual(kept);
    for (const [first, last] of capped.omitted)
      expect(capped.text).toContain(first === last ? `line ${first} ` : `${first}-${last} `);
    expect(cap(text, { maxTokens, ref: "r1-abcdef", backend: "js" })).toEqual(capped);
    expect(cap(Buffer.from(text), { maxTokens, ref: "r1-abcdef" })).toEqual(capped);
  };
  fc.assert(fc.property(fc.nat(), fc.integer({ min: 1, max: 900 }), fc.integer({ min: 250, max: 2000 }), holds), {
    seed: 1,
  });
});

test.each(["wasm", "js"])("on %s, a ref that takes all the room leaves the marker alone", (backend) => {
  const ref = "r1-a2b3c4 ".repeat(6).trim();
  const { text } = cap(amid(BLOCKS.gcc), { maxTokens: 20, ref, backend });
  expect(text).toBe(`[pinfold: output lines 1-1804 omitted, ref ${ref}]`);
});

test("no text and no size makes it overrun, or the back ends differ", () => {
  const pieces = fc.constantFrom(
    "\n",
    "\r",
    "FAIL ",
    "error: ",
    "\x1b[31m",
    "🙂",
    "\ud83d",
    "x".repeat(300),
    " ".repeat(17),
    "\x1b[38;2;255;128;128;48;2;0;0;0m",
    "^[[1m",
    "%",
    " ",
    "文字",
    "1",
  );
  const holds = (parts, repeats, maxTokens) => {
    const text = parts.join("").repeat(repeats);
    const capped = cap(text, { maxTokens });
    expect(capped.tokens).toBeLessThanOrEqual(maxTokens);
    expect(cap(text, { maxTokens, backend: "js" })).toEqual(capped);
  };
  fc.assert(
    fc.property(
      fc.array(pieces, { maxLength: 30 }),
      fc.integer({ min: 1, max: 60 }),
      fc.integer({ min: 20, max: 300 }),
      holds,
    ),
    { seed: 1, numRuns: 400 },
  );
});

test.each([
  [[42], "text: expected a string or a Uint8Array, got 42"],
  [["a", { maxTokens: 5 }], "options.maxTokens: expected a whole number of at least 20, got 5"],
  [["a", { maxToken: 500 }], "options.maxToken: unknown option"],
  [["a", { backend: "gpu" }], 'options.backend: expected one of wasm, js, got "gpu"'],
])("refuses %j", (args, message) => {
  expect(() => cap(...args)).toThrow(message);
});
