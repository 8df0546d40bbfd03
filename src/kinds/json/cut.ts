// JSON that is too long stays JSON of the same type and keys: long strings and arrays are shortened, with counts.

import { type Cut, fitted } from "../../cutting/excerpt.js";
import { marker } from "../../cutting/markers.js";
import type { Preview } from "../../cutting/preview.js";
import { fairShare } from "../../cutting/share.js";
import { unwrap } from "../../harness/wrapping.js";
import type { Scanner } from "../../scan/index.js";
import { type Span, spansOf } from "./spans.js";

export interface JsonCut extends Cut {
  /** Cuts a long string: it may well be a log or a file. */
  readonly capString: (text: string, maxTokens: number) => string;
}

/** No value is cut to fewer tokens than this, which is about what its marker takes. */
const LEAST_VALUE = 40;
/** An array shows at least this many of its items, shortened if need be, so that their shape is seen. */
const LEAST_ITEMS = 3;

const FAILED =
  /"(?:errors?|exception|failures?)"\s*:\s*(?!null|false|""|\[\s*\]|\{\s*\}|0\b|\s)|"(?:status|state|level|severity|conclusion|result|outcome)"\s*:\s*"(?:error|fail|fatal)|"(?:ok|success|passed)"\s*:\s*false|"is_?error"\s*:\s*true/i;

export function capJson(scanner: Scanner, text: string, cut: JsonCut): Preview | undefined {
  const { start, end } = unwrap(text);
  const json = text.slice(start, end);
  const root = spansOf(json);
  if (!root) return undefined;
  // Prices go by length, at the whole text's rate; `fitted` corrects what that misses.
  const rate = scanner.tokens(json) / json.length;
  const size = (span: Span): number => (span.end - span.start) * rate;

  /** The children to keep: those that report an error, then the first, then the last. */
  function choose({ children }: Span, room: number, price: (child: Span) => number): Set<Span> {
    const failed = children.filter((child) => FAILED.test(json.slice(child.lead, child.end)));
    const kept = new Set<Span>();
    let left = room - LEAST_VALUE;
    const take = (candidates: readonly Span[], spare: number, extra: number): void => {
      for (const child of candidates) {
        if (kept.has(child)) continue;
        if (price(child) + extra > left - spare) return;
        left -= price(child) + extra;
        kept.add(child);
      }
    };
    take(failed, room / 4, LEAST_VALUE / 2);
    take(children.slice(0, 1), 0, 0);
    take(children.slice(-1), 0, 0);
    take(children, 0, 0);
    return kept;
  }

  function write(span: Span, room: number): string {
    const raw = json.slice(span.start, span.end);
    if (size(span) <= Math.max(room, LEAST_VALUE)) return raw;
    if (raw[0] === '"') return JSON.stringify(cut.capString(JSON.parse(raw), Math.max(LEAST_VALUE, Math.floor(room))));
    const { children } = span;
    if (children.length === 0) return raw;

    const isArray = raw[0] === "[";
    const indent = json.slice(span.start + 1, children[0]!.lead);
    const frame = (child: Span): number => (child.start - child.lead + indent.length + 2) * rate;
    const least = isArray ? Math.max(LEAST_VALUE, room / (LEAST_ITEMS + 1)) : LEAST_VALUE;
    const price = (child: Span): number => frame(child) + Math.min(size(child), least);
    // An object gives up keys only when it is a long map, whose keys alone do not fit.
    const keepsAll =
      children.reduce((sum, child) => sum + price(child), 0) <= room || (!isArray && children.length <= 20);
    const kept = keepsAll ? new Set(children) : choose(span, room, price);
    const frames = [...kept].reduce((sum, child) => sum + frame(child), keepsAll ? 0 : LEAST_VALUE);
    const each = fairShare([...kept].map(size), room - frames);

    const parts: string[] = [];
    let refToGive: string | undefined = cut.ref;
    for (let index = 0; index < children.length; index++) {
      const child = children[index]!;
      if (kept.has(child)) parts.push(json.slice(child.lead, child.start) + write(child, each));
      else {
        const first = index + 1;
        while (index + 1 < children.length && !kept.has(children[index + 1]!)) index++;
        const words = `${isArray ? "items" : "keys"} ${first}-${index + 1} of ${children.length} omitted`;
        parts.push(JSON.stringify(marker(words, refToGive)) + (isArray ? "" : ": null"));
        refToGive = undefined;
      }
    }
    return raw[0] + indent + parts.join(`,${indent}`) + json.slice(children.at(-1)!.end, span.end);
  }

  return fitted(cut.maxTokens, (room) => {
    const shown = text.slice(0, start + root.start) + write(root, room) + text.slice(start + root.end);
    return { text: shown, tokens: scanner.tokens(shown), lines: [], pinned: [] };
  });
}
