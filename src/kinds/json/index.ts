// A tool's structured answer. It stays JSON, and its long strings are cut as what they hold.
import { cutToFit } from "../cut-to-fit.js";
import type { Evidence, ResultKind } from "../kind.js";
import { capJson } from "./cut.js";
import { isJson } from "./spans.js";

/** The keys under which harnesses wrap a command's output in JSON. */
const OUTPUT_KEY = /"(?:output|stdout|stderr|result|text|content)"\s*:\s*"/;
/** With fewer lines than this in its strings, JSON is an answer of its own and wraps no output. */
const LEAST_WRAPPED_LINES = 20;

const asLines = (text: string): string => text.replaceAll("\\n", "\n");

/** A kind whose text stands in the strings of JSON. */
export function insideJson(kind: ResultKind): ResultKind {
  return {
    ...kind,
    pack: undefined,
    cut(text, maxTokens, context) {
      const { scanner, ref } = context;
      const capString = (inner: string, most: number): string =>
        scanner.tokens(inner) <= most ? inner : cutToFit(kind, inner, most, context).text;
      return capJson(scanner, text, { maxTokens, ref, capString }) ?? kind.cut(text, maxTokens, context);
    },
    repeats: () => "never",
    asLines,
  };
}

function recognises({ action, body }: Evidence): boolean {
  // What a read prints is a file, whatever its syntax; but a read tool may also answer `{ path, content }`.
  const printsFile = action.verb === "read" && action.paths.some((path) => /\.(?:json\w*|ipynb|lock|map)$/.test(path));
  return isJson(body) && !(printsFile && !(OUTPUT_KEY.test(body) && body.includes("\\n")));
}

function refine({ body, kindOf }: Evidence): ResultKind {
  // The mark before it keeps the lines from being taken for JSON again.
  const held = kindOf(`:${asLines(body)}`);
  const isLong = body.split("\\n", LEAST_WRAPPED_LINES).length === LEAST_WRAPPED_LINES;
  if (held.limit === "cap" && OUTPUT_KEY.test(body) && isLong) return insideJson(held);
  return { ...json, cut: insideJson(held).cut, reportsFailures: held.reportsFailures };
}

export const json: ResultKind<"json"> = {
  name: "json",
  recognises,
  refine,
  limit: "document",
  cut: () => undefined,
  repeats: () => "never",
  staysInPlay: true,
  reportsFailures: false,
  asLines,
};
