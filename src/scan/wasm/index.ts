import { wasmModule } from "#wasm-module";
import { LINE_FEED } from "../../../assembly/portable/units.ts";
import type { Engine } from "../engine.js";
import { FACTOR, finishHash, freshLanes } from "../js/hash.js";
import { weigh } from "../js/tokens.js";
import { decode, type Text, toTokens } from "../scanner.js";
import { Feed } from "./feed.js";
import { Instance, type Kernels } from "./instance.js";

/** The codes before a unit on which its weight depends, rounded up to one number. */
const CONTEXT = 4;

/** Up to this many units are hashed sooner in JavaScript than they are copied in. */
const SHORT_HASH = 64;

/** Memory never shrinks, so an instance that has grown past this is let go. Lower, large texts pay for fresh pages. */
const KEPT_MEMORY = 24 << 20;

export class WasmEngine implements Engine<number, number> {
  readonly backend = "wasm";
  private current: Feed | undefined;
  private text: Text = "";
  /** Where each line begins in a text of bytes. */
  private byteStarts: Int32Array = new Int32Array(1);
  private lineCount = 0;

  constructor(private readonly module: WebAssembly.Module = wasmModule()) {
    this.current = new Feed(new Instance(module));
  }

  private get feed(): Feed {
    this.current ??= new Feed(new Instance(this.module));
    return this.current;
  }

  get calls(): Kernels {
    return this.feed.instance.kernels;
  }

  /** After a trap, or a huge text, the next call gets a new instance. */
  close(trapped: boolean): void {
    this.text = "";
    if (this.byteStarts.length > 1) this.byteStarts = new Int32Array(1);
    if (trapped || (this.current && this.current.instance.bytes.length > KEPT_MEMORY)) this.current = undefined;
  }

  /** It works a chunk at a time, beside the open text. */
  tokens(text: Text): number {
    const { feed } = this;
    if (feed.isSlowToCopy(text)) return toTokens(weigh(text as string, 0, text.length), text.length);
    const { kernels, bytes, ints, scratch } = feed.instance;
    let weight = 0;
    ints[(scratch - CONTEXT) >> 2] = LINE_FEED * 0x01010101;
    for (let from = 0; from < text.length; ) {
      if (from > 0) bytes.copyWithin(scratch - CONTEXT, scratch + feed.count - CONTEXT, scratch + feed.count);
      from = feed.next(text, from, scratch);
      weight += kernels.weighCodes(scratch, scratch + feed.count);
    }
    return toTokens(weight, text.length);
  }

  /** JavaScript takes the last few units, and all of them where it would have to copy them in one by one. */
  hash(text: string, seed: number): number {
    const { feed } = this;
    const { kernels, ints, stage, chunk } = feed.instance;
    const first = feed.instance.lanes >> 2;
    const lanes = freshLanes();
    let from = 0;
    ints.set(lanes, first);
    while (text.length - from > SHORT_HASH) {
      const count = Math.min(chunk, (text.length - from) & ~15);
      if (!feed.stageUnits(text, from, from + count)) break;
      kernels.mixUnits(stage, count, FACTOR);
      from += count;
    }
    for (let lane = 0; lane < lanes.length; lane++) lanes[lane] = ints[first + lane]!;
    return finishHash(lanes, text, from, seed);
  }

  load(text: Text): number {
    const { feed } = this;
    const { kernels, text: codes } = feed.instance;
    this.text = text;
    this.lineCount = 1;
    kernels.beginText(text.length);
    for (let from = 0, length = 0; from < text.length; length += feed.count) {
      const to = feed.next(text, from, codes + length);
      if (typeof text !== "string") this.noteByteStarts(from, to);
      kernels.addChunk(feed.count);
      from = to;
    }
    this.lineCount = kernels.endText();
    return this.lineCount;
  }

  private noteByteStarts(from: number, to: number): void {
    const { kernels, ints, stage } = this.feed.instance;
    const found: number = kernels.BYTE_STARTS.value;
    const count = kernels.findLines(stage, to - from, from, found);
    if (this.lineCount + count > this.byteStarts.length) {
      const longer = new Int32Array(4 * (this.lineCount + count));
      longer.set(this.byteStarts);
      this.byteStarts = longer;
    }
    this.byteStarts.set(ints.subarray(found >> 2, (found >> 2) + count), this.lineCount);
    this.lineCount += count;
  }

  lines(from: number, to: number): string {
    const { text, byteStarts, calls } = this;
    if (typeof text === "string") return text.slice(calls.startOf(from), calls.startOf(to) - 1);
    return decode(text.subarray(byteStarts[from], to < this.lineCount ? byteStarts[to]! - 1 : undefined));
  }

  pass(marks: readonly number[]): number {
    return this.feed.instance.pass(marks);
  }

  read(list: number): Int32Array {
    return this.feed.instance.read(list);
  }
}
