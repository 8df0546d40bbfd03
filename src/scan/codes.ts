// Scanning sees one byte, a code, for each UTF-16 unit: ASCII is itself, a glyph of a failure word has a code of its
// own, and any other unit has its script's.
import { ARROW, BOX_BAR, BOX_DASH, BYTE_ORDER_MARK, FIRST_GLYPH, FIRST_TICK } from "../../assembly/portable/units.ts";
import { SCRIPTS } from "./token-weights.js";

const FIRST_SCRIPT = 0x80;
/** Han characters are dealt to several codes, so that two words of one length seldom look the same. */
const HAN = { first: 0x4e00, end: 0xa000, codes: 8 };

/** The characters beyond ASCII that failure words hold. Listed here, so that counting tokens needs no failure words. */
export const GLYPHS = "✗✘✕✖⨯❌×●错误エラー失败敗";

export interface Codes {
  readonly ofUnit: Uint8Array;
  /** The script's weight for each code; 0 for ASCII. */
  readonly weights: Uint8Array;
}

let built: Codes | undefined;

function build(): Codes {
  const ofUnit = new Uint8Array(0x10000);
  const weights = new Uint8Array(256);
  for (let unit = 0; unit < FIRST_SCRIPT; unit++) ofUnit[unit] = unit;
  SCRIPTS.forEach(([first, weight], index) => {
    ofUnit.fill(FIRST_SCRIPT + index, first, SCRIPTS[index + 1]?.[0]);
    weights[FIRST_SCRIPT + index] = weight;
  });
  const setApart = (glyph: string, code: number): void => {
    weights[code] = weights[ofUnit[glyph.charCodeAt(0)]!]!;
    ofUnit[glyph.charCodeAt(0)] = code;
  };
  for (let turn = 1; turn < HAN.codes; turn++) setApart(String.fromCharCode(HAN.first + turn), BYTE_ORDER_MARK - turn);
  for (let filled = HAN.codes; HAN.first + filled < HAN.end; filled *= 2) {
    ofUnit.copyWithin(HAN.first + filled, HAN.first, Math.min(HAN.first + filled, HAN.end - filled));
  }
  setApart("\ufeff", BYTE_ORDER_MARK);
  let next = FIRST_TICK;
  for (const tick of "✓✔√") setApart(tick, next++);
  next = FIRST_GLYPH;
  for (const glyph of GLYPHS) setApart(glyph, next++);
  setApart("│", BOX_BAR);
  setApart("─", BOX_DASH);
  setApart("→", ARROW);
  return { ofUnit, weights };
}

export function codes(): Codes {
  built ??= build();
  return built;
}
