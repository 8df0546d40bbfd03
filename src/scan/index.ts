import { onWasm } from "./backend.js";
import { sharedSlot } from "./count.js";
import { EngineScanner } from "./engine.js";
import { jsEngine } from "./js/index.js";
import type { Backend, Scanner } from "./scanner.js";
import { WasmEngine } from "./wasm/index.js";

export { countTokens } from "./count.js";
export { findNames, hashName } from "./js/names.js";
export type { Backend, LogReading, OpenText, Scanner, Text } from "./scanner.js";
export { decode } from "./scanner.js";

let js: EngineScanner | undefined;
let wasm: EngineScanner | undefined;

function wasmScanner(): Scanner {
  wasm ??= new EngineScanner(new WasmEngine(sharedSlot()));
  return wasm;
}

function jsScanner(): Scanner {
  js ??= new EngineScanner(jsEngine);
  return js;
}

export function scannerFor(backend?: Backend): Scanner {
  return onWasm(backend, wasmScanner) ?? jsScanner();
}

/** A caller's `countTokens` may make a public call within another. */
let depth = 0;

/** Runs one public call's use of the scanner, and leaves it sound for the next. */
export function scanning<Result>(work: () => Result): Result {
  let trapped = false;
  depth++;
  try {
    return work();
  } catch (error) {
    trapped = wasm !== undefined && error instanceof WebAssembly.RuntimeError;
    throw error;
  } finally {
    if (--depth === 0 || trapped) {
      wasm?.close(trapped);
      js?.close(trapped);
    }
  }
}
