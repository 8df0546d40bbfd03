// The output of a build, a test run or a server: its failures matter, and little else. So much of it is cut that a
// text must read as one; a command's name only lowers the bar.
import { countLineEnds } from "../../cutting/lines.js";
import { reportedFailures } from "../../cutting/selection.js";
import { withoutLineNumber } from "../../harness/line-numbers.js";
import { shareOfCode } from "../file/source.js";
import type { Evidence, ResultKind } from "../kind.js";
import { packedBy } from "../packing/index.js";
import { packNumbers } from "../packing/numbers.js";
import { packRules } from "../packing/rules.js";
import { shareOfLines } from "../sample.js";
import { capLog } from "./cut.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: colours say nothing of what a text is
const COLOUR = /\x1b\[[\d;]*[A-Za-z]/g;

/** The forms that the lines of logs have. A time alone is none: a table or a chat has times too. */
const LINE_FORMS: readonly RegExp[] = [
  // A logger's level, or a CI's stamp.
  /^[^,"]{0,60}?(?:(?:^|[\s[])(?:INFO|WARN(?:ING)?|ERROR|DEBUG|TRACE|FATAL)[\s:\]]|\[(?:info|warn|error|debug)\]|\blevel=)/,
  /^(?:[^\t]{1,80}\t[^\t]{1,80}\t)?\uFEFF?\d{4}-\d\d-\d\dT[\d:]{8}\.\d{7}Z |^npm (?:ERR|WARN|warn|error|http)/,
  // A test's verdict.
  /^\s*(?:[✓✔√✕✗✘×●] |(?:not )?ok\s|\[? *(?:PASS|FAIL|SKIP|RUN|OK)\b|(?:---|===) (?:RUN|PASS|FAIL|SKIP|CONT|PAUSE)|\((?:pass|fail)\))/,
  /(?:^| )(?:PASSED|FAILED|SKIPPED)\b|\.\.\. ?(?:ok|yes|no|done|FAIL|ERROR|skipped)\b|\.{5} *(?:Passed|Failed)|^[.FEsx]{20,}$/,
  // Progress: a count, a share, a step, or what is being done to a file or a package.
  /^\s*(?:\[ *\d+(?:%|\/\d+)\]|#\d+ (?:\[|\d+\.\d|DONE)|Step \d+\/\d+|> Task |(?:Get|Hit):\d+ |make(?:\[\d+\])?: )|\[ *\d+%\]$/,
  /^\s*(?:[A-Za-z][a-z]{2,12}ing|Downloaded|Installed|Requirement already satisfied:) (?:\S+ ){0,3}\S*(?:\w[./-]\w|\.\.\.)/,
  // A compiler's command line.
  / -[co] \S+\.\w|^\s*(?:CC|CXX|LD|AR|CCLD|GEN) +\S+$/,
  // A diagnostic, with the picture of its line.
  /^\s*(?:--> )?[^\s:]*\.[a-z]\w*(?::\d+[: ]|\(\d+,\d+\))|^\s+\d+:\d+ +(?:error|warning) |^(?:error|warning)(?:\[\w+\])?: |^[\s\d|│]*[\^~]+(?: |$)/,
  // A stack.
  /^\s+(?:at \S.*:\d+|File ".*", line \d|from \S+:\d+)|^E {3}/,
];
const LOG_LINE = /* @__PURE__ */ new RegExp(LINE_FORMS.map(({ source }) => source).join("|"));

/** How a runner sums up: `3 failed, 41 passed`, `Ran 12 tests`, `Found 7 errors`, `BUILD FAILED`. */
const SUMMARY =
  /^[^\w\n"'`/#]{0,80}(?:(?:tests?(?: files| suites| result)?:? +|found |ok\. |failed\. ){0,2}\d+ (?:pass|fail|error|warning|problem|example|test)|tests run: \d|ran \d+ test|build (?:success|fail)|error: could not compile|make(?:\[\d+\])?: \*\*\*)/im;
const SUMMARY_WITHIN = 1000;

/** Frames of a progress bar, which overwrite each other. */
const PROGRESS = /\d%[^\r\n]{0,200}\r[^\r\n]{0,200}\d%/;
const PROGRESS_WITHIN = 20_000;
const BUILDS = /\b(?:\w{0,8}tests?|build|\w{0,8}lint|check|install|compile|make|ci|verify)\b/i;

/** The share of lines that must have a log's form: after a command that says it builds, after any other, and else. */
const LEAST_IF_BUILT = 0.1;
const LEAST_IF_RUN = 0.25;
const LEAST_OTHERWISE = 0.4;
/** With this share of code beside a log, a file may have been printed too, unless nearly all has a log's form. */
const MOST_CODE = 0.3;
const NEARLY_ALL = 0.85;
/** Most of what is read is no log, which this many lines are enough to tell. */
const GLANCE = 12;

const plain = (text: string): string => (text.includes("\x1b") ? text.replace(COLOUR, "") : text);

function recognises({ action: { verb, subject }, body }: Evidence): boolean {
  if (verb === "recall" || verb === "edit") return false;
  if (verb === "run" && SUMMARY.test(plain(body.slice(-SUMMARY_WITHIN)))) return true;
  const hasReturns = body.includes("\r");
  if (hasReturns && PROGRESS.test(body.slice(0, PROGRESS_WITHIN))) return true;
  const lined = hasReturns ? body.replaceAll("\r", "\n") : body;
  const isLogLine = (line: string): boolean => LOG_LINE.test(plain(verb === "read" ? withoutLineNumber(line) : line));
  if (verb !== "run" && shareOfLines(lined, isLogLine, GLANCE) === 0) return false;
  const share = shareOfLines(lined, isLogLine);
  if (verb === "run") return share >= (BUILDS.test(subject) ? LEAST_IF_BUILT : LEAST_IF_RUN);
  return share >= NEARLY_ALL || (share >= LEAST_OTHERWISE && shareOfCode(body) < MOST_CODE);
}

/** A text of up to this many characters, half of whose lines report failures, is the list of what to fix. */
const LONGEST_LIST = 12_000;
/** A shorter one is within a log's cap anyway. */
const SHORTEST_LIST = 2000;

/** It has no noise to lose, and each line that is cut is a failure that the agent learns of only by running again. */
function isListOfFailures(body: string): boolean {
  if (body.length < SHORTEST_LIST || body.length > LONGEST_LIST) return false;
  return 2 * reportedFailures(body, LONGEST_LIST).length > countLineEnds(body);
}

export const log: ResultKind<"log"> = {
  name: "log",
  recognises,
  refine: ({ body }) => (isListOfFailures(body) ? { ...log, limit: "document" } : log),
  limit: "cap",
  ...packedBy(
    (text, context) =>
      packNumbers(text, context) ?? (context.action.verb === "read" ? undefined : packRules(text, context)),
    (text, maxTokens, { scanner, ref, failures }) => capLog(scanner, text, { maxTokens, ref, failures }),
  ),
  repeats: () => "runs",
  staysInPlay: false,
  reportsFailures: true,
};
