// Reads a stream in batches that end at a line end, or else between two characters.
import { describe } from "../../check.js";
import { PinfoldError } from "../../errors.js";

/** A stream of up to this many bytes is one batch. Each stream holds a buffer of up to this size. */
export const BATCH_BYTES = 4_194_304;
const FIRST_BUFFER = 65_536;

export interface Batches {
  /** Whole lines, less the last one's line end. */
  addLines(bytes: Uint8Array): void;
  /** Whole characters of a line that goes on. */
  addPart(bytes: Uint8Array): void;
}

/** Hands on the front of a full buffer, and gives where the rest begins. */
function flush(buffer: Uint8Array, batches: Batches): number {
  let end = buffer.lastIndexOf(10);
  // Lines may end in a carriage return alone. The last byte may be half of a CRLF.
  if (end < 0) end = buffer.lastIndexOf(13, -2);
  if (end >= 0) {
    batches.addLines(buffer.subarray(0, end));
    return end + 1;
  }
  for (end = buffer.length - 1; end > buffer.length - 4 && buffer[end]! >> 6 === 2; ) end--;
  batches.addPart(buffer.subarray(0, end));
  return end;
}

async function* bytesOf(stream: ReadableStream<Uint8Array | string>): AsyncGenerator<Uint8Array> {
  const reader = stream.getReader();
  const encoder = new TextEncoder();
  let halfPair = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    if (read.value instanceof Uint8Array) yield read.value;
    else if (typeof read.value === "string") {
      const text = halfPair + read.value;
      halfPair = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
      yield encoder.encode(text.slice(0, text.length - halfPair.length));
    } else {
      await reader.cancel();
      throw new PinfoldError(
        "invalid_input",
        "stream",
        `expected chunks of bytes or text, got ${describe(read.value)}`,
      );
    }
  }
  yield encoder.encode(halfPair);
}

/** Gives what is left after the last full batch: all of the stream, if there was none. */
export async function readBatches(stream: ReadableStream<Uint8Array | string>, batches: Batches): Promise<Uint8Array> {
  let buffer = new Uint8Array(FIRST_BUFFER);
  let length = 0;
  for await (let bytes of bytesOf(stream)) {
    while (bytes.length > 0) {
      if (length === BATCH_BYTES) {
        const start = flush(buffer, batches);
        buffer.copyWithin(0, start);
        length -= start;
      } else if (length === buffer.length) {
        const longer = new Uint8Array(Math.min(BATCH_BYTES, 4 * length));
        longer.set(buffer);
        buffer = longer;
      }
      const part = bytes.subarray(0, buffer.length - length);
      buffer.set(part, length);
      length += part.length;
      bytes = bytes.subarray(part.length);
    }
  }
  return buffer.subarray(0, length);
}
