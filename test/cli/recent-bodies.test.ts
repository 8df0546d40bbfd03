import fc from "fast-check";
import { expect, test } from "vitest";
import { recentBodies } from "../../src/cli/local/recent-bodies.js";
import { parseBody } from "../../src/server/body.js";

const PATH = ["messages"];
const bytesOf = (text: string) => new TextEncoder().encode(text);
const body = (...texts: string[]) =>
  JSON.stringify({ model: "m", messages: texts.map((content) => ({ content })), seed: 1 });

function outcome(parse: () => ReturnType<typeof parseBody>) {
  try {
    const { value, stringify } = parse();
    return [JSON.stringify(value), stringify(value)];
  } catch (error) {
    return String(error);
  }
}

function expectAlike(texts: string[], path = PATH) {
  const parse = recentBodies();
  for (const bytes of texts.map(bytesOf))
    expect(outcome(() => parse(bytes, path))).toEqual(outcome(() => parseBody(bytes)));
}

test.each([[PATH], [["request", "messages"]]])(
  "the messages that a body repeats at %j are not parsed again",
  (path) => {
    const parse = recentBodies();
    const messagesOf = (text: string) =>
      path.reduce(
        (value: any, key) => value[key],
        parse(bytesOf(path.length > 1 ? `{"request": ${text}}` : text), path).value,
      );
    const first = messagesOf(body("a", "ends in \\", '"]}', "é", "marked"));
    messagesOf(body("a", "another conversation"));
    const second = messagesOf(body("a", "ends in \\", '"]}', "é", "unmarked", "next"));
    expect(second.map((message: unknown, at: number) => message === first[at])).toEqual([
      true,
      true,
      true,
      true,
      false,
      false,
    ]);
  },
);

test.each([
  ["ends early", body("a", "b").slice(0, 45)],
  ["has a fault after them", body("a", "b").replace("]", ",]")],
  ["has a second list of the name", body("a", "b").replace('"seed":1', '"messages":[{"content":"c"}]')],
  ["holds a number that a double cannot", body("a", "b").replace(":1", ":9007199254740993")],
  ["has a number among its messages", body("a", "b").replace("},", "},7,")],
])("a body that begins alike but %s reads as it would alone, and so does the next", (_, odd) => {
  expectAlike([body("a", "b"), odd, odd, body("a", "b", "c")]);
});

test("a number keeps its spelling in a message that is not parsed again", () => {
  const spelt = (...texts: string[]) => body("a", ...texts).replace('"a"', "1.0");
  expectAlike([spelt(), spelt("b"), spelt("b", "c")]);
});

test("a field of the same name in front is not taken for the list", () => {
  const text = (last: string) => `{"tools":{"messages":[{"a":1}]},"messages":[{"content":"${last}"}]}`;
  expectAlike([text("a"), text("b"), text("b")]);
});

test("any series of bodies reads as each would alone", () => {
  const messages = fc.array(fc.oneof(fc.constantFrom({ a: '\\"' }, { a: ["]"] }, {}), fc.jsonValue({ maxDepth: 2 })), {
    maxLength: 4,
  });
  const edits = fc.array(fc.tuple(fc.nat(8), messages), { maxLength: 8 });
  const property = fc.property(edits, fc.constantFrom(0, 1), (series, indent) => {
    let list: unknown[] = [];
    const texts = series.map(([kept, added]) => {
      list = [...list.slice(0, kept), ...added];
      return JSON.stringify({ messages: list }, null, indent);
    });
    expectAlike(texts);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
