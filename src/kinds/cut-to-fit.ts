import { omitted } from "../cutting/excerpt.js";
import { countLineEnds } from "../cutting/lines.js";
import { marker } from "../cutting/markers.js";
import type { Preview } from "../cutting/preview.js";
import { cutFile } from "./file/index.js";
import type { Context, ResultKind } from "./kind.js";

/** A kind's own cut. Where that cannot fit, one range of the text; and where no line fits, a marker alone. */
export function cutToFit(kind: ResultKind, text: string, maxTokens: number, context: Context): Preview {
  const preview = kind.cut(text, maxTokens, context) ?? cutFile(text, maxTokens, context);
  if (preview) return preview;
  const alone = marker(omitted(0, countLineEnds(text) + 1), context.ref);
  return { text: alone, tokens: context.scanner.tokens(alone), lines: [0], pinned: [] };
}
