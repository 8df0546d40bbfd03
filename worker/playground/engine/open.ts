// What the user gave, read as recorded runs or as a plain log.
import { checkoutRequest } from "../../../examples/checkout/run.js";
import { decodeFile, MAX_FILE_BYTES, tooLarge } from "../../../src/audit/logs/decode.js";
import { pointsOf } from "../../../src/audit/replay.js";
import { readRequest } from "../../../src/formats/read.js";
import { PinfoldError, type RecordedRun, type Recording, readRuns } from "../../../src/index.js";
import { type ParsedJson, parseJson } from "../../../src/json.js";
import { countLineEnds } from "../../../src/text/lines.js";
import { researchRequest } from "./research.js";

const EXAMPLES = {
  coding: ["Example: an agent fixes a checkout test", checkoutRequest],
  research: ["Example: an agent books a ferry", researchRequest],
} as const;

/** A file, pasted text, or an example. */
export type Source = File | string | { readonly example: keyof typeof EXAMPLES };

/** How a program of the user's can get the same input. */
export type Origin = { readonly file: string } | { readonly text: string };

interface Named {
  readonly name: string;
  readonly origin: Origin;
}

export interface Transcript extends Named, Pick<Recording, "skippedLines">, Pick<ParsedJson, "stringify"> {
  readonly kind: "transcript";
  /** `index` is its place among all of the file's runs, those without a request included. */
  readonly runs: readonly (RecordedRun & { readonly index: number })[];
}

export interface Log extends Named {
  readonly kind: "log";
  readonly text: string;
  /** Why it is no transcript, where it begins like one. */
  readonly doubt?: string;
}

const JSON_NAME = /\.(?:json|jsonl|ndjson)(?:\.gz)?$/i;
/** Many logs begin with a bracket too, but not with these. */
const JSON_START = /^\s*(?:\{\s*["}]|\[\s*[{\]])/;

/** Near the start of what was meant as a transcript, there is one of these. */
const MESSAGE_FIELD = /"(?:messages|contents|input|role|model)"\s*:/;
const START_LENGTH = 2000;

const asRun = (body: unknown): RecordedRun => ({ label: "", source: "request", format: undefined, body });

const hasRequests = ({ body, format }: RecordedRun): boolean => pointsOf(readRequest(body, { format })).length > 0;

/** One JSON value is parsed again with care, so that the copied view keeps numbers that a double cannot hold. */
function exactly(text: string, { runs }: Recording): Pick<Recording, "runs"> & Pick<ParsedJson, "stringify"> {
  const asRead = { runs, stringify: (value: unknown, indent?: number) => JSON.stringify(value, null, indent) };
  if (runs[0]?.source !== "request") return asRead;
  try {
    const { value, stringify } = parseJson(text, "");
    return Array.isArray(value) === Array.isArray(runs[0].body) ? { runs: [asRun(value)], stringify } : asRead;
  } catch {
    return asRead;
  }
}

async function readTranscript(text: string, named: Named): Promise<Transcript> {
  const recording = await readRuns(text, "");
  const { skippedLines } = recording;
  if (2 * skippedLines.length > countLineEnds(text.trim()) + 1) {
    throw new PinfoldError("unknown_format", "", "most of its lines are not JSON");
  }
  const { runs: all, stringify } = exactly(text, recording);
  const runs = all.map((run, index) => ({ ...run, index })).filter(hasRequests);
  if (runs.length === 0) throw new PinfoldError("invalid_input", "", "it holds no request to a model");
  return { kind: "transcript", ...named, runs, stringify, skippedLines };
}

async function readText(text: string, name: string, file?: File): Promise<Transcript | Log> {
  if (!text.trim()) throw new PinfoldError("invalid_input", name, "it is empty");
  function asLog(): Log {
    // `readRuns` decodes a file by itself, but a program that reads a log takes it for plain UTF-8.
    const isPlain = file?.size === new Blob([text]).size;
    return { kind: "log", name, text, origin: isPlain ? { file: name } : { text } };
  }
  if (!JSON_NAME.test(name) && !JSON_START.test(text)) return asLog();
  try {
    return await readTranscript(text, { name, origin: file ? { file: name } : { text } });
  } catch (error) {
    if (!(error instanceof PinfoldError)) throw error;
    // Any text may be a log, and so may JSON lines that no agent wrote. But a file named as JSON is meant as a transcript.
    const isJsonLines = error.code === "unknown_format" && !error.path;
    if (JSON_NAME.test(name) && !isJsonLines) throw new PinfoldError(error.code, name, error.message);
    return isJsonLines || !MESSAGE_FIELD.test(text.slice(0, START_LENGTH))
      ? asLog()
      : { ...asLog(), doubt: error.message };
  }
}

export async function readSource(source: Source): Promise<Transcript | Log> {
  if (typeof source === "string") return readText(source, "Pasted text");
  if ("example" in source) {
    const [name, request] = EXAMPLES[source.example];
    return readText(JSON.stringify(request()), name);
  }
  if (source.size > MAX_FILE_BYTES) throw tooLarge(source.name);
  const bytes = await source.arrayBuffer().catch(() => {
    throw new PinfoldError("invalid_input", source.name, "it cannot be read; if it is a folder, choose a file in it");
  });
  return readText(await decodeFile(new Uint8Array(bytes), source.name), source.name, source);
}
