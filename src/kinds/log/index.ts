// The output of a build, a test run or a server: its failures matter, and little else. So much of it is cut that a
// text must read as one; a command's name only lowers the bar.

import { withoutLineNumber } from "../../rules/line-numbers.js";
import { countLineEnds } from "../../text/lines.js";
import { isSource } from "../file/source.js";
import type { Context, Evidence, ResultKind } from "../kind.js";
import { isLogLine, stretchBesideLog, withoutColours } from "../log-lines.js";
import { numbersOfARead, packedBy } from "../packed.js";
import { hasShare } from "../sample.js";
import { capLog, failureLines } from "./cut.js";

/** How a runner sums up: `3 failed, 41 passed`, `Ran 12 tests`, `Found 7 errors`, `BUILD FAILED`, `# fail 3`.
 * It is in lower case, since a pattern that ignores case is slow to compile. */
const SUMMARY =
  /^[^\w\n"'`/#]{0,80}(?:(?:tests?(?: files| suites| result)?:? +|found |ok\. |failed\. ){0,2}\d+ (?:pass|fail|error|warning|problem|example|test)|tests run: \d|ran \d+ test|build (?:success|fail)|error: could not compile|make(?:\[\d+\])?: \*\*\*)|^[#ℹ] fail \d/m;
const SUMMARY_WITHIN = 1000;

/** Frames of a progress bar, which overwrite each other. */
const PROGRESS = /\d%[^\r\n]{0,200}\r[^\r\n]{0,200}\d%/;
const PROGRESS_WITHIN = 20_000;
const BUILDS = /\b(?:\w{0,8}tests?|build|\w{0,8}lint|check|install|compile|make|ci|verify)\b/i;
/** An address such as `/job/1/log`, `/build.log?raw=1` or Jenkins's `/consoleText`. */
const LOG_ADDRESS = /^https?:\S*[/.](?:logs?|consoleText|trace)(?:[/?#.]|$)/;

/** The share of lines that must have a log's form: after a command that says it builds, after any other, and else. */
const LEAST_IF_BUILT = 0.1;
const LEAST_IF_RUN = 0.25;
const LEAST_OTHERWISE = 0.4;
/** With this share of code beside a log, a file may have been printed too, unless nearly all has a log's form. */
const MOST_CODE = 0.3;
const NEARLY_ALL = 0.85;
/** Most of what is read is no log, which this many lines are enough to tell. */
const GLANCE = 8;
const ANY = Number.MIN_VALUE;
const SAMPLES = 24;
/** Below these lengths it makes no difference whether a command's output, or a file, is a log. */
const SHORTEST_RUN = 300;
const SHORTEST_READ = 3000;

const isNumberedLogLine = (line: string): boolean => isLogLine(withoutLineNumber(line));

/** So many lines in a row that are no log's may be a file. */
const SHORTEST_FILE = 8;

/** A command line that reads and runs may have printed a file, however short beside the log. */
function isOnlyLog(body: string): boolean {
  if (!hasShare(body, isLogLine, LEAST_OTHERWISE, SAMPLES)) return false;
  const [from, to] = stretchBesideLog(body);
  return to - from < SHORTEST_FILE;
}

function recognises({ action: { verb, subject, texts }, body }: Evidence): boolean {
  if (verb === "recall" || verb === "edit") return false;
  if (body.length < (verb === "read" ? SHORTEST_READ : SHORTEST_RUN)) return false;
  if (verb === "mixed") return isOnlyLog(body);
  const isFetched = verb !== "run" && texts.some((text) => /^https?:/.test(text));
  const sumsUp =
    (verb === "run" || isFetched) && SUMMARY.test(withoutColours(body.slice(-SUMMARY_WITHIN)).toLowerCase());
  if (verb === "run" && sumsUp) return true;
  const hasReturns = body.includes("\r");
  if (hasReturns && PROGRESS.test(body.slice(0, PROGRESS_WITHIN))) return true;
  const lined = hasReturns ? body.replaceAll("\r", "\n") : body;
  if (verb === "run") return hasShare(lined, isLogLine, BUILDS.test(subject) ? LEAST_IF_BUILT : LEAST_IF_RUN, SAMPLES);
  // A page about tests may end in a summary too, so what is fetched needs the lines as well.
  const hints = Number(sumsUp) + Number(isFetched && texts.some((text) => LOG_ADDRESS.test(text)));
  if (hints > 0 && hasShare(lined, isLogLine, hints > 1 ? LEAST_IF_BUILT : LEAST_IF_RUN, SAMPLES)) return true;
  const test = verb === "read" ? isNumberedLogLine : isLogLine;
  if (!hasShare(lined, test, ANY, GLANCE) || !hasShare(lined, test, LEAST_OTHERWISE, SAMPLES)) return false;
  return !isSource(body, MOST_CODE) || hasShare(lined, test, NEARLY_ALL, SAMPLES);
}

/** A text of up to this many characters, half of whose lines report failures, is the list of what to fix. */
const LONGEST_LIST = 12_000;
/** A shorter one is within a log's cap anyway. */
const SHORTEST_LIST = 2000;

/** It has no noise to lose, and each line that is cut is a failure that the agent learns of only by running again. */
function isListOfFailures(body: string, { scanner, failures }: Context): boolean {
  if (body.length < SHORTEST_LIST || body.length > LONGEST_LIST) return false;
  return 2 * failureLines(scanner, body, failures).length > countLineEnds(body);
}

export const log: ResultKind<"log"> = {
  name: "log",
  recognises,
  isDocument: isListOfFailures,
  limit: "cap",
  chanceOfRecall: 0.1,
  ...packedBy(numbersOfARead, (text, maxTokens, { scanner, ref, failures, asked, linesAbove }) =>
    capLog(scanner, text, { maxTokens, ref, failures, linesAbove, question: asked().question }),
  ),
  repeats: () => "runs",
  staysInPlay: false,
  reportsFailures: true,
};
