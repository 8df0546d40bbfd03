// gzip and zstd, for files and for request bodies. Node 20's zlib has no zstd.
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { Decompress } from "fzstd";
import { PinfoldError } from "../errors.js";

type Bytes = Uint8Array<ArrayBuffer>;

function unzstd(bytes: Uint8Array, limit: number): Bytes {
  const parts: Uint8Array[] = [];
  let size = 0;
  new Decompress((part) => {
    size += part.length;
    if (size > limit) throw Object.assign(new RangeError(), { code: "ERR_BUFFER_TOO_LARGE" });
    parts.push(part);
  }).push(bytes, true);
  return Buffer.concat(parts);
}

/** Stops as soon as the result passes `limit` bytes. `name` stands in its errors. */
export async function decompress(bytes: Uint8Array, how: "gzip" | "zstd", limit: number, name: string): Promise<Bytes> {
  try {
    return how === "zstd" ? unzstd(bytes, limit) : await promisify(gunzip)(bytes, { maxOutputLength: limit });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE"
      ? new PinfoldError("limit_exceeded", name, `it holds more than ${Math.round(limit / 1e6)} MB, which is the limit`)
      : new PinfoldError("invalid_input", name, `the ${how} data is damaged or cut short`);
  }
}
