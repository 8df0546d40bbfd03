// The estimate against the real tokenizer, on texts that the weights were not fitted on.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import { freeLoop, freeScript } from "../scripts/fit-tokens/limits.js";
import { GRAM_COUNT, gramWeights } from "../scripts/fit-tokens/model.js";
import { estimateTokens } from "../src/index.js";
import { CLASS_WEIGHTS, PATTERNS } from "../src/scan/token-weights.js";
import { times } from "./support/random.js";

const PIECE = 2000;
const MODULES = join(import.meta.dirname, "../node_modules");

const real = (text: string) => countTokens(text, { disallowedSpecial: new Set() });
const errorOf = (text: string) => 100 * (estimateTokens(text) / real(text) - 1);
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const meanError = (texts: string[]) => sum(texts.map((text) => Math.abs(errorOf(text)))) / texts.length;
const digest = (seed: number) => createHash("sha256").update(String(seed)).digest();

/** The middle of up to `most` files from each folder, evenly spaced. */
function piecesOf(folders: string[], name: RegExp, most = 30): string[] {
  return folders.flatMap((folder) => {
    const files = readdirSync(join(MODULES, folder), { recursive: true, encoding: "utf8" })
      .filter((file) => name.test(file))
      .sort();
    return files
      .filter((_, i) => i % Math.ceil(files.length / most) === 0)
      .map((file) => readFileSync(join(MODULES, folder, file), "utf8"))
      .filter((text) => text.length >= PIECE)
      .map((text) => text.slice((text.length - PIECE) / 2, (text.length + PIECE) / 2).toWellFormed());
  });
}

/** The string literals of one of zod's locales that are not plain ASCII. */
function translation(language: string): string {
  const source = readFileSync(join(MODULES, "zod/v4/locales", `${language}.js`), "utf8");
  const literals = [...source.replace(/\$\{[^}]*\}/g, "7").matchAll(/(["`])(.*?)\1/g)].map((match) => match[2]!);
  return literals.filter((literal) => /\P{ASCII}/u.test(literal)).join("\n");
}

describe("on the files of installed packages", () => {
  const kinds = {
    code: piecesOf(["hono/dist", "preact/src", "openai/src", "assemblyscript/std"], /\.[jt]s$/),
    prose: piecesOf(["."], /^[^.]*README\.md$/).concat(piecesOf(["@types/node"], /\.d\.ts$/)),
    JSON: piecesOf(["."], /^[^.]*package\.json$/, 1000),
  };

  // JSON that is indented with tabs comes out low: about one package.json in five, by more than 10 percent.
  test.each([
    ["code", 6, 0.1],
    ["prose", 6, 0.1],
    ["JSON", 7, 0.25],
  ])("%s is within %i percent on average, and seldom much too low", (kind, mean, shareTooLow) => {
    const pieces = kinds[kind];
    expect(pieces.length).toBeGreaterThanOrEqual(5);
    expect(meanError(pieces)).toBeLessThan(mean);
    expect(pieces.filter((piece) => errorOf(piece) < -10).length / pieces.length).toBeLessThan(shareTooLow);
  });

  test("lines priced one by one add up to their real total", () => {
    const lines = [...kinds.code, ...kinds.prose].flatMap((piece) => piece.split("\n").filter((line) => line.trim()));
    const ratio = sum(lines.map((line) => estimateTokens(line))) / sum(lines.map(real));
    expect(ratio).toBeGreaterThan(0.96);
    expect(ratio).toBeLessThan(1.06);
  });
});

test.each<[string, (bytes: Buffer) => string, number]>([
  ["hex", (bytes) => `${bytes.toString("hex")}\n`, 6],
  ["base64", (bytes) => bytes.toString("base64", 0, 30), 6],
  ["UUIDs", (bytes) => `${bytes.toString("hex", 0, 16).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-")}\n`, 6],
  ["a table of numbers", (bytes) => `${bytes.readUInt32LE()},${bytes[4]},${bytes.readInt16LE(5) / 100}\n`, 8],
  ["emoji", (bytes) => `deployed ${[..."🚀🎉✅🔥🙂👀"][bytes[0]! % 6]}\n`, 30],
])("dense text is not taken for prose: %s", (_, make, percent) => {
  const text = times(100, (seed) => make(digest(seed))).join("");
  expect(Math.abs(errorOf(text))).toBeLessThan(percent);
});

test("widely written languages are within 10 percent on average, and none is out by a quarter", () => {
  const texts = "ar bn cs de el es fa fr he hi ja ko pl ru ta th tr uk vi zh-CN".split(" ").map(translation);
  expect(meanError(texts)).toBeLessThan(10);
  expect(Math.max(...texts.map((text) => Math.abs(errorOf(text))))).toBeLessThan(25);
});

describe("long runs are not free", () => {
  test("a run of one character costs more as it grows", () => {
    const rows = times(0xff8, (row) => 0x80 + 16 * row);
    const units = [...times(128, (unit) => unit), ...rows];
    const costOf = (unit: number, count: number) => estimateTokens(String.fromCharCode(unit).repeat(count));
    expect(units.filter((unit) => costOf(unit, 512) <= costOf(unit, 256))).toEqual([]);
  });

  test("no stretch of ASCII can repeat at no cost", () => {
    const weights = gramWeights({
      classWeights: CLASS_WEIGHTS,
      patterns: PATTERNS.map((pattern) => pattern.slice(0, 4)),
      patternWeights: PATTERNS.map((pattern) => pattern[4]),
    });
    expect(freeLoop(weights)).toBeUndefined();
  });

  test("the search for such a stretch finds one that is there", () => {
    const weights = new Float64Array(GRAM_COUNT).fill(10);
    weights[0x1212] = -10;
    expect(freeLoop(weights)?.sort()).toEqual([0x1212, 0x2121]);
  });

  test("the fit notices a script whose weight the patterns cancel", () => {
    const weights = new Float64Array(GRAM_COUNT).fill(-30);
    expect(freeScript(weights, [31, 30, 90])).toBe(1);
    expect(freeScript(weights, [31, 90])).toBe(-1);
  });
});
