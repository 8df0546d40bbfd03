// An invented run of a coding agent that fixes a checkout test, as the last request that it sends to Anthropic's API.
import { recallTool } from "../../src/index.js";
import { BROKEN_LINE, FILES, FIXED_LINE, grep, numbered } from "./shop.js";
import { testLog } from "./test-log.js";

/**
 * The window is far smaller than any model's, so that a short run meets all four layers. A fold under pressure elides
 * and drops at once, so an earlier one is asked for, which only elides.
 */
export const OPTIONS = { window: 6500, foldAt: [6] } as const;

type Use = readonly [tool: string, input: Readonly<Record<string, string>>, result: string];
/** What the assistant says, then its calls with their results; or what it says and what the user answers. */
type Turn = readonly [words: string, ...uses: Use[]] | readonly [words: string, answer: string];

export type Block =
  | { type: "text"; text: string }
  | { type: "tool_use"; id: string; name: string; input: Use[1] }
  | { type: "tool_result"; tool_use_id: string; content: string };

export interface ExampleMessage {
  role: "user" | "assistant";
  content: string | Block[];
}

const bash = (command: string, output: string): Use => ["bash", { command }, output];
const read = (path: string): Use => ["read_file", { path }, numbered(FILES[path]!)];
const edit = (path: string, old_string: string, new_string: string): Use => [
  "edit_file",
  { path, old_string, new_string },
  `Edited ${path}.`,
];

const HISTORY = `9f2c41e Accept coupon codes in any case
71b0d3a Release 2.4.0
c58e902 Show the VAT of the delivery country on receipts
0ad77f4 Ship orders of 120 or more free
e3941bc Add express delivery`;

const REFACTOR = `commit 9f2c41e
    Accept coupon codes in any case

diff --git a/src/coupons.ts b/src/coupons.ts
--- a/src/coupons.ts
+++ b/src/coupons.ts
@@ -14,3 +14,3 @@
 export function discountFor(code: string, subtotal: number): number {
-  const coupon = COUPONS.get(code);
+${BROKEN_LINE}
   if (!coupon || subtotal < (coupon.minSubtotal ?? 0)) return 0;`;

const NEW_TEST = `import { expect, it } from "vitest";
import { discountFor } from "./coupon";

it.each(["SAVE10", "save10", "  Save10 "])("takes 10%% off for %j", (code) => {
  expect(discountFor(code, 100)).toBe(10);
});

it("gives nothing below a coupon's minimum", () => {
  expect(discountFor("save25", 199.99)).toBe(0);
  expect(discountFor("save25", 200)).toBe(50);
});

it("takes a fixed amount off", () => {
  expect(discountFor("welcome5", 20)).toBe(5);
});`;

const TYPE_ERROR = "src/coupons.test.ts(2,29): error TS2307: Cannot find module './coupon'.\nExit code: 2";
const CHANGE = "- Coupon codes may be typed in any case, and with spaces around them.";

const TURNS: readonly Turn[] = [
  ["I'll look at what changed lately.", bash("git log --oneline -5", HISTORY)],
  ["Now the test suite, to see what is red.", bash("npm test", testLog(false, 1))],
  ["One failure, in the checkout. I'll read the test.", read("src/checkout.test.ts")],
  ["The total stays at 100 with SAVE10. On to the code under test.", read("src/checkout.ts")],
  ["The total is built from four parts. First the subtotal.", read("src/cart.ts")],
  ["That is sound. A fee or a tax of 10 could cancel the discount.", read("src/shipping.ts"), read("src/tax.ts")],
  [
    "Pick-up is free and VAT is only shown, so the discount must be 0.",
    bash("grep -rn oupon src", grep(FILES, "oupon")),
  ],
  ["The last commit touched coupons.", bash("git show 9f2c41e", REFACTOR)],
  ["It lowers the code's case before the look-up. I'll check the keys.", read("src/coupons.ts")],
  ["The keys are upper case, so no code ever matches.", edit("src/coupons.ts", BROKEN_LINE, FIXED_LINE)],
  ["Checking that one file.", bash("npx vitest run src/checkout.test.ts", "Tests: 4 passed, 4 total\nExit code: 0")],
  [
    "Fixed. Commit 9f2c41e lower-cased coupon codes before looking them up among upper-case keys, so every coupon was ignored.",
    "Thanks. Add a test so that it can't come back, note it in the changelog, and commit.",
  ],
  ["A test for the spellings.", ["write_file", { path: "src/coupons.test.ts", content: NEW_TEST }, "Written."]],
  ["Type check first.", bash("npx tsc --noEmit", TYPE_ERROR)],
  ["A typo in my import.", edit("src/coupons.test.ts", '"./coupon"', '"./coupons"')],
  ["Now the changelog.", read("CHANGELOG.md")],
  ["It goes under Unreleased.", edit("CHANGELOG.md", CHANGE, `${CHANGE}\n- Fixed: valid coupons gave no discount.`)],
  ["The whole suite once more.", bash("npx tsc --noEmit && npm test", testLog(true, 2))],
  [
    "All green. Committing.",
    bash('git add -A && git commit -m "Look coupons up in upper case"', "[main 4be07d1] Look coupons up in upper case"),
  ],
];

function messagesOf([words, ...rest]: Turn, step: number): ExampleMessage[] {
  const uses = rest.filter((use) => typeof use !== "string");
  const idOf = (at: number): string => `toolu_${step + 1}_${at + 1}`;
  const calls = uses.map(([name, input], at): Block => ({ type: "tool_use", id: idOf(at), name, input }));
  const results = uses.map(([, , content], at): Block => ({ type: "tool_result", tool_use_id: idOf(at), content }));
  return [
    { role: "assistant", content: [{ type: "text", text: words }, ...calls] },
    { role: "user", content: typeof rest[0] === "string" ? rest[0] : results },
  ];
}

function tool(name: string, description: string, ...required: string[]) {
  const properties = Object.fromEntries(required.map((key) => [key, { type: "string" }]));
  return { name, description, input_schema: { type: "object", properties, required } };
}

/** The request that follows the first `steps` steps; by default, the last. */
export function checkoutRequest(steps = TURNS.length) {
  const task: ExampleMessage = { role: "user", content: "CI has been red since yesterday. Find out why, and fix it." };
  return {
    model: "claude-sonnet-4-5",
    max_tokens: 1000,
    cache_control: { type: "ephemeral" },
    system: "You are a coding agent in the repository of a web shop. Make the smallest change that is right.",
    tools: [
      tool("bash", "Runs a shell command.", "command"),
      tool("read_file", "Shows a file, with line numbers.", "path"),
      tool("edit_file", "Replaces text that occurs once in a file.", "path", "old_string", "new_string"),
      tool("write_file", "Creates a file.", "path", "content"),
      recallTool("anthropic"),
    ],
    messages: [task, ...TURNS.slice(0, steps).flatMap(messagesOf)],
  };
}
