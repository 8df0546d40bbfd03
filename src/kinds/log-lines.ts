// The forms that the lines of logs have. A time alone is none: a table or a chat has times too.
import type { Range } from "../cut/doc.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: colours say nothing of what a text is
const COLOUR = /\x1b\[[\d;]*[A-Za-z]/g;

const AFTER_INDENT: readonly RegExp[] = [
  // A CI's stamp, or a package manager's tag.
  /(?:(?=[^\t]*\t)[^\t]{1,80}\t[^\t]{1,80}\t)?\uFEFF?\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z |npm (?:ERR|WARN|warn|error|http)/,
  // A test's verdict.
  /[✓✔√✕✗✘×●] |(?:not )?ok\s|\[? *(?:PASS|FAIL|SKIP|RUN|OK)\b|(?:---|===) (?:RUN|PASS|FAIL|SKIP|CONT|PAUSE)|\((?:pass|fail)\)|[.FEsx]{20,}$/,
  // What `node --test` prints around each verdict.
  /# Subtest: |duration_ms: \d/,
  // Progress: a count, a share, a step, or what is being done to a file or a package.
  /\[ *\d+(?:%|\/\d+)\]|#\d+ (?:\[|\d+\.\d|DONE)|Step \d+\/\d+|> Task |(?:Get|Hit):\d+ |make(?:\[\d+\])?: /,
  /(?:[A-Za-z][a-z]{2,12}ing|Downloaded|Installed|Requirement already satisfied:) (?:\S+ ){0,3}\S*(?:\w[./-]\w|\.\.\.)/,
  /(?:CC|CXX|LD|AR|CCLD|GEN) +\S+$/,
  // A diagnostic, with the picture of its line.
  /(?:--> )?[^\s:]*\.[a-z]\w*(?::\d+[: ]|\(\d+,\d+\))|\d+:\d+ +(?:error|warning) |(?:\d*[|│] *)?[\^~]+(?: |$)/,
  // A stack.
  /at \S.*:\d+|File ".*", line \d|from \S+:\d+|E {3}/,
];
/** A logger's level, a verdict, a share, or a compiler's flag. */
const TELLING_WORD =
  /(?:INFO|WARN(?:ING)?|ERROR|DEBUG|TRACE|FATAL)[\s:\]]|(?:info|warn|error|debug)\] |level=|(?:PASSED|FAILED|SKIPPED)\b|-[co] \S+\.\w|\d+%\]$/;
const BEGINS = /* @__PURE__ */ new RegExp(
  `^(?:${TELLING_WORD.source}|(?:error|warning)(?:\\[\\w+\\])?: |\\s*(?!\\s)(?:${AFTER_INDENT.map(({ source }) => source).join("|")}))`,
);
/** Each form begins with a space or a sign, to be quick. */
const HOLDS = /* @__PURE__ */ new RegExp(
  `[ \\t[](?:${TELLING_WORD.source})|\\.\\.\\. ?(?:ok|yes|no|done|FAIL|ERROR|skipped|Passed|Failed)\\b`,
);
const HEAD_OF_LINE = 300;

export const withoutColours = (text: string): string => (text.includes("\x1b") ? text.replace(COLOUR, "") : text);

export function isLogLine(given: string): boolean {
  const line = withoutColours(given);
  return BEGINS.test(line) || HOLDS.test(line);
}

/** A log's line counts this many times against a stretch, so that one in a file is bridged and a log's own are not. */
const LOG_LINE_WEIGHT = 5;

/** The longest run of lines that is no log: the file, where one command line has printed a file and a log. */
export function stretchBesideLog(text: string): Range {
  const lines = text.split("\n");
  let best: Range = [0, 0];
  for (let line = 0, from = 0, score = 0, most = 0; line < lines.length; line++) {
    score += isLogLine(lines[line]!.slice(0, HEAD_OF_LINE)) ? -LOG_LINE_WEIGHT : 1;
    if (score <= 0) [from, score] = [line + 1, 0];
    else if (score > most) [best, most] = [[from, line + 1], score];
  }
  return best;
}
