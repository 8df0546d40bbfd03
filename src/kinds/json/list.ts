// The survey of one list or object: its children are the records, and their members the columns.

import type { Term } from "../../cut/terms.js";
import type { JsonText, Span } from "../../parse/json.js";
import { childrenTable } from "../../parse/tables/records.js";
import { Survey } from "../records/survey.js";

const FAILED =
  /"(?:(?:errors?|exception|failures?)"\s*:\s*(?!null|false|""|\[\s*\]|\{\s*\}|0\b|\s)|(?:status|state|level|severity|conclusion|result|outcome|action)"\s*:\s*"(?:error|fail|fatal)|(?:ok|success|passed)"\s*:\s*false|is_?error"\s*:\s*true)/gi;
/** The keys that say how much there is, and how to get more. */
const PAGING = /cursor|token|next|more|total|count|page|offset|limit/i;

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

export function surveyOf(json: JsonText, { start, end }: Span, terms: readonly Term[], most: number): Survey {
  const { text } = json;
  // The search must stop at the list's end, or many lists would each search the rest of the text.
  const hasFailed = failureTest(text.slice(0, end));
  const pages = (member: Span): boolean => PAGING.test(text.slice(member.start, json.end(member.start)));
  const matters = (child: Span): boolean => hasFailed(child) || (text[start] === "{" && pages(child));
  return new Survey(childrenTable(json, start), terms, most, matters);
}
