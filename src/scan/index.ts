import { PinfoldError } from "../errors.js";
import { EngineScanner } from "./engine.js";
import { jsEngine } from "./js/index.js";
import type { Backend, Scanner } from "./scanner.js";
import { WasmEngine } from "./wasm/index.js";

export { findNames, hashName } from "./js/names.js";
export type { Backend, LogReading, OpenText, Scanner, Text } from "./scanner.js";
export { decode } from "./scanner.js";

let js: EngineScanner | undefined;
let wasm: EngineScanner | undefined;
/** Why WASM does not load here. It is tried once, since under a CSP every try is reported. */
let barred: string | undefined;

export function scannerFor(backend?: Backend): Scanner {
  try {
    if (backend !== "js" && barred === undefined) wasm ??= new EngineScanner(new WasmEngine());
  } catch (error) {
    barred = String(error);
  }
  if (wasm && backend !== "js") return wasm;
  if (backend === "wasm") {
    throw new PinfoldError("backend_unavailable", "options.backend", `WASM SIMD does not load here (${barred})`);
  }
  js ??= new EngineScanner(jsEngine);
  return js;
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
