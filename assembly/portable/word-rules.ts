// Whether a failure word counts where it stands.
import { codeAt, firstWordAt, isWordAt, wordField } from "#kernels";
import { CRASH, DIAGNOSTIC, THROWN } from "./flags.ts";
import { isExactly, pastLetters, standsAt, startOfDigits, startOfLetters } from "./read.ts";
import {
  CLOSE_PAREN,
  COLON,
  COMMA,
  DASH,
  DOT,
  EQUALS,
  isDigit,
  isLetter,
  isLower,
  LINE_FEED,
  OPEN_BRACKET,
  OPEN_PAREN,
  SEMICOLON,
  SLASH,
  SPACE,
  UNDERSCORE,
  ZERO,
} from "./units.ts";
import { BEFORE_COUNT, ENDS_WORD, FLAG, LENGTH, NEXT, RULES, STARTS_WORD } from "./word-record.ts";

/** What joins a word to a longer name or a path. */
function joins(code: i32): bool {
  return isLetter(code) || isDigit(code) || code === UNDERSCORE || code === DASH || code === SLASH;
}

/** After the `m` of a colour or the `K` that erases a line. */
function followsEscape(at: i32): bool {
  const before = codeAt(at - 1);
  return (before === 109 || before === 75) && (isDigit(codeAt(at - 2)) || codeAt(at - 2) === OPEN_BRACKET);
}

function startsWord(at: i32): bool {
  const before = codeAt(at - 1);
  return !(joins(before) || (before === DOT && isLetter(codeAt(at - 2)))) || followsEscape(at);
}

function endsWord(end: i32): bool {
  return !(joins(codeAt(end)) || (codeAt(end) === DOT && isLetter(codeAt(end + 1))));
}

/** Whether the number at `at` says which one it is, as in "shard 0", and not how many, as in "12 passed 0". */
function isOrdinal(at: i32): bool {
  const end = at - 1;
  const start = startOfLetters(end);
  if (codeAt(end) !== SPACE || start === end || followsEscape(end)) return false;
  if (standsAt("ed", end - 2) || isExactly("and", start, end) || isExactly("with", start, end)) return false;
  const count = startOfDigits(start - 1);
  return !(codeAt(start - 1) === SPACE && count < start - 1 && codeAt(count - 1) <= SPACE);
}

/** "no errors" and "0 failed", but not "shard 0 failed". */
function followsNone(at: i32): bool {
  if (codeAt(at - 1) !== SPACE) return false;
  if ((codeAt(at - 2) | 32) === 111 && (codeAt(at - 3) | 32) === 110) return startsWord(at - 3);
  const before = codeAt(at - 3);
  if (codeAt(at - 2) !== ZERO || !(before <= SPACE || before === OPEN_PAREN || followsEscape(at - 2))) return false;
  const end = pastLetters(at);
  if ((codeAt(end - 1) | 32) === 115 || codeAt(end) === OPEN_PAREN) return true;
  return codeAt(end) !== COLON && !isOrdinal(at - 2);
}

/** "Failures: 0" and "failed=0 skipped=1", but not "KeyError: 0" or "error: 0 is no port". */
function labelsNone(at: i32): bool {
  let zero = pastLetters(at);
  if (codeAt(zero) !== COLON && codeAt(zero) !== EQUALS) return false;
  zero++;
  while (codeAt(zero) === SPACE) zero++;
  if (codeAt(zero) !== ZERO || (codeAt(at - 1) === LINE_FEED && standsAt("Error:", at))) return false;
  const next = codeAt(zero + 1);
  if (next !== SPACE) return next < SPACE || next === COMMA || next === CLOSE_PAREN || next === SEMICOLON;
  const label = codeAt(pastLetters(zero + 2));
  return !isLower(codeAt(zero + 2)) || label === COLON || label === EQUALS;
}

/** A file's name is at most this far from its dot to its end. */
const LONGEST_EXTENSION: i32 = 8;

function endsFileName(end: i32): bool {
  if (isLetter(codeAt(end - 1))) return true;
  let at = end - 1;
  while (at > end - LONGEST_EXTENSION && (isLetter(codeAt(at)) || isDigit(codeAt(at)))) at--;
  return codeAt(at) === DOT && isLetter(codeAt(at + 1));
}

/** Whether `at` is the last unit of `file:line`, `file:line:column` or `file(line,column)`, with a message after it. */
function endsPlace(at: i32): bool {
  if (codeAt(at + 1) !== COLON || codeAt(at + 2) !== SPACE) return false;
  const bracketed = codeAt(at) === CLOSE_PAREN;
  let end = bracketed ? at : at + 1;
  for (let numbers = 0; numbers < 2; numbers++) {
    const separator = startOfDigits(end) - 1;
    if (separator === end - 1) return false;
    if (codeAt(separator) === (bracketed ? OPEN_PAREN : COLON) && endsFileName(separator)) {
      // With no column and more than one space, it is a search's hit in indented code.
      return numbers > 0 || codeAt(at + 3) > SPACE;
    }
    if (codeAt(separator) !== (bracketed ? COMMA : COLON)) return false;
    end = separator;
  }
  return false;
}

/** The flags of all the words that begin at `at`. */
export function flagsAt(at: i32): i32 {
  let flags = endsPlace(at) ? DIAGNOSTIC : 0;
  for (let word = firstWordAt(at); word !== 0; word = wordField(word, NEXT)) {
    if (!isWordAt(word, at)) continue;
    const rules = wordField(word, RULES);
    const flag = 1 << wordField(word, FLAG);
    const end = at + wordField(word, LENGTH);
    const alone = startsWord(at);
    if (rules & STARTS_WORD && !alone) continue;
    if (rules & ENDS_WORD && !endsWord(end)) continue;
    if (rules & BEFORE_COUNT && (!isDigit(codeAt(end)) || codeAt(end) === ZERO)) continue;
    if (alone && (followsNone(at) || (!(flag & (CRASH | THROWN)) && labelsNone(at)))) continue;
    flags |= flag;
  }
  return flags;
}
