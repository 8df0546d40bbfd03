import fc from "fast-check";
import { expect, test } from "vitest";
import { compact } from "../src/index.js";
import { parseJson } from "../src/json.js";
import { seeded } from "./support/random.js";
import { render } from "./support/render.js";
import { run, step, story } from "./support/story.js";
import { log } from "./support/texts.js";

function roundTrip(text: string, change = (value: any) => value) {
  const { value, stringify } = parseJson(text, "file");
  return stringify(change(value));
}

const number = fc.stringMatching(/^-?(?:0|[1-9]\d{0,3}|[1-9]0{14,22})(?:\.0{0,8}\d{1,3})?(?:[eE][+-]?\d{1,3})?$/);
const string = fc.constantFrom("", "a", "1.0", ": 1.0,", '"7":', "\\", "{[", "__proto__", "0", "7", "10", "é\n");
const { json } = fc.letrec<{ json: string }>((tie) => ({
  json: fc.oneof(
    { maxDepth: 4 },
    number,
    fc.constantFrom("null", "true", "false"),
    string.map((text) => JSON.stringify(text)),
    fc.array(tie("json"), { maxLength: 4 }).map((items) => `[${items}]`),
    fc
      .uniqueArray(fc.tuple(string, tie("json")), { maxLength: 4, selector: ([key]) => key })
      .map((fields) => `{${fields.map(([key, value]) => `${JSON.stringify(key)}:${value}`)}}`),
  ),
}));

test("any JSON is written as it was read: each number's spelling, and the order of keys", () => {
  fc.assert(
    fc.property(json, (inner) => roundTrip(`[${inner}]`) === `[${inner}]`),
    { seed: 1, numRuns: 3000 },
  );
});

test("a number with a spelling of its own is a number all the same", () => {
  const { value, stringify } = parseJson('{ "max_tokens" : 4096.0, "a": [ 1e2 ,\n-0 ] }', "file");
  expect(Object.entries(value as object).flat(2)).toEqual(["max_tokens", 4096, "a", 100, -0]);
  expect(stringify(value, 1)).toBe('{\n "max_tokens": 4096.0,\n "a": [\n  1e2,\n  -0\n ]\n}');
});

test("a copy keeps the spellings and the order of what it did not change", () => {
  const change = ({ gone, ...rest }: any) => ({ ...rest, b: 3, added: 1 });
  expect(roundTrip('{"a":1.0,"b":2.0,"gone":0,"7":1}', change)).toBe('{"a":1.0,"b":3,"7":1,"added":1}');
});

test("of two fields with one name the last counts", () => {
  expect(roundTrip('{"a":{"b":[1.0]},"c":2.0,"a":5,"c":3}')).toBe('{"a":5,"c":3}');
});

test.each(["anthropic", "gemini", "ai-sdk"] as const)("%s: a spelling changes no cut and no ref", (format) => {
  const text = log(seeded(1), 900);
  const calls = [{ name: "tune", input: { gain: 77 }, result: { gain: 77, text, more: text } }, run("make", text)];
  const plain = JSON.stringify({ ...render(format, story([step(...calls)])), temperature: 77 });
  const view = (truth: string) => roundTrip(truth, (value) => compact(value).body);
  const spelt = view(plain.replaceAll('":77', '":77.0'));
  expect(spelt).toMatch(/"gain":77\.0}.*, ref r1-.*"temperature":77\.0/);
  expect(spelt.replaceAll('":77.0', '":77')).toBe(view(plain));
});
