// JSON that is too long stays JSON of the same type and keys: long strings and lists are shortened, with counts.

import { fitted } from "../../cut/fit.js";
import type { Preview } from "../../cut/preview.js";
import { fairShare } from "../../cut/share.js";
import { termsOf } from "../../cut/terms.js";
import { isContainer, type JsonText, type Span, skipSpace, stringAt } from "../../parse/json.js";
import { hasLargeChild, keyAt, pathTo } from "../../parse/paths.js";
import { clip } from "../../text/clip.js";
import { marker } from "../../text/markers.js";
import type { Context } from "../kind.js";
import { fittingProfile, HOW_TO_QUERY } from "../records/profile.js";
import { withoutBounds } from "../records/rows.js";
import { alignedItems } from "./columns.js";
import { type List, readList } from "./list.js";

export interface JsonCut {
  readonly context: Context;
  readonly maxTokens: number;
  /** Packs a value that is shown whole. Without it, the layout stays. */
  readonly pack: ((json: string) => string) | undefined;
  /** Cuts a long string: it may well be a log, a page or JSON again. */
  readonly cutString: (text: string, maxTokens: number, path: string) => string;
}

/** A child of a list or an object. It starts at its key, if it has one. */
interface Child extends Span {
  readonly index: number;
  readonly value: number;
}

/** No value is cut to fewer tokens than this, which is about what its marker takes. */
const LEAST_VALUE = 40;
/** With less room than this, a string of one line shows its beginning, whatever it holds. */
const LEAST_TEXT = 200;
/** The tokens of a list's first marker, which explains, and of each later one. */
const FIRST_GAP = 60;
const GAP = 12;
/** The share of a list's room for the profile of its columns, and its most tokens. */
const PROFILE = { share: 0.25, most: 650 };
/** A list shows at least this many of its items, shortened if need be, so that their shape is seen. */
const LEAST_ITEMS = 4;
/** Up to this many, all items are shown where each can have `LEAST_TEXT`: ten search results matter more than four. */
const FEW_ITEMS = 30;
/** An object with no more keys than this is a record, and keeps them all if it can. One with more may be a map. */
const FEW_KEYS = 20;
/** Prices go by length, at the rate of this many characters; `fitted` corrects what that misses. */
const RATE_SAMPLE = 16_000;

function failuresShown({ failing }: List, kept: readonly Child[], noun: string): string {
  const shown = kept.filter(({ index }) => failing.has(index)).length;
  return shown < failing.size ? `; this view shows ${shown} of ${failing.size} ${noun}s with failures` : "";
}

