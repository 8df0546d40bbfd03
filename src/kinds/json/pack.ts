import type { Preview } from "../../cutting/preview.js";
import type { Action } from "../../harness/action.js";
import type { Context } from "../kind.js";
import { ifShorter, LONGEST_PACKED, packData, STRING_LEVELS } from "../packing/data.js";
import { mayBeFile } from "../packing/files.js";
import { isRepr, literalsOf, withLiterals } from "./repr.js";

const ENVELOPE = /^\s*\{[^[]{0,200}"content"\s*:\s*\[\s*\{\s*"type"\s*:\s*"text"/;

/** How many levels of strings may be packed, or `undefined` for not even the JSON itself, since it may be a file. */
export function levelsToPack(text: string, action: Action): number | undefined {
  if (!mayBeFile(action)) return STRING_LEVELS;
  return ENVELOPE.test(text) ? 0 : undefined;
}

function packRepr(text: string, { action, scanner }: Context): Preview | undefined {
  const packed = withLiterals(text, literalsOf(text), (value) => {
    const levels = levelsToPack(value, action);
    return levels === undefined ? value : packData(value, { levels, hasCode: true }).text;
  });
  return ifShorter(scanner, text, { text: packed, lines: packed.split("\n").map(() => 0) });
}

export function packJson(text: string, context: Context): Preview | undefined {
  if (text.length > LONGEST_PACKED) return undefined;
  if (isRepr(text)) return packRepr(text, context);
  const levels = levelsToPack(text, context.action);
  return levels === undefined ? undefined : ifShorter(context.scanner, text, packData(text, { levels }));
}
