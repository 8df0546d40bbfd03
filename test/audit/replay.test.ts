import { describe, expect, it } from "vitest";
import { replay } from "../../src/audit/replay.js";
import { totalsOf } from "../../src/audit/totals.js";
import { readRequest } from "../../src/formats/read.js";
import { chat } from "./runs.js";

const CACHE = { read: 0.1, write: 1.25, lifetime: 300_000, hits: "markers" };
const PRICES = { message: () => 100, recalled: (text) => text.length, preamble: 1000, cache: CACHE };

/** Replays through a compactor that maps each message, given how many follow it. */
function through(body, change, prices = PRICES) {
  const compactor = ({ messages }) => body.messages.slice(0, messages).map((one, at) => change(one, messages - 1 - at));
  return [...replay(readRequest(body, {}), compactor, prices)];
}
const results = (change) => (message, age) =>
  message.role === "tool" ? { ...message, content: change(message.content, age) } : message;
const clearOld = results((text, age) => (age > 0 ? "[cleared]" : text));
const run = (output) => ["bash", { command: "make" }, output];
const read = (text) => ["read_file", { path: "a.ts" }, text];
const edit = (quote) => ["edit", { path: "a.ts", old_string: quote, new_string: "" }, "ok"];

describe("cost", () => {
  const body = chat([run("one"), run("two")]);

  it("reads from the cache what the last request sent, though the messages are copies", () => {
    const series = through(body, (message) => structuredClone(message));
    expect(series.map(({ costAfter }) => costAfter)).toEqual([1375, 110 + 250, 130 + 250]);
    expect(series.map(({ costBefore }) => costBefore)).toEqual([1375, 360, 380]);
    expect(totalsOf(series).folds).toBe(0);
  });

  it.each([
    ["a recent rewrite keeps what an earlier request ended with", "markers", 1, 1000 + 17 * 100],
    ["a deep one keeps only the opening", "markers", 7, 1000 + 100],
    ["a prefix cache keeps all before the change", "prefix", 7, 1000 + 6 * 100],
  ])("of a fold: %s", (_, hits, age, tokensCached) => {
    const long = chat(Array.from({ length: 10 }, (_, at) => run(`output ${at}`)));
    const clearOne = results((text, after) => (text === `output ${9 - age}` && after >= 2 * age ? "" : text));
    const folded = through(long, clearOne, { ...PRICES, cache: { ...CACHE, hits } }).at(-1);
    const costAfter = 0.1 * tokensCached + 1.25 * (3100 - tokensCached);
    expect(folded).toMatchObject({ fold: true, tokensCached, costAfter });
  });

  it("reads nothing after the cache has expired, with a fold or without", () => {
    const cold = through(body, clearOld, { ...PRICES, coldSteps: new Set([2]) })[2];
    expect(cold).toMatchObject({ costBefore: 1875, costAfter: 1875 });
  });

  it("is the tokens where there is no cache", () => {
    expect(through(body, clearOld, { ...PRICES, cache: false })[2]).toMatchObject({ costAfter: 1500 });
  });
});

