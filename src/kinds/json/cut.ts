// JSON that is too long stays JSON of the same type and keys: long strings and lists are shortened, with counts.

import { fitted } from "../../cut/fit.js";
import type { Preview } from "../../cut/preview.js";
import { fairShare } from "../../cut/share.js";
import type { Term } from "../../cut/terms.js";
import { isContainer, type JsonText, type Span, skipSpace, stringAt } from "../../parse/json.js";
import type { Scanner } from "../../scan/index.js";
import { brief, clip } from "../../text/clip.js";
import { marker } from "../../text/markers.js";
import type { Survey } from "../records/survey.js";
import type { Row } from "../records/tally.js";
import { alignedItems } from "./columns.js";
import { surveyOf } from "./list.js";

export interface JsonCut {
  readonly scanner: Scanner;
  readonly maxTokens: number;
  readonly ref: string;
  readonly terms: readonly Term[];
  /** Packs a value that is shown whole. Without it, the layout stays. */
  readonly pack: ((json: string) => string) | undefined;
  /** Cuts a long string: it may well be a log, a page or JSON again. */
  readonly cutString: (text: string, maxTokens: number) => string;
}

/** A child of a list or an object. It starts at its key, if it has one. */
interface Child extends Row {
  readonly value: number;
}

/** No value is cut to fewer tokens than this, which is about what its marker takes. */
const LEAST_VALUE = 40;
/** With less room than this, a string of one line shows its beginning, whatever it holds. */
const LEAST_TEXT = 200;
/** The tokens of a list's first marker, which explains, and of each later one. */
const FIRST_GAP = 60;
const GAP = 12;
/** A list shows at least this many of its items, shortened if need be, so that their shape is seen. */
const LEAST_ITEMS = 4;
/** Up to this many, all items are shown where each can have `LEAST_TEXT`: ten search results matter more than four. */
const FEW_ITEMS = 30;
/** An object with no more keys than this is a record, and keeps them all if it can. One with more may be a map. */
const FEW_KEYS = 20;
/** Prices go by length, at the rate of this many characters; `fitted` corrects what that misses. */
const RATE_SAMPLE = 16_000;

