// What kind of result this is, from its call and from the text inside the harness's wrapping. When in doubt, cut less.

import type { Action } from "../harness/action.js";
import { unwrap } from "../harness/wrapping.js";
import type { Shape } from "../kinds/by-shape.js";
import { isDiff } from "../kinds/diff.js";
import { isJson } from "../kinds/json/spans.js";
import { isSearchLine } from "../kinds/search.js";
import type { Kind } from "../options.js";

/** `kind` sets a result's limit, and `shape` the way in which it is cut to that limit. */
export interface Reading {
  readonly kind: Kind;
  readonly shape: Shape;
}

const LOG_LINE =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal escape is a sure sign of a log
  /\x1b\[|^\s*(?:\[?\d{4}-\d\d-\d\d[T ]\d\d:|\[?\d\d:\d\d:\d\d|\[ *\d+(?:%|\/\d+)\]|\[?(?:PASS|FAIL|INFO|WARN|ERROR|DEBUG)|[✓✔✕✗×] |ok\s|not ok |(?:---|===) (?:RUN|PASS|FAIL)|at \S.*:\d+|npm (?:ERR|WARN|warn|error)|(?:Compiling|Downloading|Downloaded|Collecting|Installing|Building) )|(?:PASSED|FAILED|\.\.\. ok)\b|[:)] (?:error|warning)\b/;
/** The keys under which harnesses wrap a command's output in JSON. */
const OUTPUT_KEY = /"(?:output|stdout|stderr|result|text|content)"\s*:\s*"/;
const SAMPLES = 40;

/** The share of lines, sampled evenly through the text, that pass `test`. */
function shareOfLines(text: string, test: (line: string) => boolean): number {
  let seen = 0;
  let passed = 0;
  for (let at = 0; at < text.length; ) {
    const found = text.indexOf("\n", at);
    const end = found < 0 ? text.length : found;
    if (end > at) {
      seen++;
      if (test(text.slice(at, Math.min(end, at + 300)))) passed++;
    }
    const next = text.indexOf("\n", Math.max(end, at + Math.floor(text.length / SAMPLES)));
    at = next < 0 ? text.length : next + 1;
  }
  return seen < 5 ? 0 : passed / seen;
}

const readsAsLog = (text: string): boolean => shareOfLines(text, (line) => LOG_LINE.test(line)) >= 0.4;

function kindOfLines({ verb, sure, paths }: Action, body: string): Exclude<Kind, "json" | "media"> {
  if (verb === "run") return isDiff(body) && /^(?:diff|---|commit) /.test(body) ? "file" : "log";
  if (verb === "search" && (sure || shareOfLines(body, isSearchLine) >= 0.7)) return "search";
  if (verb === "recall" || verb === "edit") return "file";
  if (verb === "read" && paths.length > 0 && !paths.every((path) => /\.(?:log|out)$/.test(path))) return "file";
  return readsAsLog(body) ? "log" : "file";
}

export function readKind(action: Action, text: string, told: Kind | undefined): Reading {
  const { start, end } = unwrap(text);
  const body = text.slice(start, end);
  // What a read prints is a file, whatever its syntax; but a read tool may also answer `{ path, content }`.
  const printsFile = action.verb === "read" && action.paths.some((path) => /\.(?:json\w*|ipynb|lock|map)$/.test(path));
  const json = isJson(body) && !(printsFile && !(OUTPUT_KEY.test(body) && body.includes("\\n")));
  const found = kindOfLines(action, json ? body.replaceAll("\\n", "\n") : body);
  const wrapsOutput = json && found !== "file" && OUTPUT_KEY.test(body) && body.split("\\n", 20).length === 20;
  const kind = told ?? (json && !wrapsOutput ? "json" : found);
  const lines = kind === "json" || kind === "media" ? found : kind;
  // A line that reads and runs keeps the room of a file, and past that its failures.
  return { kind, shape: { lines: action.verb === "mixed" && !told ? "log" : lines, json } };
}
