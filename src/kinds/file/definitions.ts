import { LINE_NUMBER } from "../../harness/line-numbers.js";

/** What is indented further is inside a function. */
const INDENT = "[ \\t]{0,8}";
const DECLARES =
  "(?:function\\*?|func(?: \\([^)\\n]*\\))?|def|fn|class|struct|interface|enum|trait|type|module|namespace)";
const MODIFIERS = "(?:(?:export|default|pub(?:\\(\\w+\\))?|public|private|protected|static|abstract|final|async) )";
const MEMBER = `${MODIFIERS}*${DECLARES} +(\\w+)|${MODIFIERS}+(?:[\\w<>\\[\\]]+ )?(\\w+)\\(`;
/** A method with no modifier, or a name that is given a function. */
const BARE =
  "(?:const |let )?(?!(?:if|for|while|switch|catch|function)\\b)(\\w+)" +
  "(?:\\([^()\\n]*\\)(?::.*)? \\{| = (?:async )?(?:function\\b|(?:\\w+\\()?\\([^()\\n]*\\)(?::[^=\\n]*)? =>))";
const AT_MARGIN = "(?:export )?(?:const|var|let) (\\w+)|#{2,3} (.{1,40})$";
const DEFINITION = /* @__PURE__ */ new RegExp(
  `(?:${LINE_NUMBER})?(?:${INDENT}(?=[a-z])(?:${MEMBER}|${BARE})|${AT_MARGIN})`,
  "ym",
);

export interface Definition {
  readonly name: string;
  /** Counted from 0. */
  readonly line: number;
}

/** The functions, methods, types, top-level values and headings that a text defines, in order. */
export function definitions(text: string): Definition[] {
  const all: Definition[] = [];
  for (let start = 0, line = 0; line === 0 || start > 0; start = text.indexOf("\n", start) + 1, line++) {
    DEFINITION.lastIndex = start;
    const found = DEFINITION.exec(text);
    if (found) all.push({ name: found[2] ?? found[3] ?? found[4] ?? found[5] ?? found[6]!.toWellFormed(), line });
  }
  return all;
}