describe("what is hidden", () => {
  const totals = (steps, change) => totalsOf(through(chat(steps), change));
  const file = "1\tfirst line\n2\tsecond line\n3\tthird line";

  it("wants a quote unbroken, even one that begins inside a word", () => {
    const steps = [read(file), edit("rst line\nsecond line\nthi")];
    expect(totals(steps, (message) => message).edits).toEqual({ total: 1, hidden: 0 });
    const broken = results((text) => text.replace("\n2", "\n[gap]\n2"));
    expect(totals(steps, broken).edits).toEqual({ total: 1, hidden: 1 });
  });

  it("goes line by line where the history never held the quote in one piece", () => {
    const steps = [read(file), run("fourth line"), edit("third line\nfourth line")];
    expect(totals(steps, (message) => message).edits).toEqual({ total: 1, hidden: 0 });
    expect(totals(steps, clearOld).edits).toEqual({ total: 1, hidden: 1 });
  });

  it("does not count what the history never held", () => {
    const { edits, actions } = totals([read(file), edit("never_seen = 1")], clearOld);
    expect([edits.total, actions.total]).toEqual([0, 0]);
  });

  it("names the names that are gone", () => {
    const body = chat([run("order_id"), run("user_id"), ["bash", { command: "grep order_id user_id" }, ""]]);
    expect(through(body, clearOld)[2].misses).toEqual([{ measure: "actions", text: "order_id" }]);
  });

  it("recalls a text once, however often it is needed", () => {
    const use = (name) => ["bash", { command: `grep ${name}` }, ""];
    const series = through(chat([run("order_id user_id"), run("x"), use("order_id"), use("user_id")]), clearOld);
    expect(series.map(({ tokensRecalled }) => tokensRecalled)).toEqual([0, 0, 16, 0, 0]);
  });

  it("does not take an older failure for the newest", () => {
    const steps = [run("FAIL cart"), run("again\nFAIL cart\nerror: no cart")];
    const firstLine = results((text) => text.split("\n")[0]);
    expect(totals(steps, firstLine).failures).toEqual({ total: 3, hidden: 2 });
  });

  it("counts the failure lines that a cut counts, and finds them without their colours", () => {
    const steps = [run("ok 1 - no error: none\nnot ok 2 - sums\n\x1b[31m✕ ships\x1b[0m\nnot ok 3 - books")];
    const withoutLast = results((text) => text.replace(/\n.*$/, ""));
    expect(totals(steps, withoutLast).failures).toEqual({ total: 3, hidden: 1 });
  });

  it("takes no line of source for a failure", () => {
    const source = "1\tfunction f() {\n2\t  return { error: true };\n3\t}";
    const shown = ["bash", { command: "cat a.ts" }, source.replace(/\d\t/g, "")];
    expect(
      totals(
        [read(source), shown],
        results(() => ""),
      ).failures,
    ).toEqual({ total: 0, hidden: 0 });
  });

  it("finds a failure line with its padding gone or its path above it, and not under no path", () => {
    const steps = [run("FAIL    cart   ------------ 3\nsrc/a.c:3:1: error: no cart")];
    const failures = (view) =>
      totals(
        steps,
        results(() => view),
      ).failures;
    expect(failures("FAIL cart --- 3\nsrc/a.c\n3:1: error: no cart")).toEqual({ total: 2, hidden: 0 });
    expect(failures("FAIL cart --- 31\n3:1: error: no cart")).toEqual({ total: 2, hidden: 2 });
  });

  it.each([
    ["     1→let a = 1;\n     2→let b = 1;\n     3→let a = 1;", "1→let a = 1;\nlet b = 1;\nlet a = 1;"],
    ["src/a b.ts:3:one\nsrc/a b.ts-4-two\nsrc/c.ts:9:one", "src/a b.ts\n3:one\n4-two\nsrc/c.ts\n9:one"],
    ["src/x/a.ts\nsrc/x/b.ts\nsrc/y/a.ts", "src/x/\n  a.ts\n  b.ts\nsrc/y/\n  a.ts"],
  ])("tells a packed answer that is read again from one that is cut: %j", (whole, packed) => {
    const rereads = (view) =>
      totals(
        [read(whole), read(whole)],
        results(() => view),
      ).rereads;
    expect(rereads(packed)).toEqual({ total: 1, hidden: 0 });
    expect(rereads(packed.replace(/\n.*$/, ""))).toEqual({ total: 1, hidden: 1 });
  });

  it("sees an edit inside a script", () => {
    const patch = "*** Begin Patch\n*** Update File: a.ts\n@@\n first line\n-second line\n+2\n*** End Patch";
    const body = chat([read(file), run("x"), ["exec", {}, "ok"]]);
    body.messages[5].tool_calls[0].function.arguments = `text(await tools.apply_patch(${JSON.stringify(patch)}))`;
    expect(totalsOf(through(body, clearOld)).edits).toEqual({ total: 1, hidden: 1 });
  });

  it("counts a read again of what was cut, unless an edit came between", () => {
    expect(totals([read(file), run("x"), read(file)], clearOld).rereads).toEqual({ total: 1, hidden: 1 });
    expect(totals([read(file), read(file)], clearOld).rereads).toEqual({ total: 1, hidden: 0 });
    expect(totals([read(file), edit("first"), read(file)], clearOld).rereads).toEqual({ total: 0, hidden: 0 });
  });

  it("counts an action that no longer parses, and not one that is only spaced differently", () => {
    const withArguments = (change) => (message) => {
      const calls = message.tool_calls?.map((call) => ({
        ...call,
        function: { ...call.function, arguments: change(call.function.arguments) },
      }));
      return calls ? { ...message, tool_calls: calls } : message;
    };
    const [cut, spaced] = [withArguments((json) => json.slice(0, -2)), withArguments((json) => ` ${json}`)];
    expect(totals([run("a"), read(file)], cut).unparsed).toBe(2);
    expect(totals([run("a"), read(file)], spaced).unparsed).toBe(0);
  });
});

it("prices each message once, however long the run", () => {
  let priced = 0;
  const body = chat(Array.from({ length: 200 }, (_, at) => run(`output ${at}`)));
  through(body, (message) => message, { ...PRICES, message: () => ++priced });
  expect(priced).toBe(401);
});
