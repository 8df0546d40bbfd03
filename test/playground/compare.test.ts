import fc from "fast-check";
import { expect, test } from "vitest";
import { recall } from "../../src/index.js";
import { align, alignByNumbers } from "../../worker/playground/engine/align.js";
import { aligned } from "../../worker/playground/engine/blocks.js";
import { methods } from "../../worker/playground/engine/methods.js";
import { converse } from "../support/generate.js";
import { resultsOf } from "../support/parts.js";
import { times } from "../support/random.js";
import { FORMATS } from "../support/render.js";

const pause = async () => {};

function entriesOf(subject) {
  const page = (page: number) => methods.compare({ ...subject, page, onlyChanged: false });
  const rows = times(page(0).pages, page).flatMap(({ rows }) => rows);
  return rows.reverse().flatMap(({ entries }) => entries);
}

const viewSide = ({ blocks }) =>
  blocks.flatMap((block) => (block.kind === "gap" ? block.view : block.pairs.map(({ view }) => view)));

/** The generated histories of the others hold bytes or class instances, which no file can. */
const JSON_FORMATS = FORMATS.filter((format) => format !== "bedrock" && format !== "langchain");

test.each(JSON_FORMATS)("the view's side of each result is what compact sends, in %s", async (format) => {
  const fates = new Set();
  for (const seed of [1, 2, 3, 4]) {
    const { options, requests } = converse(format, seed, 16);
    const { truth, view } = requests.at(-1)!;
    await methods.open({ name: "request", data: JSON.stringify(truth) }, pause);
    const drawn = entriesOf({ run: 0, options }).filter(({ tokens }) => tokens);
    const sent = resultsOf(format, JSON.parse(methods.view({ run: 0, options })));
    expect(sent).toEqual(resultsOf(format, JSON.parse(JSON.stringify(view))));
    expect(drawn).toHaveLength(sent.length);

    for (const [at, entry] of drawn.entries()) {
      if (entry.fate === "whole") continue;
      fates.add(entry.fate);
      expect(recall(truth, { ref: entry.ref! }, options).found).toBe(true);
      // The page clips very long lines, and draws escapes.
      const lines = viewSide(entry).map((line) => line.replace(/ … \(\d+ more characters, not drawn\)$/, ""));
      // A result that is an object is sent as JSON itself, and a text within a string.
      const json = JSON.stringify(sent[at]);
      expect(
        lines.filter((line) => !json.includes(line.trimStart()) && !json.includes(JSON.stringify(line).slice(1, -1))),
      ).toEqual([]);
    }
  }
  expect([...fates]).toEqual(expect.arrayContaining(["capped", "elided"]));
});

test("kept lines stand beside their originals, and a marker beside what it replaces", () => {
  const marker = "[pinfold: output lines 2-4 omitted, ref r1-000000]";
  expect(aligned("a\nb\nc\nd\nFAIL e\n", `a\n${marker}\nFAIL e\n`, [5])).toEqual([
    { kind: "kept", more: 0, pairs: [{ number: 1, truth: "a", view: "a", pinned: false }] },
    { kind: "gap", first: 2, count: 3, sample: ["b", "c"], view: [marker], nth: 0 },
    { kind: "kept", more: 0, pairs: [{ number: 5, truth: "FAIL e", view: "FAIL e", pinned: true }] },
  ]);
});

test("a marker that the truth itself holds is a kept line", () => {
  const text = "a\n[pinfold: output lines 7-9 omitted]\nb";
  expect(aligned(text, text, [])).toMatchObject([{ kind: "kept", pairs: { length: 3 } }]);
});

const pairsOf = (blocks) => blocks.flatMap(({ pairs = [] }) => pairs.map(({ truth, view }) => [truth, view]));

test("hits that are grouped under their file stand beside their originals", () => {
  const truth = "src/a.ts:3:const total = sum(items);\nsrc/a.ts:9:}\nsrc/b.ts:12:return total * rate;";
  const blocks = aligned(truth, "src/a.ts\n3:const total = sum(items);\n9:}\nsrc/b.ts\n12:return total * rate;", []);
  expect(pairsOf(blocks)).toEqual([
    ["src/a.ts:3:const total = sum(items);", "3:const total = sum(items);"],
    ["src/a.ts:9:}", "9:}"],
    ["src/b.ts:12:return total * rate;", "12:return total * rate;"],
  ]);
  expect(blocks.filter(({ rewritten }) => rewritten).map(({ view }) => view)).toEqual([["src/a.ts"], ["src/b.ts"]]);
});

test("a marker whose numbers count other lines than the truth's does not shift the lines after it", () => {
  const truth = "<html>\n<body>\n<nav>\n<p>Opening words</p>\n<p>gone</p>\n<p>Closing words</p>\n</body>";
  const view = "Opening words\n[pinfold: output line 2 omitted]\nClosing words";
  const blocks = aligned(truth, view, []);
  expect(pairsOf(blocks).filter(([line, shown]) => !line.includes(shown))).toEqual([]);
  expect(viewSide({ blocks })).toEqual(view.split("\n"));
});

test("every line of either side is accounted for once, in order, whatever the two hold", () => {
  const line = fc.constantFrom(
    "a",
    "b 1",
    "",
    "}",
    "long line",
    "[pinfold: output lines 2-3 omitted]",
    "[pinfold: output line 9-4 x]",
  );
  const numbers = fc.array(fc.nat(12));
  const property = fc.property(fc.array(line), fc.array(line), numbers, (truth, view, numbers) => {
    for (const stretches of [align(truth, view), alignByNumbers(numbers, truth.length, view.length)]) {
      expect(stretches.flatMap((stretch) => truth.slice(...stretch.truth))).toEqual(truth);
      expect(stretches.flatMap((stretch) => view.slice(...stretch.view))).toEqual(view);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
