import { describe, expect, it } from "vitest";
import { readRuns } from "../../src/index.js";
import { at, charged, claude, codex, jsonl, said, tokenCount, toolResult, toolUse } from "./sessions.js";

const runOf = async (records) => (await readRuns(jsonl(records))).runs[0];
const rows = ({ usage }) =>
  usage.map((one) => [one.messages, one.input, one.cacheRead, one.cacheWrite, one.cacheWriteHour, one.output]);
const pauses = ({ usage }) => usage.slice(1).map(({ time }, index) => (time - usage[index].time) / 1000);

describe("Claude Code's usage", () => {
  const session = [
    at(0, claude.user("1", null, "task")),
    at(5, charged(claude.assistant("2", "1", "m1", said("looking")), [3, 0, 900, 1])),
    at(6, charged(claude.assistant("3", "2", "m1", toolUse("a")), [3, 0, 900, 70])),
    at(40, claude.user("4", "3", [toolResult("a")])),
    at(90, charged(claude.assistant("5", "4", "m2", said("done")), [1, 900, 100, 8], 60)),
  ];

  it("counts a reply once, with its last count of output, at the time of its input", async () => {
    const run = await runOf(session);
    expect(rows(run)).toEqual([
      [1, 3, 0, 900, 0, 70],
      [3, 1, 900, 40, 60, 8],
    ]);
    expect(pauses(run)).toEqual([40]);
  });

  it("keeps what a rewound branch cost", async () => {
    const again = [
      claude.user("6", "3", [toolResult("a")]),
      charged(claude.assistant("7", "6", "m3", said("on")), [1, 1000, 5, 9]),
    ];
    expect(rows(await runOf([...session, ...again])).map((row) => row.at(-1))).toEqual([70, 8, 9]);
  });

  it("tells which cache was asked for", async () => {
    const uncached = [session[0], charged(session[1], [900, 0, 0, 1])];
    const asked = await Promise.all(
      [session, session.slice(0, 3), uncached].map(async (records) => (await runOf(records)).body.cache_control),
    );
    expect(asked).toEqual([{ type: "ephemeral", ttl: "1h" }, { type: "ephemeral" }, undefined]);
  });
});

describe("Codex's usage", () => {
  const [task, call, output, done] = [
    codex.user("task"),
    codex.call("a"),
    codex.output("a"),
    codex.assistant("done"),
  ].map(codex.item);
  const [first, second] = [tokenCount([1000, 200, 30], 1000), tokenCount([1100, 1000, 7], 2100)];
  const expected = [
    [1, 800, 200, 0, 0, 30],
    [3, 100, 1000, 0, 0, 7],
  ];

  it.each([
    ["after the response", [task, call, first, output, done, second]],
    ["after the results", [task, call, output, first, done, second]],
    ["before the response", [task, first, call, output, second, done]],
    ["twice", [task, call, first, output, first, done, second, second]],
  ])("takes cached tokens out of the input, where a count is written %s", async (_, records) => {
    expect(rows(await runOf(records))).toEqual(expected);
  });

  it("takes written tokens out too, and the time from the input", async () => {
    const written = structuredClone(second);
    written.payload.info.last_token_usage.cache_write_input_tokens = 90;
    const run = await runOf([at(0, task), at(3, call), first, at(20, output), at(50, done), written]);
    expect([rows(run)[1], pauses(run)]).toEqual([[3, 10, 1000, 90, 0, 7], [20]]);
  });

  it("keeps what the turns that were rolled back cost", async () => {
    const undo = { type: "event_msg", payload: { type: "thread_rolled_back", num_turns: 1 } };
    const run = await runOf([task, done, first, task, done, second, undo]);
    expect(rows(run)).toEqual([expected[0], expected[1].with(0, 2)]);
  });
});
