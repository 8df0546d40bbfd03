import { expect, test } from "vitest";
import { minify } from "../../src/pack/json.js";
import { JsonText } from "../../src/parse/json.js";
import { type Random, seeded, times } from "../support/random.js";
import { answering, paragraph, word } from "./answer.js";
import { arriving, REF } from "./arrive.js";

const SEEDS = 100;
const SCRAPS = [
  '"',
  "\\",
  "\n",
  "\r\n",
  "{",
  "]",
  ",",
  "|",
  "\t",
  "  ",
  "🙂",
  "港口",
  "\\u00e9",
  "```",
  "# ",
  "<",
  "'",
];

function someValue(random: Random, depth = 0) {
  const sort = random.int(depth === 0 ? 4 : 0, depth < 3 ? 5 : 3);
  if (sort === 0) return random.pick([null, true, false, -1.5e-7, random.int(0, 9999)]);
  if (sort === 1) return times(random.size(8), () => random.pick(SCRAPS)).join(word(depth));
  if (sort === 2) return paragraph(random.int(0, 99), random.size(30));
  if (sort === 3) return depth < 3 ? JSON.stringify(someValue(random, depth + 1), null, 1) : "";
  const children = times(random.size(depth === 0 ? 60 : 8) - 1, () => someValue(random, depth + 1));
  return sort === 4
    ? children
    : Object.fromEntries(children.map((child, at) => [`${random.pick(SCRAPS)}${at}`, child]));
}

const TAGS = "p div h2 li ol pre table tr td th a dt dd nav script title sup".split(" ");
const MAKERS = [
  (random) => JSON.stringify(someValue(random), null, random.pick([0, 2])),
  (random) =>
    `<html>${times(400, (at) => `<${random.pick(["", "", "/"])}${random.pick(TAGS)} href=u${at}>${paragraph(at, 1)}`).join("")}`,
  (random) => `id,name,note\n${times(random.size(600), (at) => `${at},${word(at)},"${word(at * 7)}"`).join("\n")}`,
  (random) =>
    times(random.size(200), (at) => `${random.pick(["", "", "## "])}${paragraph(at, random.size(40))}`).join("\n\n"),
];

function damaged(random: Random, text: string) {
  let result = text;
  for (let count = random.int(0, 4); count > 0; count--) {
    const at = random.int(0, result.length);
    result =
      result.slice(0, at) + random.pick(SCRAPS) + (random.chance(0.9) ? result.slice(at + random.int(0, 3)) : "");
  }
  return result.toWellFormed();
}

test("JSON is read to its end, packs to the same value, and is cut to valid JSON that fits", () => {
  let cuts = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = seeded(seed);
    const text = MAKERS[0](random);
    expect(new JsonText(text).end(0), `seed ${seed}`).toBe(text.length);
    expect(JSON.parse(minify(text)), `seed ${seed}`).toEqual(JSON.parse(text));
    const maxTokens = random.int(150, 1200);
    const { text: view, tokens } = arriving(["query", {}], text, random.pick(["on", "off"])).cutTo(maxTokens);
    expect(tokens, `seed ${seed}`).toBeLessThanOrEqual(maxTokens);
    expect(() => JSON.parse(view), `seed ${seed}`).not.toThrow();
    if (view.includes("[pinfold:")) cuts++;
    expect(view.includes("[pinfold:"), `seed ${seed}`).toBe(view.includes(REF));
  }
  expect(cuts).toBeGreaterThan(SEEDS / 4);
});

test("damaged pages, tables and JSON are cut to fit, and can be recalled in every way", () => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = seeded(seed);
    const text = damaged(random, random.pick(MAKERS)(random));
    const maxTokens = random.int(30, 1500);
    const preview = arriving(["query", {}], text).cutTo(maxTokens);
    expect(preview.tokens, `seed ${seed}`).toBeLessThanOrEqual(maxTokens);
    expect(preview.text.isWellFormed(), `seed ${seed}`).toBe(true);
    expect([0, preview.text.split("\n").length], `seed ${seed}`).toContain(preview.lines.length);

    const { kind, recalled } = answering("The walnut?", ["query", {}], text, { maxFileTokens: 500 });
    if (!kind) continue;
    expect(recalled({ maxTokens: Number.POSITIVE_INFINITY }) === text, `seed ${seed}`).toBe(true);
    for (const query of [
      { search: random.pick(SCRAPS) },
      { section: "2-3" },
      { section: random.pick(SCRAPS) },
      { lines: "2-" },
    ]) {
      expect(recalled(query).isWellFormed(), `seed ${seed}`).toBe(true);
    }
  }
});
