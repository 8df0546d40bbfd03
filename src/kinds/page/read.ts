import { readHtml } from "../../parse/html/index.js";
import type { Span } from "../../parse/json.js";
import { type Passage, passagesOf } from "./passages.js";

export interface Page {
  /** The text to read, which for HTML is not the original. */
  readonly text: string;
  readonly isHtml: boolean;
  readonly passages: readonly Passage[];
  readonly anchors?: ReadonlyMap<string, number>;
  readonly repeated?: readonly number[];
  /** What stands around the HTML: a status line, a tool's advice. It is shown as it is. */
  readonly before: string;
  readonly after: string;
}

/** HTML begins within this many characters, after a tool's introduction or a response's headers. */
const INTRODUCTION = 2000;
const DOCUMENT = /^\uFEFF?[ \t]*(?:<\?xml[^<>]*>\s*)?<(?:!doctype html|html|head|body)[\s>]/im;
const FRAGMENT = /^\s*<(?:div|main|article|section|table|p|ul|h[1-6]|header|nav|span|meta|title|!--)[\s>]/i;
const HTML_TAG = /<\/(?:div|p|a|li|td|span|h[1-6]|script|title)>|<(?:meta|link) /gi;
/** A fragment has at least this many such tags in its first `INTRODUCTION * 4` characters. */
const LEAST_TAGS = 12;

const SENTENCE_END = /[a-z] \w{1,30}[.!?]\s|[。！？]/g;
const LEAST_SENTENCES = 8;
/** With less text than this, in characters, a page is a shell that its scripts fill. */
export const LEAST_CONTENT = 500;

/** Where the HTML in a text begins, or -1. */
export function htmlStart(text: string): number {
  const head = text.slice(0, 4 * INTRODUCTION);
  if (!head.includes("<")) return -1;
  const start = head.slice(0, INTRODUCTION).search(DOCUMENT);
  // An article about HTML quotes it in a fence.
  if (start >= 0) return head.slice(0, start).includes("```") ? -1 : start;
  return FRAGMENT.test(head) && (head.match(HTML_TAG)?.length ?? 0) >= LEAST_TAGS ? 0 : -1;
}

export function readText(text: string): Page {
  return { text, isHtml: false, passages: passagesOf(text, !/^#{1,6} /m.test(text)), before: "", after: "" };
}

/** Where HTML ends that a tool follows with words of its own, such as how to get the next part. */
function htmlEnd(text: string): number {
  const tail = text.slice(-INTRODUCTION);
  const own = /<\/html>(?![\s\S]*<[a-z/!])/i.exec(tail);
  return own ? text.length - tail.length + own.index + own[0].length : text.length;
}

/** A box that is called `sidebar`, or a menu that was never closed, may hold the article. Its sentences show that. */
function withoutContent(text: string, boxes: readonly Span[]): readonly Span[] {
  // With hardly any text besides, the menus or the data in its scripts are all that a page has.
  if (boxes.reduce((rest, { start, end }) => rest - (end - start), text.length) < LEAST_CONTENT) return [];
  const sentences = ({ start, end }: Span): number => text.slice(start, end).match(SENTENCE_END)?.length ?? 0;
  const counts = boxes.map(sentences);
  if (counts.every((count) => count < LEAST_SENTENCES)) return boxes;
  const all = sentences({ start: 0, end: text.length });
  return boxes.filter((_, at) => counts[at]! < Math.max(LEAST_SENTENCES, all / 2));
}

export function readPage(whole: string): Page {
  const start = htmlStart(whole);
  if (start < 0) return readText(whole);
  const end = Math.max(start, htmlEnd(whole));
  const { text, boilerplate, anchors, repeated } = readHtml(whole.slice(start, end));
  const passages = passagesOf(text, false, withoutContent(text, boilerplate));
  return {
    text,
    isHtml: true,
    passages,
    anchors,
    repeated,
    before: whole.slice(0, start).trimStart(),
    after: whole.slice(end).trimEnd(),
  };
}
