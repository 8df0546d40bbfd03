// Each kernel against its twin, at every length and alignment, and both against the plain definition where there is one.
import assert from "node:assert/strict";
import { describe, expect, test, vi } from "vitest";
import { EngineScanner } from "../../src/scan/engine.js";
import { FAILURE_WORDS } from "../../src/scan/failure-words.js";
import { DIAGNOSTIC, FAILING } from "../../src/scan/flags.js";
import { scannerFor } from "../../src/scan/index.js";
import { WasmEngine } from "../../src/scan/wasm/index.js";
import { seeded, times } from "../support/random.js";

const [wasm, js] = [scannerFor("wasm"), scannerFor("js")];
/** As in a browser or a Worker, where strings go in by other ways. */
function withoutBuffer() {
  vi.stubGlobal("Buffer", undefined);
  const scanner = new EngineScanner(new WasmEngine());
  vi.unstubAllGlobals();
  return scanner;
}
const encoding = withoutBuffer();

const utf8 = (text) => new TextEncoder().encode(text);
const decoded = (text) =>
  typeof text === "string" ? text : new TextDecoder("utf-8", { ignoreBOM: true }).decode(text);

const WORDS = FAILURE_WORDS.flatMap(([flag, words]) =>
  words.map((word) => [word.replace(/^<|>$/g, "").replace(/#$/, "1"), flag]),
);
const ASCII = [
  ...WORDS.map(([word]) => word).filter((word) => word < "\x80"),
  ..."\n\n\n\n    \t\r\0aZ09._-/:=|",
  "0 ",
  "no ",
  "12: ",
  "a.c:1: b",
  "\x1b[0m",
  ...times(8, () => ["fooBar", "a_b", ".ts", "x9", "(", "name"]).flat(),
];
const WIDE = [
  ...ASCII,
  ...times(6, () => ["é", "ж", "文", "🙂", "\ud83d", "\udc00", "→", "✗", "错误", "\u0a0a", "\uffff", "\ufeff"]).flat(),
];
const BROKEN = [
  0x0a, 0x41, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc2, 0xdf, 0xe0, 0xe2, 0xed, 0xef, 0xf0, 0xf4, 0xf5, 0xff,
];

const textOf = (pieces) => (random, length) =>
  times(length, () => random.pick(pieces))
    .join("")
    .slice(0, length);
const INPUTS = {
  ASCII: textOf(ASCII),
  "Latin-1": textOf([...ASCII, ...times(20, () => ["é", "× "]).flat()]),
  "two-byte text with lone surrogates": textOf(WIDE),
  "UTF-8": (random, length) => utf8(textOf(WIDE)(random, length)).slice(0, length),
  "broken UTF-8": (random, length) => Uint8Array.from(times(length, () => random.pick(BROKEN))),
};

/** A first line of `offset` characters moves the rest to each place in a vector. */
function after(offset, text) {
  const lead = offset === 0 ? "" : `${"x".repeat(offset - 1)}\n`;
  return typeof text === "string" ? lead + text : Uint8Array.from([...utf8(lead), ...text]);
}

const indexes = (open) => times(open.lineCount, (index) => index);
const KERNELS = {
  lines: (open) => indexes(open).map((index) => open.line(index)),
  tokens: (open, whole) => [
    whole,
    ...indexes(open).flatMap((at) => [open.tokens(at, at + 1), open.tokens(at, open.lineCount)]),
  ],
  stems: (open) => [...open.stems(["a", "er", "FAIL", "é", "错误"])],
  failures: (open) => [...open.failures()],
  log: (open) => [...open.cutLog({ marks: [], lineLimit: 12 }, 60, true)],
  starts: (open) => [...open.starts()],
  names: (open) => [...open.names()],
  repeats: (open) => [...open.fingerprints()],
};

function expectTwins(kernel, text) {
  const [twin, ...others] = [js, wasm, encoding].map((scanner) => kernel(scanner.open(text), scanner.tokens(text)));
  for (const fast of others) {
    if (fast.length === twin.length && fast.every((value, at) => value === twin[at])) continue;
    assert.fail(`they differ on ${JSON.stringify(typeof text === "string" ? text : [...text]).slice(0, 600)}`);
  }
  return twin;
}

describe.each(Object.entries(INPUTS))("on %s", (_, make) => {
  test.each(Object.entries(KERNELS))(
    "%s equals its twin at every length to 130 and every alignment",
    (name, kernel) => {
      const random = seeded(name.length);
      for (let length = 0; length <= 130; length++) {
        for (let offset = 0; offset < 16; offset++) {
          const text = after(offset, make(random, length));
          const result = expectTwins(kernel, text);
          if (name === "lines") assert.deepEqual(result, decoded(text).split("\n"));
        }
      }
    },
  );

  test("the twins agree where a long text is copied in by chunks", () => {
    const random = seeded(1);
    for (let offset = 0; offset < 8; offset++) {
      const text = after(offset, make(random, 34_000));
      for (const kernel of [KERNELS.lines, KERNELS.failures, KERNELS.names, KERNELS.repeats]) expectTwins(kernel, text);
      expectTwins((open, whole) => [whole, open.tokens(0, open.lineCount), open.tokensBetween(1, 5000)], text);
    }
  });
});

describe("hash", () => {
  const random = seeded(3);
  const make = INPUTS["two-byte text with lone surrogates"];

  test("equals its twin at every length to 130, and around the ends of chunks", () => {
    for (const length of [...times(131, (at) => at), ...times(100, (at) => 16_370 + at), 50_001]) {
      const text = make(random, length);
      const twin = js.hash(text, length);
      expect([wasm.hash(text, length), encoding.hash(text, length)]).toEqual([twin, twin]);
    }
  });

  test("changes with any one bit of the text, with its order, its length and the seed", () => {
    const text = make(random, 99);
    const flip = (at, bit) =>
      text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ (1 << bit)) + text.slice(at + 1);
    const texts = [
      ...times(99 * 16, (place) => flip(place >> 4, place & 15)),
      ...times(99, (at) => text.slice(at) + text.slice(0, at)),
      ...times(99, (length) => "\0".repeat(length)),
    ];
    const hashes = [0, 1].flatMap((seed) => texts.map((other) => wasm.hash(other, seed)));
    expect(new Set(hashes).size).toBe(2 * texts.length);
  });
});

describe.each([wasm, js])("$backend", (scanner) => {
  const flagsOf = (line) => scanner.open(line).failures()[1] ?? 0;

  test("finds every word of the table at every place in a block", () => {
    for (const [word, flag] of WORDS) {
      for (let offset = 0; offset < 66; offset++)
        assert(flagsOf(" ".repeat(offset) + word) & flag, `${word} at ${offset}`);
    }
  });

  test.each([
    "0 failed, 12 passed",
    "no errors found",
    "Failures: 0, Errors: 0",
    "failed=0",
    "src/errors.ts",
    "on_failure_hook",
    "exit code 0",
    "Tests: 12 passed 0 failed",
    "Finished with 0 error(s)",
    "ok=4 failed=0    skipped=1",
    "# FAIL:  0",
    "started at 10:02:30: ready",
    "src/cart.ts:12:    return total;",
  ])("sees no failure in %j", (line) => expect(flagsOf(line)).toBe(0));

  test.each([
    "IndexError: 0",
    "Error: 0",
    "error: 0 is no port",
    "panic: 0",
    "10:00:01 rank 0 FAILED",
    "gpu 0 error: hot",
  ])("sees the failure in %j, zero and all", (line) => expect(flagsOf(line) & FAILING).toBeTruthy());

  test.each(["kasse.c:8:2: Fehler: x", "solver.f90:31: 誤り", "Makefile:4: *** Stopp.", "Kasse.cs(4,7): Ошибка"])(
    "sees a diagnostic in %j",
    (line) => expect(flagsOf(line)).toBe(DIAGNOSTIC),
  );

  test("refuses to read a text after another was opened, and opens the same one for nothing", () => {
    const first = scanner.open("one\ntwo");
    expect(scanner.open("one\ntwo")).toBe(first);
    scanner.tokens("counting opens nothing");
    expect(first.line(1)).toBe("two");
    scanner.open("three");
    for (const use of [() => first.line(0), () => first.tokens(0, 1), () => first.names()]) {
      expect(use).toThrow("used after its scanner had closed it");
    }
  });

  test("finds where words may begin, but not within another", () => {
    const open = scanner.open("cart, recart\n错误Cart cat c");
    expect([...open.stems(["cart", "Cart", "错误"])]).toEqual([0, 13, 15]);
  });

  test("finds identifiers and file names, and no plain word", () => {
    const text = "the lineTotal of src/cart.ts,\n12-order_id: cart.find(sha256) a.ts cart.test.ts.";
    const names = scanner.open(text).names();
    const found = times(names.length / 4, (at) => [
      text.slice(names[4 * at + 2], names[4 * at + 3]),
      names[4 * at + 1],
    ]);
    expect(found).toEqual([
      ["lineTotal", 0],
      ["cart.ts", 0],
      ["order_id", 1],
      ["sha256", 1],
      ["cart.test.ts", 1],
    ]);
  });

  test("knows a line again under another number, but not with other figures", () => {
    const open = scanner.open("  12\treturn total;\n980→   return total;\nreturn totals;\ntook 12 ms\ntook 3071 ms");
    const [first, renumbered, other, quick, slow] = open.fingerprints();
    expect([first === renumbered, first === other, quick === slow]).toEqual([true, false, false]);
  });
});
