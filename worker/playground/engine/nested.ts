// A marker counts the lines, passages or items of the text that was cut, which may be a list or a string deep within
// JSON. A cut keeps JSON's keys and order, so the way down to a marker in the view is also the way down in the truth.
import { isFields, jsonIn } from "../../../src/check.js";
import { isContainer, JsonText, type Span, stringAt } from "../../../src/parse/json.js";
import { isRepr, literalsOf } from "../../../src/parse/repr.js";
import { markersIn, shownAmong } from "./markers.js";

/** A text, what the view has in its place, and which of the markers in that is meant. */
export interface Scope {
  readonly truth: string;
  readonly view: string;
  readonly nth: number;
}

/** It starts at its key, if it has one. */
interface Child extends Span {
  readonly value: number;
}

const GAP = /^"?\[pinfold: (?:item|key)s? (\d+)(?:-(\d+))? of \d+ omitted/;
const LITERAL = "(type='text', text='''\n";

export function itemsNamed(marker: string): readonly [first: number, last: number] | undefined {
  const found = GAP.exec(marker);
  return found ? [Number(found[1]), Number(found[2] ?? found[1])] : undefined;
}

export function childrenOf(text: string): Child[] {
  const json = new JsonText(text);
  const children: Child[] = [];
  json.children(0, (start, value) => {
    children.push({ start, value, end: json.end(value) });
    return children.at(-1)!.end;
  });
  return children;
}

function parsed(text: string): unknown {
  const value = jsonIn(text);
  return value === undefined ? text : value;
}

/** Whether a cut may have made `shown` of `value`. */
function mayShow(shown: unknown, value: unknown): boolean {
  if (typeof shown === "string" && typeof value === "string" && markersIn(shown).length > 0) {
    const clipped = /^(.*)\[pinfold: (\d+) more characters[^\]]*\]$/.exec(shown);
    return !clipped || (value.startsWith(clipped[1]!) && value.length === clipped[1]!.length + Number(clipped[2]));
  }
  if (Array.isArray(shown) && Array.isArray(value)) {
    const gap = shown.findIndex((item) => typeof item === "string" && GAP.test(item));
    if (gap < 0 && shown.length !== value.length) return false;
    return shown.slice(0, gap < 0 ? undefined : gap).every((item, at) => mayShow(item, value[at]));
  }
  if (!isFields(shown) || !isFields(value)) return shown === value;
  return Object.entries(shown).every(([key, inner]) => GAP.test(key) || mayShow(inner, value[key]));
}

/** The child of the truth for which the last of `shown` stands. A sample does not say which items it shows. */
function twinOf(truth: string, view: string, shown: readonly Child[]): Child | undefined {
  const all = childrenOf(truth);
  let [next, sampled, sampleEnd] = [0, 0, 0];
  let twin: Child | undefined;
  for (const { start, value, end } of shown) {
    const text = view.slice(start, end);
    const gap = itemsNamed(text);
    if (gap) {
      [sampled, sampleEnd] = [shownAmong(text), gap[1]];
      next = sampled > 0 ? gap[0] : sampleEnd;
      continue;
    }
    const item = sampled > 0 && parsed(view.slice(value, end));
    while (sampled > 0 && next < sampleEnd && !mayShow(item, parsed(truth.slice(all[next]!.value, all[next]!.end))))
      next++;
    twin = all[next++];
    if (sampled > 0 && --sampled === 0) next = sampleEnd;
  }
  return twin;
}

/** The scope that lies at `span` of the view, and holds the marker. */
function narrowed({ view, nth }: Scope, truth: string, { start, end }: Span): Scope {
  return { truth, view: view.slice(start, end), nth: nth - markersIn(view.slice(0, start)).length };
}

function withinValue(scope: Scope): Scope | undefined {
  const { truth, view, nth } = scope;
  if (truth[0] !== view[0]) return undefined;
  if (!isContainer(view.charCodeAt(0))) {
    const [whole, shown] = [truth, view].map((text) => stringAt(text, { start: 0, end: text.length }));
    return whole === undefined || shown === undefined ? undefined : innermost({ truth: whole, view: shown, nth });
  }
  const { index } = markersIn(view)[nth]!;
  const before = childrenOf(view).filter(({ start }) => start < index);
  const { start, value, end } = before.at(-1)!;
  if (index === start + 1 && itemsNamed(view.slice(start, end))) return scope;
  const twin = index > value ? twinOf(truth, view, before) : undefined;
  return twin && withinValue(narrowed(scope, truth.slice(twin.value, twin.end), { start: value, end }));
}

/** The smallest text of the truth that the marker's numbers count in. For a marker of items, that is their list. */
export function innermost(scope: Scope): Scope {
  const { truth, view, nth } = scope;
  const { index } = markersIn(view)[nth]!;
  const opening = isRepr(truth) ? view.lastIndexOf(LITERAL, index) : -1;
  if (opening >= 0) {
    const literal = literalsOf(truth)[view.slice(0, opening).split(LITERAL).length - 1];
    const end = view.indexOf("\n'''", index);
    const span = { start: opening + LITERAL.length, end: end < 0 ? view.length : end };
    return literal ? innermost(narrowed(scope, literal.value, span)) : scope;
  }
  const shown = new JsonText(view);
  let cut = shown.block(0, index);
  while (cut && cut.end < index) cut = shown.block(cut.end, index);
  const root = cut && !cut.isCutShort ? new JsonText(truth).main() : undefined;
  return (root && withinValue(narrowed(scope, truth.slice(root.start, root.end), cut!))) ?? scope;
}
