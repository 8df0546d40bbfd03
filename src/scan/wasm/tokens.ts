import { LINE_FEED } from "../../../assembly/portable/units.ts";
import { type Text, toTokens } from "../scanner.js";
import type { Feed } from "./feed.js";

/** The codes before a unit on which its weight depends, rounded up to one number. */
const CONTEXT = 4;

/** It works a chunk at a time, beside the open text. */
export function wasmTokens(feed: Feed, text: Text): number {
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
