// What a command prints only to fill a terminal's width: long rules, and the padding before and after a line's end.
import type { Packer, Spelling } from "./index.js";

const RULE = /([-=_─━═])\1{19,}/g;
const SHORT_RULE = 4;
const PADDING = /(?<=\S)(?: {16,}(?=\S{1,12}(?: +\S{1,8})?$)| {4,}$)/g;
/** Spelt out, and each by itself, these let the engine skip through a text; with a count it tries every character. */
const LONG_RULE = /* @__PURE__ */ new RegExp(/* @__PURE__ */ "[-=_─━═]".repeat(20));
const LONG_PADDING = /* @__PURE__ */ new RegExp(`\\S${/* @__PURE__ */ " ".repeat(16)}`);
/** In a table or a compiler's picture of a line, lengths and columns mean something. */
const IS_ALIGNED = /[|│┃+^~┼┬┴]|^[ -]* [ -]*$/;

const hasFilling = (text: string): boolean => LONG_RULE.test(text) || LONG_PADDING.test(text);

const SHORTENED: Spelling = {
  respell: (lines) =>
    lines.map((line) =>
      hasFilling(line) && !IS_ALIGNED.test(line.slice(0, 300))
        ? line
            .replace(RULE, (_, sign: string) => sign.repeat(SHORT_RULE))
            .replace(PADDING, (spaces, at: number, all: string) => (at + spaces.length < all.length ? "  " : ""))
        : line,
    ),
};

export const packRules: Packer = (text) => (hasFilling(text) ? SHORTENED : undefined);
