// A recorded file, read into the runs that it holds.
import { describe, type Fields, isFields, jsonIn } from "../../check.js";
import { PinfoldError } from "../../errors.js";
import { parseJson } from "../../json.js";
import { isClaudeCode, readClaudeCode } from "./claude-code/index.js";
import { isCodex, readCodex } from "./codex.js";
import { decodeFile } from "./decode.js";
import type { RecordedRun, Usage } from "./run.js";

export type { RecordedRun, Usage };

export interface Recording {
  readonly runs: readonly RecordedRun[];
  /** The lines that were left out because they are not JSON, counted from 1: a torn last line, as a rule. */
  readonly skippedLines: readonly number[];
  /**
   * `JSON.stringify` for a body or a view of it. In a request, a number that JavaScript would round is read as a string
   * such as `"9007199254740993n"`, and this writes it as it came.
   */
  stringify(value: unknown, indent?: number): string;
}

const stringify: Recording["stringify"] = (value, indent) => JSON.stringify(value, null, indent);

/** It is read as `pinfold compact` and the proxy read it, so that its views and their refs are the same. */
function ofRequest(text: string, skippedLines: readonly number[] = []): Recording {
  const { value: body, stringify } = parseJson(text, "");
  return { runs: [{ label: "", source: "request", format: undefined, body }], skippedLines, stringify };
}

function parseLines(text: string, name: string): { records: Fields[]; skippedLines: number[] } {
  const lines = text.split("\n");
  // The first line may be torn too. An indented line is part of one JSON value, and its fault is the one to report.
  const starts = lines.flatMap((line, at) => (line.trim() ? at : [])).slice(0, 2);
  if (!starts.some((at) => lines[at]![0] === "{" && jsonIn(lines[at]!))) parseJson(text, name);
  const values = lines.map(jsonIn);
  const skippedLines = values.flatMap((value, at) => (isFields(value) || !lines[at]!.trim() ? [] : at + 1));
  return { records: values.filter(isFields), skippedLines };
}

function parseRuns(text: string, name: string): Recording {
  const whole = jsonIn(text);
  if (whole !== undefined && !(isFields(whole) && (isCodex(whole) || isClaudeCode(whole) || "role" in whole))) {
    return ofRequest(text);
  }
  const { records, skippedLines } = isFields(whole) ? { records: [whole], skippedLines: [] } : parseLines(text, name);
  if (records.some(isCodex)) return { runs: readCodex(records), skippedLines, stringify };
  if (records.some(isClaudeCode)) return { runs: readClaudeCode(records), skippedLines, stringify };
  if (records.some((record) => "role" in record)) {
    const messages = whole ? [text] : text.split("\n").filter((line) => isFields(jsonIn(line)));
    return ofRequest(`[${messages.join(",")}]`, skippedLines);
  }
  const fields = Object.keys(records[0]!).slice(0, 8);
  const cause = `JSON lines, but neither Claude Code's, Codex CLI's nor messages; the first has the fields {${fields}}`;
  throw new PinfoldError("unknown_format", name, cause);
}

/**
 * Reads a request body, messages as JSON lines, or a session file of Claude Code or Codex CLI, gzipped or not. `name`
 * stands in its errors.
 *
 * @example
 * for (const { body, format } of (await readRuns(bytes)).runs) console.log(audit(body, { format }));
 */
export async function readRuns(file: Uint8Array | string, name = "file"): Promise<Recording> {
  if (typeof file === "string") return parseRuns(file.replace(/^\uFEFF/, ""), name);
  if (file instanceof Uint8Array) return parseRuns(await decodeFile(file, name), name);
  throw new PinfoldError("invalid_input", name, `expected a string or a Uint8Array, got ${describe(file)}`);
}
