// A file, or standard input where none is given.
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { isFields } from "../check.js";
import { encodingOf } from "../encoding.js";
import { type ParsedJson, parseJson } from "../json.js";
import { causeOf, usageError } from "./command.js";

/** Just under the longest string that V8 can hold. */
const MAX_DECOMPRESSED_BYTES = 500_000_000;

export function nameOf(file: string | undefined): string {
  return file === undefined || file === "-" ? "standard input" : file;
}

async function* rawChunks(file: string | undefined): AsyncGenerator<Uint8Array> {
  const fromStdin = file === undefined || file === "-";
  if (fromStdin && process.stdin.isTTY) throw usageError("", "give a file, or pipe something in; see pinfold --help");
  try {
    yield* fromStdin ? process.stdin : createReadStream(file);
  } catch (error) {
    throw usageError(nameOf(file), causeOf(error));
  }
}

function compressionOf([a, b, c, d]: Uint8Array): "gzip" | "zstd" | undefined {
  if (a === 0x1f && b === 0x8b) return "gzip";
  return a === 0x28 && b === 0xb5 && c === 0x2f && d === 0xfd ? "zstd" : undefined;
}

/** All of it, with gzip or zstd undone. */
export async function readRawBytes(file: string | undefined): Promise<Uint8Array> {
  const bytes = await buffer(rawChunks(file));
  const compression = compressionOf(bytes);
  if (!compression) return bytes;
  const { decompress } = await import("./compressed.js");
  return decompress(bytes, compression, MAX_DECOMPRESSED_BYTES, nameOf(file));
}

/** As UTF-8, less a byte order mark. UTF-8 passes undecoded, which is what makes `cap` fast. */
export async function* readChunks(file: string | undefined): AsyncGenerator<Uint8Array> {
  let decoder: TextDecoder | undefined;
  for await (let bytes of rawChunks(file)) {
    if (!decoder) {
      const compression = compressionOf(bytes);
      if (compression) throw usageError(nameOf(file), `this is compressed; pipe it through ${compression} -d`);
      decoder = new TextDecoder(encodingOf(bytes));
      if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) bytes = bytes.subarray(3);
    }
    yield decoder.encoding === "utf-8" ? bytes : Buffer.from(decoder.decode(bytes, { stream: true }));
  }
}

export function readBytes(file: string | undefined): Promise<Uint8Array> {
  return buffer(readChunks(file));
}

export function decodeText(bytes: Uint8Array, name: string): string {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw usageError(name, "this is not UTF-8 text; save it as UTF-8");
  }
}

export async function readText(file: string | undefined): Promise<string> {
  return decodeText(await readRawBytes(file), nameOf(file));
}

/** One JSON value, or JSONL with a message on each line, which gives an array. */
export function parseRequest(text: string, name: string): ParsedJson {
  try {
    const whole = parseJson(text, name);
    const isMessage = isFields(whole.value) && "role" in whole.value;
    return isMessage ? { ...whole, value: [whole.value] } : whole;
  } catch (error) {
    // Trimming also takes the byte order marks of files that were joined.
    const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
    const filled = lines.filter(Boolean);
    const isJsonl = filled.length > 1 && filled[0]!.startsWith("{") && filled[0]!.endsWith("}");
    if (!isJsonl) throw error;
    for (const [index, line] of lines.entries()) if (line) parseJson(line, `${name}, line ${index + 1}`);
    return parseJson(`[${filled.join(",")}]`, name);
  }
}
