// What the user gave, read as recorded runs or as one result of a tool.
import { checkoutRequest } from "../../../examples/checkout/run.js";
import { decodeFile, MAX_FILE_BYTES, tooLarge } from "../../../src/audit/logs/decode.js";
import { pointsOf } from "../../../src/audit/replay.js";
import { isFields } from "../../../src/check.js";
import { readRequest } from "../../../src/formats/read.js";
import { PinfoldError, type RecordedRun, type Recording, readRuns } from "../../../src/index.js";
import { JsonText, skipSpace } from "../../../src/parse/json.js";
import { countLineEnds } from "../../../src/text/lines.js";
import { researchRequest, sailings } from "./research.js";

const EXAMPLES = {
  coding: () => JSON.stringify(checkoutRequest()),
  research: () => JSON.stringify(researchRequest()),
  table: sailings,
};
export type Example = keyof typeof EXAMPLES;

export interface Source {
  readonly name: string;
  readonly data: File | string | { readonly example: Example };
  /** The user's word on what it is, and on how a file was saved. */
  readonly as?: Input["kind"] | undefined;
  readonly encoding?: string | undefined;
}

/** How a program of the user's can get the same input. */
export type Origin = { readonly file: string } | { readonly text: string };

export interface Transcript extends Recording {
  readonly kind: "transcript";
  readonly origin: Origin;
  /** The indexes of the runs that hold a request. */
  readonly parts: readonly number[];
}

export interface ToolResult {
  readonly kind: "result";
  readonly origin: Origin;
  readonly name: string;
  readonly text: string;
}

/** `unreadable` counts the file's replacement characters, which another encoding may mend. */
export type Input = (Transcript | ToolResult) & { readonly unreadable: number; readonly isJson: boolean };

/** The text is no transcript, but the user may still open it as a result. */
export class Doubt extends Error {}

const JSON_NAME = /\.(?:json|jsonl|ndjson)(?:\.gz)?$/i;
/** Many logs begin with a bracket too, but not with these. */
const JSON_START = /^\s*(?:\{\s*["}]|\[\s*(?:[{[\]"]|-?\d+\s*,))/;
const USERS: readonly unknown[] = ["user", "human", "user_input"];
const TURN_FIELDS = ["content", "parts", "turn", "data"];

const requestOf = ({ body, format }: RecordedRun) => readRequest(body, { format });

async function recordingOf(text: string): Promise<Recording> {
  const recording = await readRuns(text, "");
  if (2 * recording.skippedLines.length > countLineEnds(text.trim()) + 1) {
    throw new PinfoldError("unknown_format", "", "most of its lines are not JSON");
  }
  return recording;
}

function transcriptOf(recording: Recording, origin: Origin): Transcript {
  const parts = recording.runs.flatMap((run, index) => (pointsOf(requestOf(run)).length > 0 ? index : []));
  if (parts.length === 0) throw new PinfoldError("invalid_input", "", "it holds no request to a model");
  return { kind: "transcript", ...recording, origin, parts };
}

function hasResults(run: RecordedRun): boolean {
  try {
    return requestOf(run).steps.some(({ messages }) => messages.some(({ results }) => results.length > 0));
  } catch {
    return false;
  }
}

const isUsersTurn = (turn: unknown): boolean =>
  isFields(turn) &&
  ((USERS.includes(turn.role ?? turn.type) && TURN_FIELDS.some((field) => field in turn)) || turn.lc === 1);

/** An API's answer may well have `messages`, an `input` or people with a `role`. In a request, a user speaks. */
function isMeantAsRun(run: RecordedRun): boolean {
  const { source, body } = run;
  const lists = isFields(body) ? [body.messages, body.input, body.contents, body.prompt] : [body];
  const isPrompt = isFields(body) && "model" in body && typeof body.input === "string";
  return source !== "request" || isPrompt || lists.flat().some(isUsersTurn) || hasResults(run);
}

/** JSON that is cut off or broken. A log may begin with a whole value. */
const isBroken = (text: string): boolean => new JsonText(text).end(skipSpace(text, 0)) < 0;

async function transcriptIn(text: string, { name, as }: Source, origin: Origin): Promise<Transcript | undefined> {
  if (as) return as === "transcript" ? transcriptOf(await recordingOf(text), origin) : undefined;
  // The first line of a session may be torn.
  const mayBeJson = JSON_NAME.test(name) || JSON_START.test(text) || text.startsWith('\n{"', text.indexOf("\n"));
  if (!mayBeJson) return undefined;
  const recording = await recordingOf(text).catch((error: unknown) => {
    if (!(error instanceof PinfoldError)) throw error;
    const wasMeantAsJson = JSON_NAME.test(name) || (JSON_START.test(text) && isBroken(text));
    if (error.code === "invalid_json" && wasMeantAsJson) throw error;
  });
  return recording?.runs.some(isMeantAsRun) ? transcriptOf(recording, origin) : undefined;
}

async function readFile(file: File, encoding: string | undefined): Promise<{ text: string; isPlain: boolean }> {
  if (file.size > MAX_FILE_BYTES) throw tooLarge(file.name);
  const bytes = await file.arrayBuffer().catch(() => {
    const cause = "it cannot be read: it is a folder, or it has changed since it was chosen";
    throw new PinfoldError("invalid_input", file.name, cause);
  });
  const text = await decodeFile(new Uint8Array(bytes), file.name, encoding);
  return { text, isPlain: new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes) === text };
}

export async function readSource(source: Source): Promise<Input> {
  const { name, data } = source;
  const isFile = data instanceof File;
  const { text, isPlain } = isFile
    ? await readFile(data, source.encoding)
    : { text: typeof data === "string" ? data.replace(/^\uFEFF/, "") : EXAMPLES[data.example](), isPlain: false };
  if (!text.trim()) throw new PinfoldError("invalid_input", name, "it is empty");
  const found = { unreadable: isFile ? text.split("\uFFFD").length - 1 : 0, isJson: JSON_START.test(text) };
  // `readRuns` decodes a file by itself, but a program that reads a result takes it for plain UTF-8.
  const originIf = (isReadable: boolean): Origin => (isReadable ? { file: name } : { text });
  const transcript = await transcriptIn(text, source, originIf(isFile && !source.encoding)).catch((error: unknown) => {
    throw error instanceof PinfoldError ? new Doubt(`${name}: ${error.message}`) : error;
  });
  return { ...found, ...(transcript ?? { kind: "result", origin: originIf(isPlain), name, text }) };
}
