// A line as a terminal leaves it: its last frame, without escapes.
import { codeAt, findEither, findLastReturn, pastBlanks, pastParameters } from "#kernels";
import { pastDigits, standsAt } from "../read.ts";
import {
  BYTE_ORDER_MARK,
  CARET,
  CLOSE_BRACKET,
  CLOSE_PAREN,
  DOT,
  ESCAPE,
  isDigit,
  isLetter,
  lesser,
  OPEN_BRACKET,
  OPEN_PAREN,
  RETURN,
  SEMICOLON,
  SPACE,
} from "../units.ts";

/** Of a window's title or a link. */
const LONGEST_TITLE: i32 = 2000;
const BELL: i32 = 7;

function pastControlSequence(start: i32): i32 {
  let at = pastParameters(start + 2);
  while ((codeAt(at) & 0xf0) === 32) at++;
  return codeAt(at) >= 64 && codeAt(at) <= 126 ? at + 1 : start;
}

function pastTitle(start: i32, to: i32): i32 {
  for (let at = start + 2, end = lesser(to, at + LONGEST_TITLE); at < end; at++) {
    if (codeAt(at) === BELL) return at + 1;
    if (codeAt(at) === ESCAPE) return standsAt("\\", at + 1) ? at + 2 : start;
  }
  return start;
}

/** `gh run view` spells the escape of a colour as `^[`. */
function pastSpeltEscape(start: i32): i32 {
  if (!standsAt("^[[", start)) return start;
  let at = start + 3;
  while (isDigit(codeAt(at)) || codeAt(at) === SEMICOLON) at++;
  return standsAt("m", at) || standsAt("K", at) ? at + 1 : start;
}

/** The end of the escape sequence that begins at `at`; `at` if none does. */
export function pastEscape(at: i32, to: i32): i32 {
  if (codeAt(at) !== ESCAPE) return codeAt(at) === CARET ? pastSpeltEscape(at) : at;
  const kind = codeAt(at + 1);
  if (kind === OPEN_BRACKET) return pastControlSequence(at);
  if (kind === CLOSE_BRACKET) return pastTitle(at, to);
  if (kind === OPEN_PAREN || kind === CLOSE_PAREN)
    return isLetter(codeAt(at + 2)) || isDigit(codeAt(at + 2)) ? at + 3 : at;
  // =, >, 7, 8 and M
  return kind === 61 || kind === 62 || kind === 55 || kind === 56 || kind === 77 ? at + 2 : at;
}

function mayBeginEscape(at: i32): bool {
  return codeAt(at) === ESCAPE || codeAt(at) === CARET;
}

export function pastEscapes(from: i32, to: i32): i32 {
  let at = from;
  while (mayBeginEscape(at) && at < to) {
    const next = pastEscape(at, to);
    if (next === at) break;
    at = next;
  }
  return at;
}

/** Whether a frame that prints nothing wipes out the one before it, as a runner does with its own markers. */
export function erases(from: i32, to: i32): bool {
  return (
    to - from >= 3 &&
    codeAt(from) === ESCAPE &&
    (standsAt("[K", from + 1) || standsAt("[0K", from + 1) || standsAt("[2K", from + 1))
  );
}

/** The end of the piece of plain text that begins at `from`: the next escape sequence, or `to`. */
export function endOfPiece(from: i32, to: i32): i32 {
  let at = findEither(from, to, ESCAPE, CARET);
  while (at < to && pastEscape(at, to) === at) at = findEither(at + 1, to, ESCAPE, CARET);
  return at;
}

/** The first unit that prints something; `to` if none does. */
export function firstInk(from: i32, to: i32): i32 {
  let at = pastEscapes(from, to);
  while (at < to && codeAt(at) <= SPACE) at = pastEscapes(pastBlanks(at + 1, to), to);
  return at;
}

/** A part of a line, which `findFrame` sets. */
export class Frame {
  from: i32 = 0;
  to: i32 = 0;
}

/** Finds the last frame that prints something, of those that carriage returns divide a line into. */
export function findFrame(from: i32, to: i32, frame: Frame): void {
  frame.to = to > from && codeAt(to - 1) === RETURN ? to - 1 : to;
  frame.from = findLastReturn(from, frame.to) + 1;
  while (frame.from > from && firstInk(frame.from, frame.to) === frame.to) {
    if (erases(frame.from, frame.to)) return;
    frame.to = frame.from - 1;
    frame.from = findLastReturn(from, frame.to) + 1;
  }
}

/** The length of `2026-03-04T10:02:30`. */
const SECONDS_END: i32 = 19;

/** The end of the UTC time and the space that a line begins with; `from` if it has none. */
export function pastTime(from: i32): i32 {
  // The test for its `T` is small enough to be inlined.
  return codeAt(from + 10) === 84 || codeAt(from) === BYTE_ORDER_MARK ? pastWholeTime(from) : from;
}

function pastWholeTime(from: i32): i32 {
  const start = codeAt(from) === BYTE_ORDER_MARK ? from + 1 : from;
  if (!isDigit(codeAt(start))) return from;
  const shape = "0000-00-00T00:00:00";
  for (let place = 1; place < SECONDS_END; place++) {
    const code = codeAt(start + place);
    if (shape.charCodeAt(place) === 48 ? !isDigit(code) : code !== shape.charCodeAt(place)) return from;
  }
  const end = codeAt(start + SECONDS_END) === DOT ? pastDigits(start + SECONDS_END + 1) : start + SECONDS_END;
  if (!standsAt("Z", end)) return from;
  return codeAt(end + 1) === SPACE ? end + 2 : end + 1;
}

/** GitHub Actions and Azure Pipelines stamp each line with seven decimals. Any other time is the program's own. */
export function isRunnersStamp(from: i32, end: i32): bool {
  const dot = (codeAt(from) === BYTE_ORDER_MARK ? from + 1 : from) + SECONDS_END;
  return end > from && codeAt(dot) === DOT && pastDigits(dot + 1) === dot + 8;
}
