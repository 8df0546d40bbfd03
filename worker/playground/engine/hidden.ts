// What a marker stands for.
import { withoutColours } from "../../../src/kinds/log-lines.js";
import { goneMarker } from "../../../src/kinds/state/changes.js";
import { minify } from "../../../src/pack/json.js";
import type { Plan, ViewResult } from "../../../src/plan/index.js";
import { sectionsOf } from "../../../src/recall/sections.js";
import { sourceOf } from "../../../src/recall/source.js";
import { unwrap } from "../../../src/rules/wrapping.js";
import { MARKER, markersIn, rangeOf } from "./markers.js";
import { childrenOf, innermost, itemsNamed, type Scope } from "./nested.js";

export interface Hidden {
  readonly title: string;
  readonly text: string;
  /** The number of its first line, where its lines are what the marker counts. */
  readonly first?: number;
}

/** The text of a ref, as `recall` gives it. */
type Recall = (ref: string) => string;

const named = (noun: string, [first, last]: readonly [number, number]): string =>
  first === last ? `${noun} ${first}` : `${noun}s ${first}–${last}`;

/** The text with a line end wherever its markers count one. */
export function asLines({ settings }: Plan, { truth, step }: ViewResult, text: string): string {
  return sourceOf(settings.scanner, { text, notes: [], result: truth, step }).asLines(text);
}

/** Each text block of a result is cut by itself. */
function partOf({ truth, form }: ViewResult, nth: number): Scope {
  let left = nth;
  for (const [at, view] of (form!.parts ?? []).entries()) {
    const { length } = markersIn(view);
    if (left < length) return { truth: truth.parts![at]!, view, nth: left };
    left -= length;
  }
  return { truth: truth.text, view: form!.text, nth };
}

/** Such a marker gives only a count, so the line is known by what is shown of it. A log's line may have lost its start. */
function charactersOf({ truth, view, nth }: Scope): string | undefined {
  const { index } = markersIn(view)[nth]!;
  const start = view.lastIndexOf("\n", index) + 1;
  const pieces = view.slice(start).split("\n", 1)[0]!.trimEnd().split(MARKER);
  const lengths = pieces.map((piece, at) => (at % 2 ? Number(/\d+/.exec(piece)?.[0]) : piece.length));
  const total = lengths.reduce((sum, length) => sum + length);
  const wanted = 2 * markersIn(view.slice(start, index)).length + 1;
  const found = new Set<string>();
  for (const whole of truth.split("\n").filter(({ length }) => length >= total)) {
    for (const line of [whole, withoutColours(whole)].flatMap((one) => [one, one.trimEnd()])) {
      let next = line.length - total;
      const cut = lengths.map((length) => {
        next += length;
        return line.slice(next - length, next);
      });
      if (line.length >= total && pieces.every((piece, at) => at % 2 || piece === cut[at])) found.add(cut[wanted]!);
    }
  }
  return found.size === 1 ? [...found][0] : undefined;
}

/** They are lines of the state that is shown in full, or else what the state just before had added. */
function goneLines({ view }: Plan, result: ViewResult, marker: string): Hidden | undefined {
  const before = result.pointsTo[0]!.lines.text.split("\n");
  const count = Number(/^[^"]*: (\d+) lines, /.exec(marker)?.[1] ?? 1);
  const title = "What is no longer here";
  const from = before.findIndex(
    (_, at) => at + count <= before.length && goneMarker(before, at, at + count) === marker,
  );
  if (from >= 0) return { title, text: before.slice(from, from + count).join("\n") };
  const previous = view.steps
    .flatMap(({ results }) => results)
    .findLast(({ position, pointsTo }) => position < result.position && pointsTo[0] === result.pointsTo[0]);
  const known = new Set([...before, ...result.truth.text.split("\n")]);
  const gone = previous?.truth.text.split("\n").filter((line) => !known.has(line)) ?? [];
  return gone.length === count ? { title, text: gone.join("\n") } : undefined;
}

function withinResult(plan: Plan, result: ViewResult, nth: number, marker: string): Hidden | undefined {
  if (marker.startsWith("[pinfold: no longer here")) return goneLines(plan, result, marker);
  const part = partOf(result, nth);
  const scope = innermost(part);
  const { truth } = scope;
  const where = scope === part ? "" : " of a text within it";

  const lines = rangeOf(marker);
  if (lines) {
    // The lines of a result's blocks are counted on from one to the next.
    const all = asLines(plan, result, scope === part ? result.truth.text : truth).split("\n");
    return { title: named("Line", lines) + where, text: all.slice(lines[0] - 1, lines[1]).join("\n"), first: lines[0] };
  }
  const items = itemsNamed(marker);
  if (items && scope !== part) {
    const children = childrenOf(truth).slice(items[0] - 1, items[1]);
    const text = children.map(({ start, end }) => minify(truth.slice(start, end))).join("\n");
    return { title: named(truth[0] === "[" ? "Item" : "Key", items), text, first: items[0] };
  }
  const [, first, last = first] = /^\[pinfold: passages? (\d+)(?:-(\d+))? omitted/.exec(marker) ?? [];
  if (first) {
    const { start, end } = unwrap(truth);
    const passages = [Number(first), Number(last)] as const;
    const [text] = sectionsOf(truth.slice(start, end), passages);
    return text === undefined ? undefined : { title: named("Passage", passages) + where, text };
  }
  if (/^\[pinfold: \d+ (?:more )?characters/.test(marker)) {
    const text = charactersOf(scope) ?? charactersOf(part);
    if (text !== undefined) return { title: `${text.length.toLocaleString("en-US")} characters`, text };
  }
  return scope === part ? undefined : { title: "The whole text that was cut", text: truth, first: 1 };
}

export function hiddenInResult(plan: Plan, result: ViewResult, nth: number, recall: Recall): Hidden {
  const [marker] = markersIn(result.form!.text)[nth]!;
  if (result.truth.text.includes(marker))
    return { title: "The tool's own text, which hides nothing here", text: marker };
  const earlier = /^\[pinfold: if that earlier read .*, ref (\S+)\]$/.exec(marker)?.[1];
  if (earlier) return { title: "The earlier read", text: recall(earlier), first: 1 };
  // A stub, and a remark on how the text is shown, stand for all of it.
  const whole = { title: "The whole result", text: result.truth.text || recall(result.ref!), first: 1 };
  return withinResult(plan, result, nth, marker) ?? whole;
}

export function hiddenByNotice(notice: string, recall: Recall): Hidden {
  const refs = /, ref ([^,]*)\]$/.exec(notice)![1]!.split(" ");
  return { title: "The dropped steps", text: refs.map(recall).join("\n") };
}