export function cutValue(json: JsonText, root: Span, cut: JsonCut): Preview | undefined {
  const { context, pack = (raw: string) => raw } = cut;
  const { scanner } = context;
  const terms = termsOf(withoutBounds(context));
  const { text } = json;
  const sample = text.slice(root.start, Math.min(root.end, root.start + RATE_SAMPLE));
  const rate = scanner.tokens(pack(sample)) / sample.length;
  const size = ({ value, end }: Child): number => (end - value) * rate;
  const lists = new Map<number, List>();
  const aligned = new Map<List | undefined, number[]>();
  let gaps = 0;
  const gap = (words: string): string => marker(words, gaps++ === 0 ? context.ref : undefined);

  /** All the children, if they are few. A few are found without reading their fields. */
  function fewChildren(start: number, most: number): Child[] | undefined {
    const children: Child[] = [];
    const end = json.children(start, (lead, value) => {
      if (children.length === most) return ~value;
      children.push({ index: children.length, start: lead, value, end: json.end(value) });
      return children.at(-1)!.end;
    });
    return end < 0 ? undefined : children;
  }

  function listAt(span: Span): List {
    if (!lists.has(span.start)) lists.set(span.start, readList(json, span, terms, context));
    return lists.get(span.start)!;
  }

  /** Each column may choose places for its share of the room, and all show them. */
  function alignColumns(members: readonly Child[], room: number): void {
    const isColumn = (child: Child): boolean =>
      text[child.value] === "[" &&
      size(child) > room &&
      !isContainer(text.charCodeAt(skipSpace(text, child.value + 1)));
    const columns = members.filter(isColumn).map(({ value: start, end }) => ({ start, end }));
    if (columns.length < 2) return;
    const price = ({ start, end }: Span): number => (end - start + 1) * rate;
    const choose = ({ table, choose }: List, siblings: number) =>
      choose(Math.max(LEAST_VALUE, (room - FIRST_GAP) / siblings), (index) => price(table.row(index)));
    for (const [list, items] of alignedItems(
      columns.map((span) => listAt(span)),
      choose,
    ))
      aligned.set(list, items);
  }

  function writeString(span: Span, room: number, path: string): string {
    const value = stringAt(text, span) ?? text.slice(span.start + 1, span.end - 1);
    const most = Math.max(LEAST_VALUE, Math.floor(room));
    if (most >= LEAST_TEXT || value.includes("\n")) return JSON.stringify(cut.cutString(value, most, path));
    const shown = clip(scanner, value, most - GAP);
    const left = value.length - shown.length;
    return JSON.stringify(left > LEAST_VALUE ? `${shown}${gap(`${left} more characters`)}` : value);
  }

  function writeChildren(span: Span, room: number, path: string): string {
    const isList = text[span.start] === "[";
    const indent = cut.pack ? "" : text.slice(span.start + 1, skipSpace(text, span.start + 1));
    const frame = (child: Child): number => (child.value - child.start + indent.length + 1) * rate;
    const priceAt = (least: number) => (child: Child) => frame(child) + Math.min(size(child), least);
    const fit = (all: Child[], least: number): boolean =>
      all.reduce((sum, one) => sum + priceAt(least)(one), 0) <= room;

    const few = fewChildren(span.start, isList ? FEW_ITEMS : Math.max(FEW_KEYS, Math.floor(room / 2)));
    let kept = few ?? [];
    const keepsAll =
      few &&
      !aligned.has(lists.get(span.start)) &&
      (isList
        ? kept.length < 2 || fit(kept, LEAST_TEXT)
        : fit(kept, kept.length <= FEW_KEYS ? LEAST_VALUE : 2 * LEAST_VALUE));
    const list = keepsAll ? undefined : listAt(span);
    let explains = room >= LEAST_TEXT;
    const profile =
      list && explains
        ? fittingProfile(list.profile, Math.min(PROFILE.most, PROFILE.share * room), terms, scanner)
        : "";
    const firstGap = FIRST_GAP + scanner.tokens(profile);
    if (list) {
      const price = priceAt(Math.max(LEAST_VALUE, (room - firstGap) / (LEAST_ITEMS + 1)));
      const childOf = (index: number): Child => {
        const { start, end } = list.rows[index]!;
        return { index, start, end, value: isList ? start : skipSpace(text, text.indexOf(":", json.end(start)) + 1) };
      };
      kept = (aligned.get(list) ?? list.choose(room - firstGap, (index) => price(childOf(index)))).map(childOf);
    }
    const count = list?.table.count ?? kept.length;
    const jumps = kept.filter(({ index }, at) => index > (kept[at - 1]?.index ?? -1) + 1).length;
    const frames = kept.reduce(
      (sum, child) => sum + frame(child),
      list ? firstGap + (list.isSample ? 0 : jumps * GAP) : 0,
    );
    const each = fairShare(kept.map(size), room - frames);

    if (!isList) alignColumns(kept, each);

    const parts: string[] = [];
    /** The items before `told` are shown, or a marker stands for them. */
    let [next, told] = [0, 0];
    const firstGapAt = kept.findLastIndex(({ index }, at) => index === at) + 1;
    const skipTo = (index: number): void => {
      if (index === next || index <= told) return;
      // A sample's one marker reaches to the end of its last gap.
      const later = list!.isSample ? kept.filter((child) => child.index > next) : [];
      const among = later.findLastIndex((child, at) => child.index + 1 !== (later[at + 1]?.index ?? count)) + 1;
      told = among > 0 ? (later[among]?.index ?? count) : index;
      const [noun, range] = [isList ? "item" : "key", told > next + 1 ? `${next + 1}-${told}` : `${told}`];
      const but =
        among > 0
          ? ` but for the next ${among} shown, ${explains ? "picked from among them" : "not a fair sample"}`
          : "";
      const how = list!.isTable ? `${HOW_TO_QUERY}; or gives items` : "recall by search, or";
      // Numbers alone mean the list that is most of the text, which may be within this one.
      const name = path ? `${path} ` : hasLargeChild(span, list!.rows) ? "$ " : "";
      const caution = `; of all ${count} ${noun}s${profile}, the ${kept.length} shown are not a fair sample; ${how} by section: ${name}${range}`;
      const words = `${noun}${told > next + 1 ? "s" : ""} ${range} of ${count} omitted${but}${explains ? caution : ""}${next === firstGapAt ? failuresShown(list!, kept, noun) : ""}`;
      parts.push(JSON.stringify(gap(words)) + (isList ? "" : ":null"));
      explains = false;
    };
    for (const child of kept) {
      skipTo(child.index);
      const key = text.slice(child.start, child.value);
      const its = pathTo(path, child.index, keyAt(json, child.start, child.value));
      parts.push(pack(key) + write({ start: child.value, end: child.end }, each, its));
      next = child.index + 1;
    }
    skipTo(count);
    let last = span.end - 1;
    while (indent && text.charCodeAt(last - 1) <= 32) last--;
    return text[span.start] + indent + parts.join(`,${indent}`) + text.slice(last, span.end);
  }

  function write(span: Span, room: number, path: string): string {
    const isLong = (span.end - span.start) * rate > Math.max(room, LEAST_VALUE);
    if (isLong && text[span.start] === '"') return writeString(span, room, path);
    if (isLong && isContainer(text.charCodeAt(span.start))) return writeChildren(span, room, path);
    return pack(text.slice(span.start, span.end));
  }

  const [before, after] = [text.slice(0, root.start), text.slice(root.end)];
  const around = scanner.tokens(before) + scanner.tokens(after);
  return fitted(cut.maxTokens, (room) => {
    gaps = 0;
    aligned.clear();
    const shown = before + write(root, room - around, context.path ?? "") + after;
    return { text: shown, tokens: scanner.tokens(shown), lines: [], pinned: [] };
  });
}
