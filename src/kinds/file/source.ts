import { withoutLineNumber } from "../../rules/line-numbers.js";
import { hasShare } from "../sample.js";

/** A statement's end, an assignment, a comment, or a word with which code in many languages begins a line. */
const CODE_LINE =
  /(?:[;{}([\]]|[)\]}'"],|\):|=>)\s*$|\w(?: [-+:|]?= \S|\(\w*[).,])|^\s*(?:\/[/*]|\*(?: |\/|$)|#(?:include|define|if)|(?:def|class|import|from|return|end|if|elif|else|for|let|use|fn|func)\b)/;
const LEAST_CODE = 0.4;
const SAMPLES = 20;

const isCode = (line: string): boolean => CODE_LINE.test(withoutLineNumber(line));

/** Whether at least the share `least` of a text's lines look like code. */
export function isSource(text: string, least: number = LEAST_CODE): boolean {
  return hasShare(text, isCode, least, SAMPLES);
}

const LEAST_REPEATED = 0.5;

/** Whether most lines differ from another only in their numbers, as a program's reports do and its source does not. */
export function isSeries(text: string): boolean {
  const seen = new Set<string>();
  const isRepeated = (line: string): boolean => seen.size === seen.add(line.replace(/\d+/g, "")).size;
  return hasShare(text, isRepeated, LEAST_REPEATED, SAMPLES);
}
