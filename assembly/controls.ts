// Searches for the units that steer a terminal or end a word. Simply: look at each code from `from` up to `to`.
import { TEXT } from "./memory";
import { BAR, CARET, COMMA, ESCAPE, RETURN, SPACE, ZERO } from "./portable/units";

function places(at: i32, code: i32): i32 {
  return i8x16.bitmask(i8x16.eq(v128.load(TEXT + at), i8x16.splat(i8(code))));
}

/** The first of two ASCII codes; `to` if there is neither. */
export function findEither(from: i32, to: i32, one: i32, other: i32): i32 {
  for (let at = from; at < to; at += 16) {
    const found = places(at, one) | places(at, other);
    if (found !== 0) return min(to, at + ctz(found));
  }
  return to;
}

/** The first escape, or code that prints; `to` if there is none. */
export function pastBlanks(from: i32, to: i32): i32 {
  for (let at = from; at < to; at += 16) {
    const found = ~i8x16.bitmask(i8x16.le_u(v128.load(TEXT + at), i8x16.splat(i8(SPACE)))) | places(at, ESCAPE);
    if ((found & 0xffff) !== 0) return min(to, at + ctz(found));
  }
  return to;
}

/** The first code that is no parameter of an escape sequence: those run from `0` to `?`. */
export function pastParameters(from: i32): i32 {
  let at = from;
  for (let count = 16; count === 16; at += count) {
    const high = v128.and(v128.load(TEXT + at), i8x16.splat(i8(0xf0)));
    count = ctz(~i8x16.bitmask(i8x16.eq(high, i8x16.splat(i8(ZERO)))));
  }
  return at;
}

/** The first carriage return; `to` if there is none. */
export function findReturn(from: i32, to: i32): i32 {
  for (let at = from; at < to; at += 32) {
    const found = places(at, RETURN) | (places(at + 16, RETURN) << 16);
    if (found !== 0) return min(to, at + ctz(found));
  }
  return to;
}

/** The last carriage return; `from - 1` if there is none. */
export function findLastReturn(from: i32, to: i32): i32 {
  for (let end = to; end > from; end -= 32) {
    const found = places(end - 32, RETURN) | (places(end - 16, RETURN) << 16);
    if (found !== 0) return max(from, end - clz(found)) - 1;
  }
  return from - 1;
}

/** The first white space, control, comma, bar or caret; `to` if there is none. */
export function findWordEnd(from: i32, to: i32): i32 {
  for (let at = from; at < to; at += 16) {
    const blank = i8x16.bitmask(i8x16.le_u(v128.load(TEXT + at), i8x16.splat(i8(SPACE))));
    const found = blank | places(at, COMMA) | places(at, BAR) | places(at, CARET);
    if (found !== 0) return min(to, at + ctz(found));
  }
  return to;
}
