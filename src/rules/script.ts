// Codex's models act by writing JavaScript: `text((await tools.exec_command({cmd: "cat a.ts"})).output)`. This finds
// the calls, and those of their arguments that are spelt out. It reads each character once, and never fails.
import type { Arguments } from "./arguments.js";
import { toolNamed } from "./tools.js";

interface Token {
  readonly text: string;
  readonly isString: boolean;
}

const TOKEN = /\s+|\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|([\w$]+|[\s\S])/y;
const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|(\r\n|[\s\S]))/gi;
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", "\n": "", "\r\n": "" };
/** A variable that is used again and again is given up once the arguments are this many times the script's length. */
const MAX_EXPANSION = 4;
/** In tokens. */
const LONGEST_LITERAL = 500;

function unescaped(literal: string): string {
  return literal.replace(ESCAPE, (_, point?: string, unit?: string, byte?: string, sign?: string) =>
    sign === undefined ? String.fromCodePoint(Number.parseInt((point ?? unit ?? byte)!, 16)) : (ESCAPED[sign] ?? sign),
  );
}

/** Only a template runs past its line, so a quote within a regular expression spoils no more than that line. */
function endOfString(script: string, at: number): number {
  const quote = script[at]!;
  let end = at + 1;
  while (end < script.length && script[end] !== quote && (quote === "`" || script[end] !== "\n")) {
    end += script[end] === "\\" ? 2 : 1;
  }
  return end;
}

function tokensOf(script: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < script.length; ) {
    if ("\"'`".includes(script[at]!)) {
      const end = endOfString(script, at);
      const literal = script.slice(at + 1, end);
      const isRaw = script[at] === "`" && tokens.at(-1)?.text === "raw";
      if (isRaw) tokens.splice(-3); // `String`, `.` and `raw`
      tokens.push({ text: isRaw ? literal : unescaped(literal), isString: true });
      at = end + 1;
    } else {
      TOKEN.lastIndex = at;
      const text = TOKEN.exec(script)![1];
      if (text !== undefined) tokens.push({ text, isString: false });
      at = TOKEN.lastIndex;
    }
  }
  return tokens;
}

/**
 * The value that begins at a token, as text: a string itself, and anything else as JSON. What the script computes
 * comes out as no JSON, so that recall says so, and does not answer without it.
 */
function literalAt(tokens: readonly Token[], from: number, variable: (at: number) => string | undefined): string {
  const parts: string[] = [];
  for (let at = from, depth = 0; at < Math.min(tokens.length, from + LONGEST_LITERAL); at++) {
    const { text, isString } = tokens[at]!;
    const sign = isString ? "" : text;
    if (depth === 0 && (sign === "," || sign === "}")) break;
    if (sign === "[" || sign === "{") depth++;
    else if ((sign === "]" || sign === "}") && depth-- && parts.at(-1) === ",") parts.pop();
    const string = tokens[at + 1]?.text === ":" ? text : variable(at);
    parts.push(string === undefined ? text : depth === 0 ? string : JSON.stringify(string));
  }
  return parts.join("").replace(/^undefined$/, "");
}

function readScript(script: string): Arguments[] {
  const tokens = tokensOf(script);
  const is = (at: number, text: string): boolean => tokens[at]?.text === text && !tokens[at]!.isString;
  const variables = new Map<string, string>();
  let unspent = MAX_EXPANSION * script.length;
  const valueAt = (at: number): string | undefined => {
    const value = tokens[at]?.isString ? tokens[at]!.text : variables.get(tokens[at]?.text ?? "");
    unspent -= value?.length ?? 0;
    return unspent >= 0 ? value : undefined;
  };

  const calls: Arguments[] = [];
  let [depth, lists] = [0, 0];
  /** The object that the latest call is given, while it is open, and the depth within it. */
  let open: { readonly fields: Record<string, string>; readonly depth: number } | undefined;
  for (let at = 0; at < tokens.length; at++) {
    const { text } = tokens[at]!;
    if (open) lists += Number(is(at, "[")) - Number(is(at, "]"));
    if (is(at, "{")) depth++;
    else if (is(at, "}") && depth-- === open?.depth) open = undefined;
    else if (is(at + 1, "=") && tokens[at + 2]?.isString) variables.set(text, tokens[at + 2]!.text);
    else if (is(at, "tools") && is(at + 1, ".") && is(at + 3, "(")) {
      lists = 0;
      open = is(at + 4, "{") ? { fields: {}, depth: depth + 1 } : undefined;
      calls.push({ tool: tokens[at + 2]!.text, input: open?.fields ?? valueAt(at + 4) ?? {} });
    } else if (open?.depth === depth && (is(at - 1, "{") || is(at - 1, ","))) {
      const from = is(at + 1, ":") ? at + 2 : at;
      const isRecall = calls.at(-1)!.tool.endsWith("pinfold_recall");
      // An item of a list follows a comma too, and is no key.
      if (isRecall && (lists > 0 || is(at, "}") || is(at, "]"))) continue;
      const value = isRecall ? literalAt(tokens, from, valueAt) : valueAt(from);
      if (value !== undefined) open.fields[text] = value;
    }
  }
  return calls;
}

/** The calls of `tools.*` in a script, in the order in which they are written. None for a call that is no script. */
export function callsIn({ tool, input }: Arguments): Arguments[] {
  return typeof input === "string" && toolNamed(tool).verb === "run" && input.includes("tools.")
    ? readScript(input)
    : [];
}
