import type { Preview } from "../../cut/preview.js";
import { numbersAfter } from "../../cut/preview.js";
import { minify, minifyPrinted } from "../../pack/json.js";
import { JsonText } from "../../parse/json.js";
import { isRepr } from "../../parse/repr.js";
import { mayBeFile } from "../../rules/files.js";
import { countLineEnds } from "../../text/lines.js";
import type { Context } from "../kind.js";
import { LONGEST_PACKED, reportsAFailure } from "../packed.js";

/** A smaller saving, in characters, is not worth a change to the result. */
const LEAST_SAVING = 24;

/** An edit may quote a file's JSON, white space and all. */
export const mayPackJson = ({ action, packing }: Context): boolean => packing !== "off" && !mayBeFile(action);

function packed(text: string, context: Context): Pick<Preview, "text" | "lines"> | undefined {
  if (isRepr(text)) return { text: minifyPrinted(text), lines: numbersAfter(0, countLineEnds(text) + 1) };
  const source = new JsonText(text);
  let [shown, around, next] = ["", "", 0];
  const lines = [1];
  let line = 1;
  const copy = (to: number): void => {
    const part = text.slice(next, to);
    for (let count = countLineEnds(part); count > 0; count--) lines.push(++line);
    shown += part;
    around += part;
  };
  for (let block = source.block(0); block; block = source.block(next)) {
    copy(block.start);
    const json = text.slice(block.start, block.end);
    shown += minify(json, true);
    line += countLineEnds(json);
    next = block.end;
  }
  copy(text.length);
  // In a fence it is part of a document, and beside a failure it may be what a test got.
  return /```|~~~/.test(around) || reportsAFailure(around, context) ? undefined : { text: shown, lines };
}

export function packJson(text: string, context: Context): Preview | undefined {
  const form = text.length <= LONGEST_PACKED && mayPackJson(context) ? packed(text, context) : undefined;
  if (!form || text.length - form.text.length < LEAST_SAVING) return undefined;
  return { ...form, tokens: context.scanner.tokens(form.text), pinned: [], whole: true };
}
