// The survey of one list or object: its children are the records, and their members the fields.

import { isContainer, type JsonText, type Span, stringEnd } from "../../parse/json.js";
import type { Term } from "../asked/terms.js";
import { Survey } from "../records/survey.js";
import type { Row, Tally } from "../records/tally.js";
import { Layout, type Note } from "./layout.js";

const FAILED =
  /"(?:(?:errors?|exception|failures?)"\s*:\s*(?!null|false|""|\[\s*\]|\{\s*\}|0\b|\s)|(?:status|state|level|severity|conclusion|result|outcome|action)"\s*:\s*"(?:error|fail|fatal)|(?:ok|success|passed)"\s*:\s*false|is_?error"\s*:\s*true)/gi;
/** The keys that say how much there is, and how to get more. */
const PAGING = /cursor|token|next|more|total|count|page|offset|limit/i;
/** Fields are compared this many objects deep, which reaches `status.phase`. */
const FIELD_DEPTH = 2;
/** Of what lies deeper, only the opening bracket is compared. */
const OPENING = 1;
/** A layout is learnt once this many characters of records have fitted none, and again at each doubling. */
const FIRST_LESSON = 4000;
/** With fewer characters left to read, a layout would save less time than it takes to compile. */
const LEAST_LEFT = 100_000;
/** Of the layouts that were learnt before, those stay that have read this many records. */
const LEAST_USES = 8;

/** Says of spans, which must come in order, whether each reports a failure. */
export function failureTest(text: string): (span: Span) => boolean {
  let next = -1;
  return ({ start, end }) => {
    if (next < start) {
      FAILED.lastIndex = start;
      next = FAILED.exec(text)?.index ?? Number.POSITIVE_INFINITY;
    }
    return next < end;
  };
}

function hashOfKey(text: string, lead: number, parent: number): number {
  let hash = parent;
  for (let at = lead + 1; text.charCodeAt(at) !== 34; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  // Small enough to be a map's key without being boxed.
  return hash >> 2;
}

/** Gives a function that reads the value at `start` as the record `row`, tallies its fields and returns its end. */
export function recordReader(json: JsonText, tally: Tally): (row: Row, start: number) => number {
  const { text } = json;
  let layouts: Layout[] = [];
  let [unfitted, nextLesson] = [0, FIRST_LESSON];
  /** Present while a record is read as an example. */
  let notes: Note[] | undefined;

  function read(row: Row, lead: number, start: number, id: number, depth: number, path: string): number {
    const code = text.charCodeAt(start);
    const hasKey = lead < start;
    let field = tally.field(id);
    if (!field) {
      const key = hasKey && depth > 0 ? text.slice(lead + 1, stringEnd(text, lead) - 1) : "";
      field = tally.addField(id, path && key ? `${path}.${key}` : key);
    }
    // A list is a record only at the top, where its places are its fields.
    if (!isContainer(code) || depth === FIELD_DEPTH || (depth > 0 && code === 91)) {
      const end = json.end(start);
      if (end >= 0) tally.note(field, row, text, start, isContainer(code) ? start + OPENING : end);
      notes?.push({ field, start, end });
      return end;
    }
    let size = 0;
    const name = field?.name ?? "";
    const end = json.children(start, (its, at) => {
      size++;
      return read(row, its, at, its < at ? hashOfKey(text, its, id + 1) : size, depth + 1, name);
    });
    // A record that lacks a member is odd too.
    const told = SIZES[Math.min(size, SIZES.length - 1)]!;
    tally.note(field, row, told);
    notes?.push({ field, size: told });
    return end;
  }

  return (row, start) => {
    if (!isContainer(text.charCodeAt(start))) return read(row, start, start, 0, 0, "");
    for (const layout of layouts) {
      const end = layout.read(text, start, row, tally);
      if (end >= 0) return end;
    }
    notes = unfitted >= nextLesson && text.length - start >= LEAST_LEFT ? [] : undefined;
    const end = read(row, start, start, 0, 0, "");
    if (notes && end >= 0) {
      layouts = [...layouts.filter(({ uses }) => uses >= LEAST_USES), new Layout(text, { start, end }, notes)];
      nextLesson *= 2;
    }
    notes = undefined;
    unfitted += Math.max(0, end - start);
    return end;
  };
}

const SIZES = /* @__PURE__ */ Array.from({ length: 64 }, (_, size) => `{${size}`);

/** A child of a list or an object. It starts at its key, if it has one. */
export interface Child extends Row {
  readonly value: number;
}

export function surveyOf(json: JsonText, { start, end }: Span, terms: readonly Term[], most: number): Survey {
  // The searches must stop at the list's end, or many lists would each search the rest of the text.
  const text = json.text.slice(0, end);
  const survey = new Survey(text, terms, most, start);
  const readRecord = recordReader(json, survey.tally);
  const hasFailed = failureTest(text);
  json.children(start, (lead, value) => {
    const child: Child = { index: survey.count, start: lead, value, end: 0 };
    child.end = readRecord(child, value);
    survey.add(child, hasFailed(child) || (lead < value && PAGING.test(text.slice(lead, value))));
    return child.end;
  });
  return survey;
}
