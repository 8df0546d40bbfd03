// A file's bytes, gzipped or not, as text.
import { encodingOf } from "../../encoding.js";
import { PinfoldError } from "../../errors.js";

/** Just under the longest string that V8 can hold. */
export const MAX_FILE_BYTES = 500_000_000;

const ZSTD_MAGIC = [0x28, 0xb5, 0x2f, 0xfd];

export function tooLarge(name: string): PinfoldError {
  return new PinfoldError("limit_exceeded", name, `it holds more than ${MAX_FILE_BYTES / 1e6} MB, which is the limit`);
}

async function gunzip(bytes: Uint8Array<ArrayBuffer>, name: string): Promise<Uint8Array> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES) throw tooLarge(name);
      stream.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit);
  try {
    return new Uint8Array(await new Response(stream).arrayBuffer());
  } catch {
    throw size > MAX_FILE_BYTES
      ? tooLarge(name)
      : new PinfoldError("invalid_input", name, "the gzip data is damaged or cut short");
  }
}

/** Bad UTF-8 is let through, since a log that is still being written may end inside a character. */
export async function decodeFile(file: Uint8Array, name: string, encoding?: string): Promise<string> {
  if (file.length > MAX_FILE_BYTES) throw tooLarge(name);
  const bytes = file[0] === 0x1f && file[1] === 0x8b ? await gunzip(file as Uint8Array<ArrayBuffer>, name) : file;
  if (ZSTD_MAGIC.every((byte, at) => bytes[at] === byte)) {
    throw new PinfoldError(
      "invalid_input",
      name,
      "this is zstd; decompress it with zstd -d, or use the pinfold command",
    );
  }
  const text = new TextDecoder(encoding ?? encodingOf(bytes)).decode(bytes);
  if (text.slice(0, 1024).includes("\0")) throw new PinfoldError("invalid_input", name, "this is binary, not text");
  return text;
}
