// From a kind's reading of a text to its cut. Failures are flagged here, by the same words for every kind.
import type { Context } from "../cut/context.js";
import { CALLERS, type Doc, FAILURE, ITEM, unitAt } from "../cut/doc.js";
import { cut } from "../cut/index.js";
import type { Preview } from "../cut/preview.js";
import { withoutLineNumber } from "../rules/line-numbers.js";
import { failureLines } from "./log/cut.js";

/** A command reports a failure from the margin. Source that only speaks of one indents it, or has it in a statement. */
const QUOTED = /^(?!--- FAIL)[\s+*#/>|-]| = |[;{,]\s*$/;
const HEAD_OF_LINE = 300;

export function markFailures(doc: Doc, { scanner, failures }: Context): void {
  const { text, starts, flags, quotes, failure } = doc;
  const lines = failure ? [] : failureLines(scanner, text, []);
  const lineStarts = lines.length > 0 ? scanner.open(text).starts() : [];
  for (const line of lines) {
    const start = lineStarts[line - 1]!;
    const unit = unitAt(doc, start);
    const head = text.slice(start, Math.min(lineStarts[line]! - 1, start + HEAD_OF_LINE));
    if (!quotes || !(flags[unit]! & ITEM || QUOTED.test(withoutLineNumber(head)))) flags[unit]! |= FAILURE;
  }
  const markEach = (flag: number, find: (from: number) => number): void => {
    for (let at = find(starts[0]!); at >= 0 && at < text.length; ) {
      const unit = unitAt(doc, at);
      flags[unit]! |= flag;
      at = find(Math.max(at + 1, starts[unit + 1]!));
    }
  };
  for (const word of failures) markEach(FAILURE | CALLERS, (from) => text.indexOf(word, from));
  if (failure)
    markEach(FAILURE, (from) => {
      failure.lastIndex = from;
      return failure.exec(text)?.index ?? -1;
    });
}

export function cutDoc(
  doc: Doc,
  maxTokens: number,
  context: Context,
  finish?: (kept: Preview) => Preview,
): Preview | undefined {
  markFailures(doc, context);
  doc.mark?.(maxTokens);
  return cut(doc, maxTokens, context, finish);
}
