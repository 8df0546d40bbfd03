// The WASM instance with the tables for counting tokens filled in. This is the only file that knows the loader.
import { instantiateSync } from "@assemblyscript/loader";
import { codes } from "../codes.js";
import type { Calls } from "../engine.js";
import { asciiClasses, patternBanks } from "../token-tables.js";
import { CLASS_WEIGHTS } from "../token-weights.js";

type Table = "CODES" | "CLASSES" | "BANKS" | "SCRIPT_WEIGHTS" | "NIBBLES" | "CHAINS" | "WORDS";
type Area = "STAGE" | "SCRATCH" | "LANES" | "TEXT" | "BYTE_STARTS";

/** The exports of assembly/index.ts. Arrays go by their addresses. */
export interface Kernels extends Calls<number, number>, Record<Table | Area | "CHUNK", WebAssembly.Global> {
  memory: WebAssembly.Memory;
  narrowUtf16(units: number, count: number, out: number): void;
  narrowUtf8(bytes: number, length: number, out: number): number;
  findLines(text: number, length: number, base: number, out: number): number;
  beginText(mostCodes: number): void;
  addChunk(count: number): void;
  endText(): number;
  mixUnits(units: number, count: number, factor: number): void;
  weighRuns(): void;
  weighCodes(from: number, to: number): number;
  newMarks(count: number): number;
  release(): void;
}

/** Where an AssemblyScript array has the address of its numbers, and its length. */
const DATA = 1;
const LENGTH = 3;
/** Short results share a buffer of this many numbers, since making a buffer costs more than filling it. */
const POOL = 8192;

export class Instance {
  readonly kernels: Kernels;
  // Reading a global is a call, so these are read once.
  readonly chunk: number;
  readonly stage: number;
  readonly scratch: number;
  readonly lanes: number;
  readonly text: number;
  /** Whether the tables of failure words are filled in too. */
  hasWords = false;
  private byteView = new Uint8Array(0);
  private intView = new Int32Array(0);
  private pool = new Int32Array(0);
  private pooled = 0;

  constructor(module: WebAssembly.Module) {
    const kernels = instantiateSync(module, {}).instance.exports as unknown as Kernels;
    this.kernels = kernels;
    this.chunk = kernels.CHUNK.value;
    this.stage = kernels.STAGE.value;
    this.scratch = kernels.SCRATCH.value;
    this.lanes = kernels.LANES.value;
    this.text = kernels.TEXT.value;
    kernels.beginText(0);
    this.fill("CODES", codes().ofUnit);
    this.fill("SCRIPT_WEIGHTS", codes().weights);
    this.fill("CLASSES", [...asciiClasses(), ...CLASS_WEIGHTS]);
    this.fill("BANKS", patternBanks());
    kernels.weighRuns();
  }

  fill(table: Table, values: ArrayLike<number>): void {
    this.bytes.set(values, this.kernels[table].value);
  }

  // The module grows its memory as it needs, which empties the views of it.
  get bytes(): Uint8Array {
    if (this.byteView.length === 0) this.byteView = new Uint8Array(this.kernels.memory.buffer);
    return this.byteView;
  }

  get ints(): Int32Array {
    if (this.intView.length === 0) this.intView = new Int32Array(this.kernels.memory.buffer);
    return this.intView;
  }

  pass(numbers: ArrayLike<number>): number {
    const array = this.kernels.newMarks(numbers.length);
    if (numbers.length > 0) this.ints.set(numbers, this.ints[(array >>> 2) + DATA]! >>> 2);
    return array;
  }

  /** A copy of an array that a call gave. All that the call allocated is then released. */
  read(array: number): Int32Array {
    const { ints } = this;
    const first = ints[(array >>> 2) + DATA]! >>> 2;
    const count = ints[(array >>> 2) + LENGTH]!;
    const numbers = ints.subarray(first, first + count);
    this.kernels.release();
    if (count > POOL / 4) return numbers.slice();
    if (this.pooled + count > this.pool.length) [this.pool, this.pooled] = [new Int32Array(POOL), 0];
    this.pool.set(numbers, this.pooled);
    this.pooled += count;
    return this.pool.subarray(this.pooled - count, this.pooled);
  }
}
