// The words that mark a failure line. Both back ends are built from this table.
//
// A word in lower case matches in any case; one with a capital matches as it is. `<` before it: it must begin a word,
// so not within a name or a path. `>` after it: it must end one. `#` after it: a digit from 1 to 9 must follow.
// A word has 4 to 16 ASCII characters, or begins with a glyph. None counts in a tally of none, such as "0 failed".
import {
  CRASH,
  DETAIL,
  ERROR,
  EXIT,
  MENTION,
  RED,
  THROWN,
  TROUBLE,
  VERDICT,
  WARNING,
} from "../../assembly/portable/flags.ts";

export const FAILURE_WORDS: readonly (readonly [flag: number, words: readonly string[]])[] = [
  [
    VERDICT,
    ["<FAIL>", "<FAILED>", "<FAILURE>", "<FAILURES>", "<failure:", "<failures:", "<errors:", "<failed:", "<failing>"],
  ],
  [VERDICT, ["<<failure>", "<not ok ", "✗", "✘", "✕", "✖", "⨯", "❌", "<× ", "<● "]],
  [
    ERROR,
    [
      "error:",
      "<ERROR>",
      "<ERRORS>",
      "<error]",
      "<error[",
      "<error\x1b",
      "<error  ",
      "<error TS",
      "<error CS",
      "<Error #",
    ],
  ],
  [ERROR, ["<fatal>", "<ERR!", "<Error at ", "<Error in ", "错误", "エラー"]],
  [ERROR, ["<No such file or", "<command not fou", "<Permission deni"]],
  [MENTION, ["<failed>", "<failure>", "<failures>", "<fails>", "<error>", "<errors>", "Error>", "Exception>"]],
  [MENTION, ["<exception>", "失败", "失敗"]],
  [TROUBLE, ["<cannot ", "<could not ", "<couldn't ", "<unable to ", "<not found>", "<no such ", "<denied>"]],
  [TROUBLE, ["<undefined ", "<timed out>", "<missing>", "<invalid>", "<refused>", "<CONFLICT>"]],
  [DETAIL, ["<expected>", "<unexpected>", "<assertion"]],
  [WARNING, ["<warning>"]],
  [EXIT, ["<exit code #", "<exit code: #", "<exit status #", "<exit status: #", "<exited with #", "<exited with code"]],
  [CRASH, ["<traceback>", "<panic:", "<panicked>", "<segmentation f", "<aborted>", "<Killed>", "<Exception in "]],
  [THROWN, ["Exception:", "<Caused by"]],
  [RED, ["[31m", "[91m", "[31;1m", ";31m"]],
];

/** In JSON such words are as often keys, as in `"error": null`. A record has failed where a key and its value say so,
 * or a string begins as `Error: ` does. */
export const FAILED_RECORD =
  /"(?:(?:errors?|exception|failures?)"\s*:\s*(?!null|false|""|\[\s*\]|\{\s*\}|0\b|\s)|(?:status|state|level|severity|conclusion|result|outcome|action)"\s*:\s*"(?:error|fail|fatal)|(?:ok|success|passed)"\s*:\s*false|is_?error"\s*:\s*true|(?:error|fatal|failed): )/gi;
