// One text to one preview, by what the text is.

import { omitted } from "../cutting/excerpt.js";
import { countLineEnds } from "../cutting/lines.js";
import { marker } from "../cutting/markers.js";
import type { Preview } from "../cutting/preview.js";
import type { Scanner } from "../scan/index.js";
import { capDiff, isDiff } from "./diff.js";
import { capFile, type FileCut } from "./file/cut.js";
import { capJson } from "./json/cut.js";
import { capLog } from "./log/cut.js";
import { capSearch } from "./search.js";

export interface Shape {
  /** How its lines are cut; in JSON, those of its long strings. */
  readonly lines: "log" | "file" | "search";
  readonly json: boolean;
}

export interface ShapedCut extends FileCut {
  readonly failures: readonly string[];
}

function capLines(scanner: Scanner, text: string, lines: Shape["lines"], cut: ShapedCut): Preview {
  if (lines === "log") return capLog(scanner, text, cut);
  const preview =
    (lines === "search" ? capSearch(scanner, text, cut) : isDiff(text) ? capDiff(scanner, text, cut) : undefined) ??
    capFile(scanner, text, cut);
  if (preview) return preview;
  const alone = marker(omitted(0, countLineEnds(text) + 1), cut.ref);
  return { text: alone, tokens: scanner.tokens(alone), lines: [0], pinned: [] };
}

/** Cuts a text that is over `cut.maxTokens`. Each way of cutting hands on to a plainer one where it cannot fit. */
export function capByShape(scanner: Scanner, text: string, shape: Shape, cut: ShapedCut): Preview {
  const capString = (inner: string, maxTokens: number): string =>
    scanner.tokens(inner) <= maxTokens ? inner : capLines(scanner, inner, shape.lines, { ...cut, maxTokens }).text;
  return (shape.json && capJson(scanner, text, { ...cut, capString })) || capLines(scanner, text, shape.lines, cut);
}
