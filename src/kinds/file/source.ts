import { withoutLineNumber } from "../../harness/line-numbers.js";
import { shareOfLines } from "../sample.js";

/** A statement's end, an assignment, a comment, or a word with which code in many languages begins a line. */
const CODE_LINE =
  /(?:[;{}([\]]|[)\]}'"],|\):|=>)\s*$|\w(?: [-+:|]?= \S|\(\w*[).,])|^\s*(?:\/[/*]|\*(?: |\/|$)|#(?:include|define|if)|(?:def|class|import|from|return|end|if|elif|else|for|let|use|fn|func)\b)/;
const LEAST_CODE = 0.4;
const SAMPLES = 20;

/** The share of a text's lines that look like code. */
export function shareOfCode(text: string): number {
  return shareOfLines(text, (line) => CODE_LINE.test(withoutLineNumber(line)), SAMPLES);
}

export function isSource(text: string): boolean {
  return shareOfCode(text) >= LEAST_CODE;
}
