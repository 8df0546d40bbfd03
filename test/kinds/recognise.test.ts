import { expect, test } from "vitest";
import { seeded } from "../support/random.js";
import { diff, lines, numbered, passingLog, sourceFile } from "../support/texts.js";
import { arriving } from "./arrive.js";

const many = (line: (index: number) => string) => lines(200, line);
const SOURCE = sourceFile(200);
const PYTHON = many(
  (i) => [`def step_${i}(cart):`, `    raise ValueError("error: 3 failed")`, `    return cart.total`, ""][i % 4]!,
);
const HITS = many((i) => `src/part${i >> 3}.ts:${i + 1}:  total += price;`);

test.each([
  ["./tools/show rates.js", SOURCE],
  ["ssh box 'cat /srv/rates.js'", SOURCE],
  ["python -c 'import inspect; print(inspect.getsource(shop))'", PYTHON],
  ["make print-config", SOURCE],
  ["grep -A 200 total rates.js", SOURCE],
  ["cat rates.js && npm test", `${SOURCE}\n${passingLog(200)}`],
  ["cat CHANGES.md", many((i) => `- Fixed the error in step ${i}`)],
])("what %j prints is a file", (command, output) => {
  expect(arriving(command, output).kind).toBe("file");
});

test.each([
  ["a test log in a text file", "cat out.txt", passingLog(200)],
  ["the same, just written", "npm test > out.txt; cat out.txt", passingLog(200)],
  ["the same with a viewer's numbers", ["Read", { file_path: "notes.md" }], numbered(passingLog(200))],
  ["a compiler's command lines", "./go", many((i) => `cc -O2 -c part${i}.c -o part${i}.o`)],
  ["diagnostics in any language", "./go", many((i) => `src/part${i}.c:${i}:3: Warnung: unbenutzt`)],
  ["a server's log", ["get_logs", {}], many((i) => `2026-01-02 10:00:${i % 60} INFO served /cart/${i}`)],
  ["a progress bar", "cat out", many((i) => `part ${i}  10%\rpart ${i}  90%`)],
  ["noise that a runner sums up", "./go", `${many((i) => `cart ${i} holds nothing`)}\nTests: 1 failed, 40 passed`],
] as const)("%s is a log", (_, call, output) => {
  expect(arriving(call, output).kind).toBe("log");
});

test.each([
  ["a chat with times", ["execute-tool", {}], many((i) => `[2026-03-01 10:${10 + (i % 50)}] Ana: is order ${i} late?`)],
  ["a history that speaks of failures", "git log", many((i) => `    Fix 3 errors and 2 failing tests in part ${i}`)],
  ["a manual", "make help", many((i) => `  --option${i}  what it does, in a few words`)],
  ["a search tool's prose", ["web_search", { query: "x" }], many((i) => `Result ${i}: a page about carts`)],
  ["a tree", "tree", many((i) => `│   ├── part${i}.ts`)],
] as const)("%s gets no hard cap", (_, call, output) => {
  const { kind, preview } = arriving(call, output, "off");
  expect(["log", "search"]).not.toContain(kind);
  expect(preview.text).toBe(output);
});

test.each([
  ["grep -rn total src", HITS],
  [["lookup", { what: "total" }], HITS],
  ["find . -name '*.ts'", many((i) => `./src/part${i}.ts`)],
  [["grep", { pattern: "total" }], many((i) => (i % 9 ? `  Line ${i}: total += price;\n` : `/app/part${i}.ts:`))],
] as const)("what %j finds are hits", (call, output) => {
  expect(arriving(call, output).kind).toBe("search");
});

test("a diff is one whatever printed it, but a test's report that holds one is not", () => {
  const patch = diff(seeded(1), 20);
  expect(arriving("./review", patch).kind).toBe("diff");
  expect(arriving("npm test", `${passingLog(20)}\n${patch}\n1 failed, 20 passed`).kind).toBe("log");
});

test("a short list of errors stays whole, and as many warnings do not", () => {
  const list = (level: string) =>
    lines(90, (i) => `src/cart.ts(${i + 1},10): ${level} TS2339: Property 'part${i}' does not exist on type 'Cart'.`);
  expect(arriving("npx tsc", list("error")).preview.text).toBe(list("error"));
  expect(arriving("npx tsc", list("warning")).preview.tokens).toBeLessThanOrEqual(1200);
});

test("a listing has a document's room, and hits have a log's", () => {
  expect(
    arriving(
      "find .",
      lines(600, (i) => `./src/dir${i}/part.ts`),
    ).preview.whole,
  ).toBe(true);
  expect(arriving("grep -rn total .", HITS).preview.tokens).toBeLessThanOrEqual(1200);
});
