// A result is cut where that pays, and a fold for money takes what hindsight says is done with.
import { describe, expect, test } from "vitest";
import { estimateTokens } from "../../src/index.js";
import { viewOf } from "../faults/view.js";
import { times } from "../support/random.js";
import { edit, read, run, step, story } from "../support/story.js";
import { lines, passingLog, sourceFile } from "../support/texts.js";

const BASH = { name: "bash", description: "Runs a command.", schema: { type: "object" } };
const viewFor = (turns, options?, more?) =>
  viewOf("anthropic", story(turns, { model: "claude-sonnet-4-5", ...more }), options);
const alone = (call, options?, more?) => viewFor([step(call)], options, more).results[0];
const hits = (count) =>
  run(
    "grep -rn rate src",
    lines(count, (at) => `src/part${at}.ts:${at + 1}:  const due${at} = rate(cart);`),
  );
const isCut = (text) => text.includes(" omitted");

describe("by default", () => {
  test.each([
    ["a file", read("a.ts", sourceFile(1000)), read("a.ts", sourceFile(3000))],
    ["a search", hits(300), hits(1500)],
    ["a log", run("npm test", passingLog(80)), run("npm test", passingLog(300))],
  ])("%s stays whole until it is so large that a cut pays", (_, whole, huge) => {
    expect([whole, huge].map((call) => isCut(alone(call)))).toEqual([false, true]);
  });

  test("a recall costs more in a long history, so more stays whole there", () => {
    const log = run("npm test", passingLog(150));
    const long = times(8, (at) => step(read(`m${at}.ts`, sourceFile(1000, `m${at}_`))));
    expect(isCut(alone(log))).toBe(true);
    expect(viewFor([...long, step(log)], { fold: "never" }).results.at(-1)).toBe(log.result);
  });

  test("the limits shrink with the window", () => {
    const file = read("a.ts", sourceFile(500));
    expect(isCut(alone(file, { window: 200_000 }))).toBe(false);
    expect(estimateTokens(alone(file, { window: 20_000 }))).toBeLessThan(20_000 / 6);
  });
});

test("a limit that the caller gives holds, for its own sort of result alone", () => {
  const file = read("a.ts", sourceFile(1000));
  const cuts = (options) => [hits(300), file].map((call) => isCut(alone(call, options)));
  expect(cuts({ capTokens: 1200 })).toEqual([true, false]);
  expect(cuts({ maxFileTokens: 8000 })).toEqual([false, true]);
});

describe("where tools are declared and recall is not", () => {
  const warnings = (call, tools) => viewFor([step(call)], {}, { tools }).report.warnings.join();

  test("less is hidden", () => {
    const log = run("npm test", passingLog(150));
    expect(alone(log, {}, { tools: [BASH] })).toBe(log.result);
    expect(isCut(alone(log, {}, { tools: [BASH, { ...BASH, name: "mcp__pinfold__pinfold_recall" }] }))).toBe(true);
  });

  test("there is a warning, once something is", () => {
    const log = run("npm test", passingLog(900));
    expect(warnings(log, [BASH])).toContain("add recallTool");
    expect(warnings(run("ls", "a.ts"), [BASH])).not.toContain("recallTool");
    expect(warnings(log, [BASH, { ...BASH, name: "ToolSearch" }])).not.toContain("recallTool");
  });
});

test("after a pause, a fold takes a log and a file that was only glanced at, and leaves data and the file in work", () => {
  const order = {
    name: "get_order",
    input: { id: "7" },
    result: JSON.stringify(times(60, (id) => ({ id, sku: 88_000 + id }))),
  };
  const [worked, glanced] = [sourceFile(150, "cart"), sourceFile(900, "vendor")];
  const turns = [
    step(order),
    step(read("vendor.ts", glanced)),
    step(run("npm test", passingLog(60))),
    { text: "The fault is in cart.ts.", calls: [read("cart.ts", worked)] },
    ...times(8, (at) => step(run(`echo ${at}`, "ok"))),
    { text: "Now cart.ts again.", calls: [edit("cart.ts", "cart1 ", "first ")] },
  ];
  const clock = times(turns.length + 1, (at) => (at < turns.length ? at : 86_400_000));
  const { results } = viewFor(turns, { times: clock });
  expect(results.slice(0, 4).map((text) => text.includes(" elided, ref "))).toEqual([false, true, true, false]);
});
