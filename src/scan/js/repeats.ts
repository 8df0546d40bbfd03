// The twin of assembly/repeats.ts.
import { ARROW } from "../../../assembly/portable/units.ts";
import { codes } from "../codes.js";

function hash(text: string, from: number, to: number, least: number): number {
  const { ofUnit } = codes();
  let sum = 0;
  let before = 0;
  for (let at = from; at < to; at++) {
    const code = ofUnit[text.charCodeAt(at)]!;
    const unit = code & ((least - 1 - code) >> 31);
    if (unit === before) continue;
    const mixed = (Math.imul(Math.imul(unit, before + 131), 0x2f1d) << 16) >> 16;
    sum = (sum + Math.imul(mixed, mixed ^ unit)) | 0;
    before = unit;
  }
  return sum ^ (sum >>> 15);
}

export function hashLettersOf(text: string, from: number, to: number): number {
  return hash(text, from, to, 65);
}

export function fingerprint(text: string, from: number, to: number): number {
  const { ofUnit } = codes();
  let start = from;
  for (; start < to; start++) {
    const code = ofUnit[text.charCodeAt(start)]!;
    if (!(code <= 32 || (code >= 48 && code <= 58) || code === 124 || code === ARROW)) break;
  }
  return hash(text, start, to, 33);
}
