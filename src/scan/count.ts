// Counting tokens without a scanner, so that a bundle of `estimateTokens` holds nothing that reads logs.
import { wasmModule } from "#wasm-module";
import { onWasm } from "./backend.js";
import { jsTokens } from "./js/tokens.js";
import type { Backend, Text } from "./scanner.js";
import { Slot } from "./wasm/slot.js";
import { wasmTokens } from "./wasm/tokens.js";

let slot: Slot | undefined;

export function sharedSlot(): Slot {
  slot ??= new Slot(wasmModule());
  return slot;
}

export function countTokens(text: Text, backend: Backend | undefined): number {
  const feed = onWasm(backend, sharedSlot)?.feed;
  return feed ? wasmTokens(feed, text) : jsTokens(text);
}
