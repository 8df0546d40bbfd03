// What stands around every kind's pack and cut. A kind is given the tool's own output; what the harness put before and
// after it may hold the user's words or a folder's rules, and goes back whole.

import { changed } from "../cut/context.js";
import type { Preview } from "../cut/preview.js";
import { numbersAfter, shifted } from "../cut/preview.js";
import { numberPrefixOf } from "../rules/readers.js";
import { unwrap, type Wrapping } from "../rules/wrapping.js";
import { countLineEnds } from "../text/lines.js";
import { cutData } from "./data.js";
import type { Context, Limits, ResultKind } from "./kind.js";
import { withLineEnds } from "./log/line-ends.js";
import { markerAlone } from "./packed.js";

/** A join may cost a token, so a cut that is over tries again this often. */
const TRIES = 3;
/** Most results are a line or two, in which no kind finds anything to pack. */
const LEAST_PACKED = 80;

interface Unwrapped extends Wrapping {
  readonly text: string;
  readonly body: string;
  readonly context: Context;
}

function unwrapped(kind: ResultKind, text: string, context: Context): Unwrapped {
  const wrapping = kind.cutEach ? { start: 0, end: text.length, headerLines: 0, footerLines: 0 } : unwrap(text);
  const { start, end, headerLines, footerLines } = wrapping;
  const own = changed(context, { numberPrefix: numberPrefixOf(context.action, text) });
  return { start, end, headerLines, footerLines, text, body: text.slice(start, end), context: own };
}

function belowHeader({ headerLines, context }: Unwrapped): Context {
  return headerLines === 0 ? context : changed(context, { linesAbove: (context.linesAbove ?? 0) + headerLines });
}

function rewrapped(
  { text, body, start, end, headerLines, footerLines, context }: Unwrapped,
  preview: Preview,
): Preview {
  if (body.length === text.length) return preview;
  const inner = shifted(preview, headerLines);
  const shown = text.slice(0, start) + inner.text + text.slice(end);
  const above = footerLines && headerLines + countLineEnds(withLineEnds(context.scanner, body)) + 1;
  const lines =
    inner.lines.length === 0 ? [] : numbersAfter(0, headerLines).concat(inner.lines, numbersAfter(above, footerLines));
  return { ...inner, text: shown, tokens: context.scanner.tokens(shown), lines };
}

/** A kind's own cut. Where that cannot fit, the plainest; and where no line fits, a marker alone. */
function cutBody(kind: ResultKind, given: string, maxTokens: number, context: Context): Preview {
  const body = withLineEnds(context.scanner, given);
  const preview = maxTokens > 0 ? (kind.cut(body, maxTokens, context) ?? cutData(body, maxTokens, context)) : undefined;
  return preview ?? markerAlone(body, context);
}

/** All that a result says in fewer tokens, or `undefined` where there is no such form. */
export function packResult(kind: ResultKind, text: string, context: Context): Preview | undefined {
  if (!kind.pack || context.packing === "off" || text.length < LEAST_PACKED) return undefined;
  const whole = unwrapped(kind, text, context);
  const packed = kind.pack(whole.body, belowHeader(whole));
  if (typeof packed !== "string") return packed && rewrapped(whole, packed);
  const { scanner } = context;
  // A carriage return may end a line, which moves the footer's numbers.
  if (whole.footerLines > 0 && packed.includes("\r")) return rewrapped(whole, asItIs(packed, scanner.tokens(packed)));
  // It is opened next in any case, to look for repeats.
  const shown = text.slice(0, whole.start) + packed + text.slice(whole.end);
  const opened = scanner.open(shown);
  return asItIs(shown, opened.tokens(0, opened.lineCount), opened.lineCount);
}

/** A result in at most `maxTokens`, if a marker fits that. The wrapping is cut only where the output cannot yield enough. */
export function cutToFit(kind: ResultKind, text: string, maxTokens: number, context: Context): Preview {
  const whole = unwrapped(kind, text, context);
  if (whole.body.length === text.length) return cutBody(kind, text, maxTokens, whole.context);
  let room = maxTokens - context.scanner.tokens(text.slice(0, whole.start) + text.slice(whole.end));
  for (let tries = 0; tries < TRIES && room > 0; tries++) {
    const preview = rewrapped(whole, cutBody(kind, whole.body, room, belowHeader(whole)));
    if (preview.tokens <= maxTokens) return preview;
    room -= (preview.tokens - maxTokens) << tries;
  }
  return cutBody({ ...kind, cut: cutData }, text, maxTokens, context);
}

/**
 * A result as it arrives: its output is cut to `limit`, and the wrapping comes on top. Where the output alone is within
 * its limit, the preview hides nothing. `packedTokens` is its size once packed, where the caller knows that.
 */
export function cutToLimit(
  kind: ResultKind,
  text: string,
  limit: number,
  limits: Limits,
  context: Context,
  packedTokens = 0,
): Preview {
  if (kind.cutEach)
    return kind.cutEach(limits, context) ?? cutToLimit({ ...kind, ...AS_ONE }, text, limits.document, limits, context);
  const whole = unwrapped(kind, text, context);
  const { body } = whole;
  const allowed = Math.max(limit, kind.limit === "document" || kind.isDocument?.(body, context) ? limits.document : 0);
  if (packedTokens - context.scanner.tokens(text.slice(0, whole.start) + text.slice(whole.end)) <= allowed) {
    const packed = (context.packing === "off" ? undefined : kind.pack?.(body, belowHeader(whole))) ?? body;
    const uncut = typeof packed === "string" ? asItIs(packed, context.scanner.tokens(packed)) : packed;
    if (uncut.tokens <= allowed) return rewrapped(whole, uncut);
  }
  // The planner gives a longer file less room. Beside a log, the length is not the file's.
  const room = context.action.verb === "mixed" ? allowed : limit;
  return rewrapped(whole, cutBody(kind, body, room, belowHeader(whole)));
}

const AS_ONE = { cutEach: undefined, pack: undefined, cut: cutData };

export function asItIs(text: string, tokens: number, lineCount: number = countLineEnds(text) + 1): Preview {
  return { text, tokens, lines: numbersAfter(0, lineCount), pinned: [], whole: true };
}
