import { afterEach, expect, test, vi } from "vitest";
import { GLYPHS } from "../../src/scan/codes.js";
import { FAILURE_WORDS } from "../../src/scan/failure-words.js";
import { passingLog } from "../support/texts.js";

afterEach(() => vi.unstubAllGlobals());

/** A copy of the library with no instance yet, and a list of the instances that it goes on to make. */
async function watched(make = (module, imports, Real) => new Real(module, imports)) {
  const instances = [];
  const Real = WebAssembly.Instance;
  function Instance(module, imports) {
    instances.push(make(module, imports, Real));
    return instances.at(-1);
  }
  vi.stubGlobal("WebAssembly", Object.create(WebAssembly, { Instance: { value: Instance } }));
  vi.resetModules();
  return { instances, ...(await import("../../src/index.js")), ...(await import("../../src/scan/index.js")) };
}

test("importing makes no instance, and calls share one", async () => {
  const { instances, cap, estimateTokens } = await watched();
  expect(instances).toHaveLength(0);
  cap(passingLog(500));
  estimateTokens("text");
  expect(instances).toHaveLength(1);
});

test("after a trap that has wrecked the memory, the next call works", async () => {
  const { instances, cap, scanning } = await watched();
  const before = cap(passingLog(500));
  const { memory, findLines } = instances[0].exports;
  new Uint8Array(memory.buffer).fill(0xff);
  expect(() => scanning(() => findLines(2 ** 31, 64, 0, 0))).toThrow(WebAssembly.RuntimeError);
  expect(cap(passingLog(500), { backend: "wasm" })).toEqual(before);
});

test("the instance that a huge text has grown is let go", async () => {
  const { instances, cap } = await watched();
  cap("a long line of output\n".repeat(2_000_000));
  cap("short");
  expect(instances.map(({ exports }) => exports.memory.buffer.byteLength > 1e7)).toEqual([true, false]);
});

test("where WASM is barred it falls back to JS and says so, unless WASM was asked for", async () => {
  const { compact, cap } = await watched(() => {
    throw new WebAssembly.CompileError("barred by policy");
  });
  expect(compact([{ role: "user", content: "Hello." }]).report.backend).toBe("js");
  expect(() => cap("text", { backend: "wasm" })).toThrow(/options.backend: .*barred by policy/);
});

test("each glyph of a failure word has a code of its own", () => {
  expect(new Set(GLYPHS)).toEqual(new Set(FAILURE_WORDS.join().match(/[\x80-\uffff]/g)));
});
