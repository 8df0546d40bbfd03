import { expect, test } from "vitest";
import { cap, compact, PinfoldError } from "../src/index.js";

const HELLO = [{ role: "user", content: "Hello." }];

function refusal(call) {
  try {
    call();
  } catch (error) {
    expect(error).toBeInstanceOf(PinfoldError);
    return `${error.code} ${error.message}`;
  }
  return "accepted";
}

test.each([
  [{ windw: 1 }, "unknown_option options.windw: unknown option; the known ones are window, reserve"],
  [{ window: -1 }, "invalid_option options.window: expected a whole number of at least 1, got -1"],
  [{ window: "200k" }, 'invalid_option options.window: expected a whole number of at least 1, got "200k"'],
  [{ window: 100, reserve: 100 }, "invalid_option options.reserve: 100 leaves no room in a window of 100"],
  [{ format: "xml" }, 'unknown_format options.format: unknown format "xml"; the known ones are '],
  [{ tools: { bash: { kind: "poem" } } }, "invalid_option options.tools.bash.kind: expected one of media, "],
  [{ foldAt: [1, 2.5] }, "invalid_option options.foldAt[1]: expected a whole number"],
  [{ cache: { read: Number.NaN } }, "invalid_option options.cache.read: expected a number of at least 0, got NaN"],
  [{ countTokens: () => "many" }, 'invalid_option options.countTokens: expected it to return a count, got "many"'],
  [
    { summaries: [{ refs: [], text: "a", at: 1 }] },
    "invalid_option options.summaries[0].refs: expected at least one ref",
  ],
  [
    { summaries: [{ refs: ["r1-000000"], text: "a" }] },
    "invalid_option options.summaries[0].at: expected a whole number",
  ],
  [null, "invalid_option options: expected an object, got null"],
])("refuses the options %j", (options, message) => {
  expect(refusal(() => compact(HELLO, options))).toContain(message);
});

test.each([
  ['{"messages":[]}', "invalid_request expected a request body or an array of messages, got"],
  [{ name: "pinfold" }, "invalid_request messages: missing, so this is not a request; its fields are {name}"],
  [[{ speaker: "a" }], "unknown_format messages[0]: no known format has a message with the fields {speaker}"],
  [[...HELLO, { role: "user", content: 7 }], "invalid_request messages[1].content: expected"],
])("refuses the body %j", (body, message) => {
  expect(refusal(() => compact(body))).toContain(message);
});

test("refuses what is past a limit: messages, nesting, a cycle, size", () => {
  const calling = (input) => [
    ...HELLO,
    { role: "assistant", content: [{ type: "tool_use", id: "a", name: "b", input }] },
  ];
  const cycle = { self: {} };
  cycle.self = cycle;
  expect(refusal(() => compact(new Array(200_001).fill(HELLO[0])))).toMatch(/^limit_exceeded .*the limit is 200000/);
  expect(refusal(() => compact(calling(JSON.parse(`${"[".repeat(500)}${"]".repeat(500)}`))))).toMatch(
    /^limit_exceeded messages\[1\]/,
  );
  expect(refusal(() => compact(calling(cycle)))).toMatch(/^limit_exceeded .*holds itself/);
  expect(refusal(() => cap(new Uint8Array(2 ** 28 + 1)))).toMatch(/^limit_exceeded text: .*capStream/);
});