export function cutValue(json: JsonText, root: Span, cut: JsonCut): Preview | undefined {
  const { scanner, terms, pack = (raw: string) => raw } = cut;
  const { text } = json;
  const sample = text.slice(root.start, Math.min(root.end, root.start + RATE_SAMPLE));
  const rate = scanner.tokens(pack(sample)) / sample.length;
  const size = ({ value, end }: Child): number => (end - value) * rate;
  const surveys = new Map<number, Survey>();
  const aligned = new Map<Survey | undefined, Row[]>();
  let gaps = 0;
  const gap = (words: string): string => marker(words, gaps++ === 0 ? cut.ref : undefined);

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

  function surveyed(span: Span): Survey {
    if (!surveys.has(span.start)) surveys.set(span.start, surveyOf(json, span, terms, cut.maxTokens));
    return surveys.get(span.start)!;
  }

  /** Each column may choose places for its share of the room, and all show them. */
  function alignColumns(members: readonly Child[], room: number): void {
    const isColumn = (child: Child): boolean =>
      text[child.value] === "[" &&
      size(child) > room &&
      !isContainer(text.charCodeAt(skipSpace(text, child.value + 1)));
    const lists = members.filter(isColumn);
    if (lists.length < 2) return;
    const columns = lists.map(({ value: start, end }) => surveyed({ start, end }));
    const price = ({ start, end }: Span): number => (end - start + 1) * rate;
    const choose = (survey: Survey, siblings: number) =>
      survey.choose(Math.max(LEAST_VALUE, (room - FIRST_GAP) / siblings), price, GAP);
    for (const [survey, items] of alignedItems(columns, choose)) aligned.set(survey, items);
  }

  function writeString(span: Span, room: number): string {
    const value = stringAt(text, span) ?? text.slice(span.start + 1, span.end - 1);
    const most = Math.max(LEAST_VALUE, Math.floor(room));
    if (most >= LEAST_TEXT || value.includes("\n")) return JSON.stringify(cut.cutString(value, most));
    const shown = clip(scanner, value, most - GAP);
    const left = value.length - shown.length;
    return JSON.stringify(left > LEAST_VALUE ? `${shown}${gap(`${left} more characters`)}` : value);
  }

  function writeChildren(span: Span, room: number, name: string): string {
    const isList = text[span.start] === "[";
    const indent = cut.pack ? "" : text.slice(span.start + 1, skipSpace(text, span.start + 1));
    const frame = (child: Child): number => (child.value - child.start + indent.length + 1) * rate;
    const priceAt = (least: number) => (child: Child) => frame(child) + Math.min(size(child), least);
    const fit = (all: Child[], least: number): boolean =>
      all.reduce((sum, one) => sum + priceAt(least)(one), 0) <= room;

    let kept = fewChildren(span.start, isList ? FEW_ITEMS : Math.max(FEW_KEYS, Math.floor(room / 2)));
    const keepsAll =
      kept &&
      !aligned.has(surveys.get(span.start)) &&
      (isList
        ? kept.length < 2 || fit(kept, LEAST_TEXT)
        : fit(kept, kept.length <= FEW_KEYS ? LEAST_VALUE : 2 * LEAST_VALUE));
    let survey: Survey | undefined;
    if (!kept || !keepsAll) {
      survey = surveyed(span);
      const price = priceAt(Math.max(LEAST_VALUE, (room - FIRST_GAP) / (LEAST_ITEMS + 1)));
      const childOf = (row: Row): Child => {
        const value = isList ? row.start : skipSpace(text, text.indexOf(":", json.end(row.start)) + 1);
        return { ...row, value };
      };
      kept = (aligned.get(survey) ?? survey.choose(room - FIRST_GAP, (row) => price(childOf(row)), GAP)).map(childOf);
    }
    const count = survey?.count ?? kept.length;
    const jumps = kept.filter(({ index }, at) => index > (kept[at - 1]?.index ?? -1) + 1).length;
    const frames = kept.reduce((sum, child) => sum + frame(child), survey ? FIRST_GAP + jumps * GAP : 0);
    const each = fairShare(kept.map(size), room - frames);

    if (!isList) alignColumns(kept, each);

    const parts: string[] = [];
    let next = 0;
    let explains = room >= LEAST_TEXT;
    const skipTo = (index: number): void => {
      if (index === next) return;
      const [noun, range] = [isList ? "item" : "key", index > next + 1 ? `${next + 1}-${index}` : `${index}`];
      const more = explains ? `; ${survey!.caution(`${noun}s`)}; recall by search, or by section: ${name}${range}` : "";
      const words = `${noun}${index > next + 1 ? "s" : ""} ${range} of ${count} omitted${more}`;
      parts.push(JSON.stringify(gap(words)) + (isList ? "" : ":null"));
      explains = false;
    };
    for (const child of kept) {
      skipTo(child.index);
      const key = text.slice(child.start, child.value);
      const its = key ? `${brief(key.slice(1, key.lastIndexOf('"')), 40)} ` : name;
      parts.push(pack(key) + write({ start: child.value, end: child.end }, each, its));
      next = child.index + 1;
    }
    skipTo(count);
    let last = span.end - 1;
    while (indent && text.charCodeAt(last - 1) <= 32) last--;
    return text[span.start] + indent + parts.join(`,${indent}`) + text.slice(last, span.end);
  }

  /** `name` is the nearest key, by which recall finds a list. */
  function write(span: Span, room: number, name: string): string {
    const isLong = (span.end - span.start) * rate > Math.max(room, LEAST_VALUE);
    if (isLong && text[span.start] === '"') return writeString(span, room);
    if (isLong && isContainer(text.charCodeAt(span.start))) return writeChildren(span, room, name);
    return pack(text.slice(span.start, span.end));
  }

  const [before, after] = [text.slice(0, root.start), text.slice(root.end)];
  const around = scanner.tokens(before) + scanner.tokens(after);
  return fitted(cut.maxTokens, (room) => {
    gaps = 0;
    aligned.clear();
    const shown = before + write(root, room - around, "") + after;
    return { text: shown, tokens: scanner.tokens(shown), lines: [], pinned: [] };
  });
}
