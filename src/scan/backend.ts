import { PinfoldError } from "../errors.js";
import type { Backend } from "./scanner.js";

/** Why WASM does not load here. It is tried once, since under a CSP every try is reported. */
let barred: string | undefined;

/** What `load` gives, or `undefined` where JavaScript is asked for or must do the work. */
export function onWasm<Loaded>(backend: Backend | undefined, load: () => Loaded): Loaded | undefined {
  try {
    if (backend !== "js" && barred === undefined) return load();
  } catch (error) {
    barred = String(error);
  }
  if (backend === "wasm") {
    throw new PinfoldError("backend_unavailable", "options.backend", `WASM SIMD does not load here (${barred})`);
  }
  return undefined;
}
