// The twin of assembly/tokens.ts. JavaScript is quickest with the weight of every run of four classes in one table.
import { codes } from "../codes.js";
import { decode, type Text, toTokens } from "../scanner.js";
import { asciiClasses, BANK_SIZE, patternBanks } from "../token-tables.js";
import { CLASS_WEIGHTS } from "../token-weights.js";

interface Tables {
  /** By unit: its class in the low nibble, and above it its script's weight. */
  readonly units: Uint16Array;
  /** By four classes, a nibble each, the earliest highest. */
  readonly runs: Int8Array;
}

let built: Tables | undefined;

function build(): Tables {
  const { ofUnit, weights } = codes();
  const units = new Uint16Array(0x10000);
  for (let unit = 0; unit < units.length; unit++) units[unit] = weights[ofUnit[unit]!]! << 4;
  units.set(asciiClasses());
  const banks = patternBanks();
  const runs = new Int8Array(0x10000);
  for (let run = 0; run < runs.length; run++) {
    let weight = CLASS_WEIGHTS[run & 15]!;
    for (let bank = 0; bank < banks.length; bank += BANK_SIZE) {
      const front = banks[bank + (run >> 12)]! & banks[bank + 16 + ((run >> 8) & 15)]!;
      const matches = front & banks[bank + 32 + ((run >> 4) & 15)]! & banks[bank + 48 + (run & 15)]!;
      weight += banks[bank + 64 + (matches & 15)]! + banks[bank + 80 + ((matches >> 4) & 15)]!;
    }
    runs[run] = weight;
  }
  return { units, runs };
}

const WEIGHED_AT_ONCE = 1 << 20;

/** The weight of `text[from, to)`, which depends on the three units before it; before the text stand line ends. */
export function weigh(text: string, from: number, to: number): number {
  built ??= build();
  const { units, runs } = built;
  let run = 0;
  for (let at = from - 3; at < from; at++) run = (run << 4) | (units[at < 0 ? 10 : text.charCodeAt(at)]! & 15);
  let total = 0;
  for (let start = from; start < to; start += WEIGHED_AT_ONCE) {
    // A sum that provably stays within 32 bits needs no check for overflow.
    let weight = 0;
    for (let at = start, end = Math.min(to, start + WEIGHED_AT_ONCE); at < end; at++) {
      const entry = units[text.charCodeAt(at)]!;
      run = ((run << 4) | (entry & 15)) & 0xffff;
      weight = (weight + runs[run]! + (entry >> 4)) | 0;
    }
    total += weight;
  }
  return total;
}

export function jsTokens(input: Text): number {
  const units = decode(input);
  return toTokens(weigh(units, 0, units.length), units.length);
}
