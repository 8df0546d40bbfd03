const MAGIC = [0x28, 0xb5, 0x2f, 0xfd];
/** No checksum and no stated size, with a window of 128 KB. */
const FRAME_HEADER = [0, 7 << 3];
const BLOCK_BYTES = 100_000;

/** A zstd frame of stored blocks (RFC 8878), since Node 20 has no compressor. The real Codex sends compressed ones. */
export function zstd(text: string) {
  const bytes = Buffer.from(text);
  const parts = [Buffer.of(...MAGIC, ...FRAME_HEADER)];
  for (let at = 0; at < bytes.length; at += BLOCK_BYTES) {
    const block = bytes.subarray(at, at + BLOCK_BYTES);
    const header = Buffer.alloc(3);
    header.writeUIntLE((block.length << 3) | Number(at + BLOCK_BYTES >= bytes.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}
