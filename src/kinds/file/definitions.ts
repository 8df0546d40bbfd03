// The names that a text defines, by the look of its lines. A parser for each language would be exact, but a missed or
// extra name only moves a score or an outline. No repeat nests without a bound, so a minified line costs only its length.
// A lookahead at the start of a form is its outline: counted repeats are slow, and it spares most lines those.
import { withoutLineNumbers } from "../../rules/line-numbers.js";

const MODIFIERS =
  /(?:(?:export|default|declare|public|private|protected|internal|static|final|abstract|sealed|partial|readonly|open|override|data|case|inline|suspend|async|unsafe|const|local|typedef|extern(?: "C")?|pub(?:\([\w :]{1,40}\))?) ){0,5}/;

/** `def`, `class`, `func (r *T)`, `fn`, `fun <T> T.`, `def self.`, `function M.`, `enum class` and their like. */
const BY_KEYWORD =
  /(?:def(?:p|n|macro|module)?|class|function\*?|func|fun|fn|sub|proc|struct|enum(?: class)?|union|trait|@?interface|protocol|record|object|module|type|message|service|macro_rules!|# ?define) (?:\([^()\n]{1,80}\) ?|<[^>\n]{1,80}> |&)?(?:\w{1,60}(?:\.|::?)){0,4}([A-Za-z_$][\w$]*)(?=[ \t]{0,4}(?:[^\w\s*]|\r?$|extends|implements|struct|interface|func|do\b)|(?<=[A-Z_]\w{0,60}|def \w{1,60}) (?!\*))/;

/** A constant, or a variable of the whole file. */
const ASSIGNED =
  /(?:(?<=^|[^ \t] )(?:const|let|var|val|static) |^|(?=[A-Z][A-Z\d_]{3}))([A-Za-z_$][\w$]*)(?:: [^=\n]{1,80})? ?=[^=]/;

/** `static int *parse(…) {`, `Cart::total() const {`, `async total(): number {`, with the brace on any next line. */
const BY_SHAPE =
  /(?=(?:[\w<>[\],.:*&?@]+ +){0,7}[*&#]*[\w:$]+ ?[(<])(?!(?:if|else|for|foreach|while|do|switch|catch|return|new|throw|await|yield|using|lock|case|function)\b|\*)(?:[\w<>[\],.:*&?@]{1,80} {1,4}){0,7}[*&#]{0,2}(?:\w{1,60}(?:<\w{1,20}>)?::){0,4}([A-Za-z_$][\w$]{0,80})(?:<[^()\n]{1,80}>)? ?\((?:[^()'"`;]|\([^()]{0,100}\)){0,400}\)(?:[ :][^;{}()=\n]{0,120})?\s{0,40}(?:\{|=>|: \w{1,60}\()/;

/** `total = (…) =>`, `Cart.prototype.total = function`, `total: function`, and C#'s `public int Total { get`. */
const AS_MEMBER =
  /(?=(?:let )?[\w$.]+(?: =|:) |[\w<>[\]?]+ \w+ \{)(?:(?:let )?(?:[\w$]{1,60}\.){0,3}(?=[\w$]{1,80}(?: =|:) (?:async )?(?:function\b|(?:\w{1,40}\()?\([^()\n]{0,200}\)(?::[^=\n]{0,80})? =>))|[\w<>[\]?]{1,80} (?=\w{1,80} \{ get))([A-Za-z_$][\w$]*)/;

const HEADING = /^#{2,3} (.{1,40})$/;

/** What is indented further is inside a function. */
const OUTLINED_INDENT = 8;

export interface Definition {
  readonly name: string;
  /** Counted from 0. */
  readonly line: number;
}

/** Finds the definitions of the given forms, in order, among lines indented by at most `indent`. */
function finder(indent: number, ...forms: RegExp[]): (text: string) => Definition[] {
  const anyForm = forms.map(({ source }) => source).join("|");
  let pattern: RegExp | undefined;
  return (text) => {
    pattern ??= new RegExp(`^\\uFEFF?[ \\t]{0,${indent}}(?![ \\t])${MODIFIERS.source}(?:${anyForm})`, "gm");
    const definitions: Definition[] = [];
    let line = 0;
    let lineEnd = text.indexOf("\n");
    pattern.lastIndex = 0;
    for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
      for (; lineEnd >= 0 && lineEnd < found.index; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
      definitions.push({ name: found.find((name, group) => group > 0 && name)!.toWellFormed(), line });
    }
    return definitions;
  };
}

const ANY_INDENT = 24;
const byKeyword = /* @__PURE__ */ finder(ANY_INDENT, BY_KEYWORD, ASSIGNED);
const byAnyForm = /* @__PURE__ */ finder(ANY_INDENT, BY_KEYWORD, ASSIGNED, BY_SHAPE, AS_MEMBER);
const outermost = /* @__PURE__ */ finder(OUTLINED_INDENT, BY_KEYWORD, ASSIGNED, BY_SHAPE, AS_MEMBER, HEADING);
const outermostByKeyword = /* @__PURE__ */ finder(OUTLINED_INDENT, BY_KEYWORD, ASSIGNED, HEADING);

/** Every definition in these has a keyword, so their lines are spared the slow forms. */
const BY_KEYWORD_ALONE = /\.(?:pyi?|rb|rs|go)$/;
/** Languages in which a function has no keyword. */
const BRACED = /\.(?:[cm]?[jt]sx?|vue|svelte|java|groovy|cs|dart|[ch](?:c|h|pp|xx|\+\+)?|cu|mm?|sh|bash)$/i;

/** Every name that a file defines, however deep. */
export function definitionsOf(path: string, text: string): Set<string> {
  return new Set((BRACED.test(path) ? byAnyForm : byKeyword)(text).map(({ name }) => name));
}

/** The functions, methods, types, top-level values and headings of a text in any language, numbered or not. */
export function definitions(text: string, paths: readonly string[] = []): Definition[] {
  const hasKeywords = paths.length > 0 && paths.every((path) => BY_KEYWORD_ALONE.test(path));
  return (hasKeywords ? outermostByKeyword : outermost)(withoutLineNumbers(text));
}
