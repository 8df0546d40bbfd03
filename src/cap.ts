// The public functions that work on one text.

import { aString, type Check, describe, listOf, oneOf, shape, tokenLimit } from "./check.js";
import type { Preview } from "./cut/preview.js";
import { PinfoldError } from "./errors.js";
import { capLog, failureLines } from "./kinds/log/cut.js";
import { Digest } from "./kinds/log/digest.js";
import { withLineEnds } from "./kinds/log/line-ends.js";
import { readBatches } from "./kinds/log/stream.js";
import { checkLength, MAX_STREAM_TOKENS } from "./limits.js";
import { type Backend, countTokens, decode, scannerFor, scanning } from "./scan/index.js";

export interface CapOptions {
  /** The size to cut to, markers included. Default 1,500. */
  maxTokens?: number | undefined;
  /** A ref for the first marker to carry. */
  ref?: string | undefined;
  /** More literal strings that mark a failure line. */
  failures?: readonly string[] | undefined;
  backend?: Backend | undefined;
}

/** Lines count from 1. */
export interface Capped {
  readonly text: string;
  /** The estimate for `text`. */
  readonly tokens: number;
  readonly omitted: [first: number, last: number][];
  /** The failure lines that `text` shows. */
  readonly pinned: number[];
}

const DEFAULT_TOKENS = 1500;
/** Below this there is no room for a marker. */
const LEAST_TOKENS = 20;

const checkBackend: Check = /* @__PURE__ */ oneOf(["wasm", "js"]);
const checkEstimateOptions: Check = /* @__PURE__ */ shape({ backend: checkBackend });
const checkCapOptions: Check = /* @__PURE__ */ (() =>
  shape({ maxTokens: tokenLimit(LEAST_TOKENS), ref: aString, failures: listOf(aString), backend: checkBackend }))();

function checkText(text: unknown): void {
  if (typeof text !== "string" && !(text instanceof Uint8Array)) {
    throw new PinfoldError("invalid_input", "text", `expected a string or a Uint8Array, got ${describe(text)}`);
  }
  checkLength(text, "text");
}

function toCapped({ text, tokens, lines, pinned, lineCount }: Preview & { readonly lineCount: number }): Capped {
  const omitted: Capped["omitted"] = [];
  let next = 1;
  for (const line of [...lines, lineCount + 1]) {
    if (line > next) omitted.push([next, line - 1]);
    if (line > 0) next = line + 1;
  }
  return { text, tokens, omitted, pinned: [...pinned] };
}

/**
 * Estimates a text's tokens for o200k_base, with no vocabulary. Bytes are read as UTF-8.
 *
 * @example
 * estimateTokens("FAIL src/checkout.test.ts");
 */
export function estimateTokens(text: string | Uint8Array, options: { backend?: Backend | undefined } = {}): number {
  checkText(text);
  checkEstimateOptions(options, "options");
  return countTokens(text, options.backend);
}

/**
 * Cuts a log to its head, its tail and its failures with their context. A text that fits comes back as it is.
 *
 * @example
 * const { text, omitted } = cap(testOutput, { maxTokens: 800 });
 */
export function cap(text: string | Uint8Array, options: CapOptions = {}): Capped {
  checkText(text);
  checkCapOptions(options, "options");
  const { maxTokens = DEFAULT_TOKENS, ref, failures = [], backend } = options;
  return scanning(() => {
    const scanner = scannerFor(backend);
    const log = scanner.open(text);
    const tokens = log.tokens(0, log.lineCount, maxTokens + 1);
    if (tokens > maxTokens) return toCapped(capLog(scanner, text, { maxTokens, ref, failures }, log));
    const whole = decode(text);
    return { text: whole, tokens, omitted: [], pinned: failureLines(scanner, withLineEnds(scanner, whole), failures) };
  });
}

/**
 * `cap` for a stream of any length, in bounded memory. Up to 4 MiB it gives exactly what `cap` gives.
 *
 * @example
 * const { text } = await capStream(response.body, { maxTokens: 800 });
 */
export async function capStream(
  stream: ReadableStream<Uint8Array | string>,
  options: CapOptions = {},
): Promise<Capped> {
  if (typeof stream?.getReader !== "function") {
    throw new PinfoldError("invalid_input", "stream", `expected a ReadableStream, got ${describe(stream)}`);
  }
  checkCapOptions(options, "options");
  const { maxTokens = DEFAULT_TOKENS, ref, failures, backend } = options;
  const scanner = scannerFor(backend);
  let digest: Digest | undefined;
  const add = (method: "addLines" | "addPart") => (bytes: Uint8Array) => {
    if (maxTokens > MAX_STREAM_TOKENS) {
      const reason = `at most ${MAX_STREAM_TOKENS} for a stream of more than 4 MiB, got ${maxTokens}`;
      throw new PinfoldError("limit_exceeded", "options.maxTokens", reason);
    }
    digest ??= new Digest(scanner, { maxTokens, ref, failures });
    scanning(() => digest![method](bytes));
  };
  const rest = await readBatches(stream, { addLines: add("addLines"), addPart: add("addPart") });
  if (!digest) return cap(rest, options);
  add("addLines")(rest);
  return toCapped(scanning(() => digest!.finish()));
}
