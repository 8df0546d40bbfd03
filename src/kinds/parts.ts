// A result of several text blocks: the outputs of a script's commands, a search's sources, an MCP server's answer. Each
// is packed and cut as its own kind, under its own limit.

import { changed } from "../cut/context.js";
import { fitted } from "../cut/fit.js";
import type { Preview } from "../cut/preview.js";
import { shifted } from "../cut/preview.js";
import { fairShare } from "../cut/share.js";
import { pathTo } from "../parse/paths.js";
import type { Action } from "../rules/action.js";
import { unwrap } from "../rules/wrapping.js";
import { countLineEnds } from "../text/lines.js";
import { asItIs, cutToFit, cutToLimit, packResult } from "./cut-to-fit.js";
import { data } from "./data.js";
import type { Context, Evidence, Limits, ResultKind } from "./kind.js";
import { withLineEnds } from "./log/line-ends.js";
import { media } from "./media.js";

/** More parts than this are the records of one list, and are judged together. */
const MAX_PARTS = 64;
/** The commands of one script share this many limits of each sort. */
const MAX_LIMITS = 4;
/** With less than this for each part, the parts are cut as one text. */
const LEAST_PART = 40;

interface Part {
  readonly text: string;
  /** `media` for what the harness wrote, which stays as it is. */
  readonly kind: ResultKind;
  readonly action: Action;
}

interface Placed extends Part {
  readonly linesAbove: number;
  readonly path: string;
}

/** A script's outputs are its calls' only where there is one for each; otherwise each may be from any of them. */
function actionsFor(action: Action, count: number): readonly Action[] {
  const { calls = [] } = action;
  const printing = calls.filter(({ verb }) => verb !== "edit" && verb !== "other");
  return [calls, printing].find(({ length }) => length === count) ?? [];
}

function partsOf({ action, text, parts = [text], kindOf }: Evidence): Part[] {
  const { start, end } = unwrap(text);
  let offset = 0;
  const isOutput = parts.map(({ length }) => {
    offset += length + 1;
    return offset - 1 > start && offset - 1 - length <= end;
  });
  const actions = actionsFor(action, isOutput.filter(Boolean).length);
  let outputs = 0;
  return parts.map((part, at) => {
    const own = (isOutput[at] && actions[outputs++]) || action;
    return { text: part, kind: isOutput[at] ? kindOf(part, own) : media, action: own };
  });
}

function placed(parts: readonly Part[], { scanner }: Context): Placed[] {
  let lines = 0;
  return parts.map((part, at) => {
    const linesAbove = lines;
    lines += countLineEnds(withLineEnds(scanner, part.text)) + 1;
    return { ...part, linesAbove, path: pathTo("", at) };
  });
}

function contextFor({ action, linesAbove, path }: Placed, context: Context): Context {
  return changed(context, { action, linesAbove, path });
}

function packEach(parts: readonly Placed[], context: Context): Preview[] {
  return parts.map((part) => {
    return (
      packResult(part.kind, part.text, contextFor(part, context)) ??
      asItIs(part.text, context.scanner.tokens(part.text))
    );
  });
}

function joined(parts: readonly Placed[], previews: readonly Preview[], { scanner }: Context): Preview {
  const inPlace = previews.map((preview, at) => shifted(preview, parts[at]!.linesAbove));
  const texts = inPlace.map(({ text }) => text);
  const text = texts.join("\n");
  return {
    text,
    parts: texts,
    whole: inPlace.every(({ whole }) => whole),
    tokens: scanner.tokens(text),
    // A part that is not cut by lines shows none of them as it was.
    lines: inPlace.flatMap(({ text, lines }) => (lines.length > 0 ? lines : text.split("\n").map(() => 0))),
    pinned: inPlace.flatMap(({ pinned }) => pinned),
  };
}

function cutEach(parts: readonly Placed[], limits: Limits, context: Context): Preview | undefined {
  const previews = packEach(parts, context);
  const count = context.action.calls ? MAX_LIMITS : 1;
  for (const sort of ["cap", "document"] as const) {
    const isOfSort = (at: number): boolean => parts[at]!.kind.limit === sort;
    const sizes = previews.flatMap(({ tokens }, at) => (isOfSort(at) ? Math.min(tokens, limits[sort]) : []));
    const limit = Math.min(limits[sort], fairShare(sizes, (sort === "cap" ? MAX_LIMITS : count) * limits[sort]));
    if (limit < Math.min(LEAST_PART, limits[sort])) return undefined;
    parts.forEach((part, at) => {
      if (!isOfSort(at) || previews[at]!.tokens <= Math.max(limit, limits.wholeUpTo?.(part.kind) ?? 0)) return;
      previews[at] = cutToLimit(
        part.kind,
        part.text,
        limit,
        { cap: limit, document: limit },
        contextFor(part, context),
      );
    });
  }
  return joined(parts, previews, context);
}

function cutAll(parts: readonly Placed[], maxTokens: number, context: Context): Preview | undefined {
  const packed = packEach(parts, context);
  const sizesOf = (stays: boolean): number[] =>
    packed.flatMap(({ tokens }, at) => ((parts[at]!.kind === media) === stays ? tokens : []));
  const staying = sizesOf(true).reduce((sum, size) => sum + size, 0);
  return fitted(maxTokens, (room) => {
    const limit = Math.max(LEAST_PART, fairShare(sizesOf(false), room - staying - parts.length));
    const previews = parts.map((part, at) =>
      part.kind === media || packed[at]!.tokens <= limit
        ? packed[at]!
        : cutToFit(part.kind, part.text, limit, contextFor(part, context)),
    );
    return joined(parts, previews, context);
  });
}

/** To a fold it is what its longest part is, but that it keeps whatever any part asks to have kept. */
function refine(evidence: Evidence): ResultKind {
  const all = partsOf(evidence);
  const outputs = all.filter(({ kind }) => kind !== media).sort((a, b) => b.text.length - a.text.length);
  const kinds = outputs.map(({ kind }) => kind);
  const main = kinds[0] ?? data;
  return {
    ...main,
    name: kinds.every(({ name }) => name === main.name) ? main.name : "parts",
    limit: kinds.some(({ limit }) => limit === "cap") ? "cap" : main.limit,
    pack(_, context) {
      const inPlace = placed(all, context);
      const previews = packEach(inPlace, context);
      return previews.some(({ text }, at) => text !== all[at]!.text) ? joined(inPlace, previews, context) : undefined;
    },
    cut: (_, maxTokens, context) => cutAll(placed(all, context), maxTokens, context),
    cutEach: (limits, context) => cutEach(placed(all, context), limits, context),
    // A pointer would join the parts.
    repeats: (action, text) => (outputs.length === 1 ? main.repeats(action, text) : "never"),
    staysInPlay: kinds.some(({ staysInPlay }) => staysInPlay),
    isQuoted: () => outputs.some(({ kind, action }) => kind.isQuoted?.(action)),
    reportsFailures: kinds.some(({ reportsFailures }) => reportsFailures),
  };
}

export const parts: ResultKind<"parts"> = {
  ...data,
  name: "parts",
  recognises: ({ parts: { length } = [] }) => length > 1 && length <= MAX_PARTS,
  refine,
};
