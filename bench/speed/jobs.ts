// What is raced. This file is bundled and run in each runtime. Every call starts from the string or the bytes, so the
// copy into WASM memory always counts.
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { estimateTokenCount } from "tokenx";
import { type Backend, cap, compact, estimateTokens, type Options } from "../../src/index.js";
import { decode, type OpenText, scannerFor, scanning, type Text } from "../../src/scan/index.js";
import { runOf, STEP_LENGTH, textOf } from "./inputs.js";
import type { Entry, Job } from "./plan.js";
import { race, type Times } from "./race.js";

type Contenders = Record<string, () => unknown>;

/** The tokenizers take seconds on more than this. */
const MOST_FOR_TOKENIZERS = 1e6;

const twins = (work: (backend: Backend) => unknown): Contenders => ({ wasm: () => work("wasm"), js: () => work("js") });

const kernel = (work: (open: OpenText) => unknown) => (text: Text) =>
  twins((backend) => scanning(() => work(scannerFor(backend).open(text))));

export function naiveCap(text: string): string {
  const lines = text.split("\n");
  const failing = lines.filter((line) => /FAIL|ERROR/.test(line));
  return [...lines.slice(0, 20), ...failing.slice(0, 20), ...lines.slice(-20)].join("\n");
}

function memoryCopy(length: number): () => void {
  const [from, to] = [new Uint8Array(length).fill(1), new Uint8Array(length).fill(2)];
  return () => to.set(from);
}

const ON_TEXT: Record<Exclude<Job, "compact">, (text: Text) => Contenders> = {
  lines: (text) => ({ ...kernel((open) => open.lineCount)(text), "memory copy": memoryCopy(text.length) }),
  failures: kernel((open) => open.failures()),
  stems: kernel((open) => open.stems(["coupon", "refund", "parse", "zone"])),
  tokens: kernel((open) => open.tokens(0, open.lineCount)),
  repeats: kernel((open) => open.fingerprints()),
  names: kernel((open) => open.names()),
  hash: (text) => twins((backend) => scannerFor(backend).hash(decode(text), 0)),
  estimateTokens: (text) => ({
    ...twins((backend) => estimateTokens(text, { backend })),
    ...(text.length <= MOST_FOR_TOKENIZERS && {
      tokenx: () => estimateTokenCount(decode(text)),
      "gpt-tokenizer": () => countTokens(decode(text)),
    }),
  }),
  cap: (text) => ({ ...twins((backend) => cap(text, { backend })), "split and regex": () => naiveCap(decode(text)) }),
};

let colds = 0;

/** An option that no call has had before leaves `compact` nothing to remember. */
export function coldOptions(window: number, backend?: Backend): Options {
  return { window, backend, tools: { [`unused${colds++}`]: {} } };
}

export function coldCompact(body: unknown, window: number, backend?: Backend): unknown {
  return compact(body, coldOptions(window, backend));
}

let input: { key: string; text: Text } | undefined;

export function measure({ job, kind, size }: Entry): Times {
  if (job === "compact") {
    const body = runOf(Math.ceil(size / STEP_LENGTH), 0, kind === "two-byte" ? "✓" : "ok");
    return race({
      ...twins((backend) => coldCompact(body, 200_000, backend)),
      "JSON round trip": () => JSON.parse(JSON.stringify(body)),
    });
  }
  if (input?.key !== kind + size) input = { key: kind + size, text: textOf(kind, size) };
  return race(ON_TEXT[job](input.text));
}
