// For Node and browsers the binary is inlined, which no bundler can lose. Base64 would hide its repeats from gzip and
// cost 4 KB, so each byte is spelt by itself: one of 88 digits from "#" on, after "{" to add 88 or "|" to add 176.
import text from "../../build/wasm-text.js";

const FIRST_DIGIT = 35;
const DIGITS = 88;

let compiled: WebAssembly.Module | undefined;

export function wasmModule(): WebAssembly.Module {
  if (!compiled) {
    const bytes = new Uint8Array(text.length);
    let length = 0;
    for (let at = 0; at < text.length; at++) {
      const digit = text.charCodeAt(at) - FIRST_DIGIT;
      bytes[length++] = digit < DIGITS ? digit : (digit - DIGITS + 1) * DIGITS + text.charCodeAt(++at) - FIRST_DIGIT;
    }
    compiled = new WebAssembly.Module(bytes.subarray(0, length));
  }
  return compiled;
}
