// A tool's structured answer. It stays JSON, and its long strings are cut as what they hold.

import { changed } from "../../cut/context.js";
import { fitted } from "../../cut/fit.js";
import type { Preview } from "../../cut/preview.js";
import { fairShare } from "../../cut/share.js";
import { minify } from "../../pack/json.js";
import { JsonText, skipSpace, stringAt, stringEnd } from "../../parse/json.js";
import { pathTo } from "../../parse/paths.js";
import { isRepr, literalsOf, withLiterals } from "../../parse/repr.js";
import { countLineEnds } from "../../text/lines.js";
import { cutToFit } from "../cut-to-fit.js";
import type { Context, Evidence, ResultKind } from "../kind.js";
import { cutRecordsInLines, cutText } from "../page/cut.js";
import { cutValue } from "./cut.js";
import { mayPackJson, packJson } from "./pack.js";

type KindOf = (text: string) => ResultKind;

/** The keys under which harnesses wrap a command's output in JSON. */
const OUTPUT_KEY = /"(?:output|stdout|stderr|result|text|content)"\s*:\s*"/g;
/** Rows as Python prints them, which are no JSON, and are cut between their records as text. */
const PYTHON_VALUE = /^(?:\[?\{'\w|\[\(['\d])[^\n]{300}/;
/** With fewer lines than this in its strings, JSON is an answer of its own and wraps no output. */
const LEAST_WRAPPED_LINES = 20;
/** This many characters show whether a text is JSON. The cut reads the rest, and falls back on lines if it is not. */
const HEAD = 32_000;
/** JSON within more strings than this is cut as text. */
const MOST_LEVELS = 4;

const ENVELOPE = /"type"\s*:\s*"text"|\(type='text'/;
const ENVELOPE_WITHIN = 300;

const asLines = (text: string): string => text.replaceAll("\\n", "\n");

function cutJson(text: string, maxTokens: number, context: Context, kindOf: KindOf, level = 0): Preview | undefined {
  const { scanner } = context;
  // Any string but an envelope's text block may be a file, which is never packed.
  const packing = ENVELOPE.test(text.slice(0, ENVELOPE_WITHIN)) ? context.packing : "off";
  const cutString = (inner: string, most: number, path: string): string => {
    if (scanner.tokens(inner) <= most) return inner;
    const kind = kindOf(inner);
    const cut: ResultKind["cut"] = () =>
      level < MOST_LEVELS ? cutJson(inner, most, changed(context, { path }), kindOf, level + 1) : undefined;
    return cutToFit(
      kind.name === "json" ? { ...json, cut } : kind,
      inner,
      most,
      changed(context, { linesAbove: 0, packing, path }),
    ).text;
  };
  if (isRepr(text)) {
    const literals = literalsOf(text);
    const frame = scanner.tokens(withLiterals(text, literals, () => ""));
    if (frame > maxTokens / 2) return cutText(text, maxTokens, context);
    const sizes = literals.map(({ value }) => scanner.tokens(value));
    return fitted(maxTokens, (room) => {
      const each = fairShare(sizes, room - frame);
      const shown = withLiterals(text, literals, (value, at) => cutString(value, each, pathTo(context.path, at)));
      return { text: shown, tokens: scanner.tokens(shown), lines: [], pinned: [] };
    });
  }

  const source = new JsonText(text);
  const root = source.main();
  const pack = mayPackJson(context) ? (raw: string) => minify(raw, true) : undefined;
  const preview = root && !root.isCutShort && cutValue(source, root, { context, maxTokens, pack, cutString });
  if (preview) return preview;
  return kindOf(text).limit === "cap" ? undefined : cutRecordsInLines(text, maxTokens, context);
}

/** A kind whose text stands in the strings of JSON. */
export function insideJson(kind: ResultKind): ResultKind {
  return {
    ...kind,
    pack: undefined,
    cut: (text, maxTokens, context) =>
      cutJson(text, maxTokens, context, () => kind) ?? kind.cut(text, maxTokens, context),
    repeats: () => "never",
    asLines,
  };
}

function recognises({ action, body }: Evidence): boolean {
  if (isRepr(body)) return true;
  // What a read prints is a file, whatever its syntax; but a read tool may also answer `{ path, content }`.
  const reads = action.verb === "read" || action.verb === "mixed" || action.verb === "edit";
  if (reads && !/^\s*[[{]/.test(body)) return false;
  const main = new JsonText(body.slice(0, HEAD)).main();
  if (!main) return !reads && PYTHON_VALUE.test(body);
  // More JSON on the next line makes it a table of records.
  if (!main.isCutShort && body[skipSpace(body, main.end)] === "{") return false;
  const printsFile = reads && action.paths.some((path) => /\.(?:json\w*|ipynb|lock|map)$/.test(path));
  return !printsFile || wrappedOutput(body) !== undefined;
}

/** The output of a command or the text of a file, where the JSON is little but a wrapper for that. */
function wrappedOutput(body: string): string | undefined {
  if (!body.includes("\\n")) return undefined;
  let longest = { start: 0, end: 0 };
  let total = 0;
  for (OUTPUT_KEY.lastIndex = 0; OUTPUT_KEY.test(body); ) {
    const start = OUTPUT_KEY.lastIndex - 1;
    const end = stringEnd(body, start);
    if (end < 0) break;
    if (end - start > longest.end - longest.start) longest = { start, end };
    total += end - start;
    OUTPUT_KEY.lastIndex = end;
  }
  return total >= body.length / 2 ? stringAt(body, longest) : undefined;
}

function refine({ action, body, kindOf }: Evidence): ResultKind {
  const output = wrappedOutput(body);
  const held = output !== undefined && countLineEnds(output) >= LEAST_WRAPPED_LINES - 1 ? kindOf(output) : undefined;
  if (held?.limit === "cap") return insideJson(held);
  return {
    ...json,
    cut: (text, maxTokens, context) => cutJson(text, maxTokens, context, kindOf),
    reportsFailures: held?.reportsFailures ?? action.verb === "run",
  };
}

export const json: ResultKind<"json"> = {
  name: "json",
  recognises,
  refine,
  limit: "document",
  chanceOfRecall: 0.4,
  pack: packJson,
  cut: () => undefined,
  // A pointer in the middle of JSON would break it, but it may stand in the text around.
  repeats: (_, text) => (/^\s*[[{]/.test(text) ? "identical" : "runs"),
  staysInPlay: true,
  reportsFailures: false,
  asLines,
};
