import { withoutLineNumber } from "../../harness/line-numbers.js";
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
