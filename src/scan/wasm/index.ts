import { wasmModule } from "#wasm-module";
import type { Engine } from "../engine.js";
import { FACTOR, finishHash, freshLanes } from "../js/hash.js";
import { decode, type Text } from "../scanner.js";
import { wordTables } from "../word-tables.js";
import type { Feed } from "./feed.js";
import { nibbleFilter } from "./filter.js";
import type { Instance, Kernels } from "./instance.js";
import { Slot } from "./slot.js";
import { wasmTokens } from "./tokens.js";

/** Up to this many units are hashed sooner in JavaScript than they are copied in. */
const SHORT_HASH = 64;

function fillWords(instance: Instance): void {
  const { words, chains, literals } = wordTables();
  instance.fill("NIBBLES", nibbleFilter(literals));
  instance.fill("CHAINS", chains);
  instance.fill("WORDS", words);
  instance.hasWords = true;
}

export class WasmEngine implements Engine<number, number> {
  readonly backend = "wasm";
  private text: Text = "";
  /** Where each line begins in a text of bytes. */
  private byteStarts: Int32Array = new Int32Array(1);
  private lineCount = 0;

  constructor(private readonly slot = new Slot(wasmModule())) {}

  private get feed(): Feed {
    return this.slot.feed;
  }

  get calls(): Kernels {
    return this.feed.instance.kernels;
  }

  close(trapped: boolean): void {
    this.text = "";
    if (this.byteStarts.length > 1) this.byteStarts = new Int32Array(1);
    this.slot.close(trapped);
  }

  tokens(text: Text): number {
    return wasmTokens(this.feed, text);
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
    if (!feed.instance.hasWords) fillWords(feed.instance);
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

  pass(marks: ArrayLike<number>): number {
    return this.feed.instance.pass(marks);
  }

  read(list: number): Int32Array {
    return this.feed.instance.read(list);
  }
}
