// The way in. The copy can cost more than the scan, so each runtime takes its fastest. Without a native Buffer, as in
// workerd, the encoder is twice as fast as a loop for a one-byte string, and slower than it for a two-byte one.
import { codes } from "../codes.js";
import type { Text } from "../scanner.js";
import type { Instance } from "./instance.js";

/** Up to this length a loop in JavaScript is quicker than a call into the runtime. */
const SHORT = 24;

interface Utf16Writer {
  ucs2Write(text: string): number;
}
interface BufferClass {
  readonly prototype: object;
  from(memory: ArrayBufferLike, offset: number, length: number): Utf16Writer;
}

/** A native Buffer writes UTF-16 several times faster than anything encodes UTF-8. A polyfill lacks `ucs2Write`. */
function nativeBuffer(): BufferClass | undefined {
  const found = (globalThis as unknown as { Buffer?: BufferClass }).Buffer;
  return found && "ucs2Write" in found.prototype ? found : undefined;
}

/** An engine answers at once for a string that it keeps as one byte a character, which is the kind it encodes quickly. */
const TWO_BYTE = /[\u0100-\uffff]/;

/** Copies a text in by chunks, and narrows each to its codes. */
export class Feed {
  /** How many codes the last chunk gave. */
  count = 0;
  private readonly ofUnit = codes().ofUnit;
  private readonly buffer = nativeBuffer();
  private stage: Uint8Array = new Uint8Array(0);
  private encoder: InstanceType<typeof TextEncoder> | undefined;
  private writer: Utf16Writer | undefined;

  constructor(readonly instance: Instance) {}

  /** Narrows the chunk of `text` that begins at `from` to `out`, and gives where the next one begins. */
  next(text: Text, from: number, out: number): number {
    const { kernels, bytes, stage, chunk } = this.instance;
    let to = Math.min(text.length, from + chunk);
    this.count = to - from;
    if (typeof text !== "string") {
      // A chunk ends before the character that it would split.
      for (let back = 1; back <= 3 && to < text.length; back++) {
        if (text[to - back]! >= 0xc0) to -= back;
        else if (text[to - back]! >= 0x80) continue;
        break;
      }
      bytes.set(text.subarray(from, to), stage);
      this.count = kernels.narrowUtf8(stage, to - from, out);
    } else if (text.length > SHORT && this.stageUnits(text, from, to)) kernels.narrowUtf16(stage, to - from, out);
    else if (text.length <= SHORT || TWO_BYTE.test(text.slice(from, to))) {
      const { ofUnit } = this;
      for (let at = from; at < to; at++) bytes[out + at - from] = ofUnit[text.charCodeAt(at)]!;
    } else {
      this.encoder ??= new TextEncoder();
      kernels.narrowUtf8(stage, this.encoder.encodeInto(text.slice(from, to), this.stage).written, out);
    }
    return to;
  }

  /** Copies the units themselves to the stage, if this runtime has a quicker way than reading each. */
  stageUnits(text: string, from: number, to: number): boolean {
    if (this.stage.length === 0) {
      const { bytes, stage, chunk } = this.instance;
      this.stage = bytes.subarray(stage, stage + 2 * chunk);
      this.writer = this.buffer?.from(bytes.buffer, stage, 2 * chunk);
    }
    this.writer?.ucs2Write(text.slice(from, to));
    return this.writer !== undefined;
  }
}
