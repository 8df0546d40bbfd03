// The output of a build, a test run or a server: its failures matter, and little else.
import { isDiff } from "../diff.js";
import type { Evidence, ResultKind } from "../kind.js";
import { shareOfLines } from "../sample.js";
import { capLog } from "./cut.js";

const LOG_LINE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal escape is a sure sign of a log
  /\x1b\[|^\s*(?:\[?\d{4}-\d\d-\d\d[T ]\d\d:|\[?\d\d:\d\d:\d\d|\[ *\d+(?:%|\/\d+)\]|\[?(?:PASS|FAIL|INFO|WARN|ERROR|DEBUG)|[✓✔✕✗×] |ok\s|not ok |(?:---|===) (?:RUN|PASS|FAIL)|at \S.*:\d+|npm (?:ERR|WARN|warn|error)|(?:Compiling|Downloading|Downloaded|Collecting|Installing|Building) )|(?:PASSED|FAILED|\.\.\. ok)\b|[:)] (?:error|warning)\b/;

function recognises({ action: { verb, paths }, body }: Evidence): boolean {
  if (verb === "run") return !(isDiff(body) && /^(?:diff|---|commit) /.test(body));
  if (verb === "recall" || verb === "edit") return false;
  if (verb === "read" && paths.length > 0 && !paths.every((path) => /\.(?:log|out)$/.test(path))) return false;
  return shareOfLines(body, (line) => LOG_LINE.test(line)) >= 0.4;
}

export const log: ResultKind<"log"> = {
  name: "log",
  recognises,
  limit: "cap",
  cut: (text, maxTokens, { scanner, ref, failures }) => capLog(scanner, text, { maxTokens, ref, failures }),
  repeats: () => "runs",
  staysInPlay: false,
  reportsFailures: true,
};
