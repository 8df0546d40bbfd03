// A view, with its pointers followed, is the truth. To search further than the suite does:
//   INPUTS=100000 FIRST_SEED=5000 npx vitest run test/oracles/expand
import assert from "node:assert/strict";
import { expect, test } from "vitest";
import { compact, type Options } from "../../src/index.js";
import { checkText } from "../promises/faithful.js";
import { seeded, times } from "../support/random.js";
import { expand, stringsIn } from "./expand.js";
import { type Output, outputMaker } from "./outputs.js";

const INPUTS = Number(process.env.INPUTS ?? 600);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);

/** Nothing is cut under any of these, so every difference from the truth is a packing or a pointer. */
const UNCUT = { capTokens: Number.POSITIVE_INFINITY, maxFileTokens: Number.POSITIVE_INFINITY, fold: "never" } as const;
const OPTIONS: Options[] = [
  { preset: "safe" },
  { preset: "safe" },
  { ...UNCUT, preset: "lean" },
  { ...UNCUT, pack: false },
];

function caseOf(seed: number) {
  const random = seeded(seed);
  const outputs = times(random.int(2, 4), outputMaker(random));
  return { random, outputs, options: random.pick(OPTIONS) };
}

function viewOf(outputs: readonly Output[], options: Options): string[] {
  const steps = outputs.flatMap(({ tool, input, text }, at) => [
    { role: "assistant", content: [{ type: "tool_use", id: `t${at}`, name: tool, input }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: `t${at}`, content: text }] },
  ]);
  const { body } = compact<any>({ messages: [{ role: "user", content: "Go." }, ...steps] }, options);
  return outputs.map((_, at) => body.messages[2 + 2 * at].content[0].content);
}

function expanded(outputs: readonly Output[], view: readonly string[]) {
  const calls = outputs.map(({ tool, input }) => ({ tool, strings: stringsIn(input) }));
  return expand(view.map((text, at) => ({ call: calls[at]!, callsAbove: calls.slice(0, at + 1), text })));
}

function forEachSeed(check: (seed: number) => void) {
  const broken: string[] = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + INPUTS; seed++) {
    try {
      check(seed);
    } catch (error) {
      broken.push(`seed ${seed}: ${(error as Error).message.slice(0, 300)}`);
    }
  }
  expect(broken.slice(0, 8), `${broken.length} of ${INPUTS}`).toEqual([]);
}

test("a view with its pointers followed is the truth, up to the listed packings", { timeout: 0 }, () => {
  const met = new Set<string>();
  forEachSeed((seed) => {
    const { outputs, options } = caseOf(seed);
    const view = viewOf(outputs, options);
    expanded(outputs, view).forEach((text, at) => {
      const { text: truth, packing } = outputs[at]!;
      if (view[at]!.includes(" elided, ref ")) return;
      assert.doesNotMatch(text, /\[pinfold: (?!only every tenth)/);
      checkText(truth, text, { packings: packing ? [packing] : [], above: 0 });
      if (text !== truth && text === view[at]) met.add(packing!);
      for (const [words] of view[at]!.matchAll(/the same as|but numbered|without its|arguments|\(was|tenth/g))
        met.add(words);
    });
  });
  const pointers = ["the same as", "but numbered", "without its", "arguments", "(was", "tenth"];
  expect([...met].sort()).toEqual(["json", "numbers", "hits", "table", ...pointers].sort());
});

test("one changed character changes the view", { timeout: 0 }, () => {
  const newest = (outputs: readonly Output[], options: Options) =>
    viewOf(outputs, options)
      .at(-1)!
      .replace(/ref r\d+-\w+/g, "");
  forEachSeed((seed) => {
    const { random, options, outputs: given } = caseOf(seed);
    // A repeat is the likeliest to become a pointer, and a line's first digit to be mistaken for its number.
    const last = given.at(-1)!;
    const outputs = random.chance(0.7) ? [...given, last] : given;
    const digits = [...last.text.matchAll(/(?<=^ *)\d/gm)].map(({ index }) => index);
    const at = random.chance(0.5) && digits.length > 0 ? random.pick(digits) : random.int(0, last.text.length - 1);
    const old = last.text[at]!;
    const fresh = random.pick(
      [...(/\d/.test(old) ? "0123456789" : /\s/.test(old) ? "x7" : "x7 -")].filter((one) => one !== old),
    );
    const mutated = outputs.with(-1, { ...last, text: last.text.slice(0, at) + fresh + last.text.slice(at + 1) });
    const [before, after] = [newest(outputs, options), newest(mutated, options)];
    assert(
      before !== after,
      `${JSON.stringify(old)} became "${fresh}" in ${JSON.stringify(last.text.slice(Math.max(0, at - 20), at + 20))}`,
    );
  });
});
