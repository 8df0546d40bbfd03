// The texts within a result. A cut counts the lines, passages or items of the text that it cuts, which may be one
// part of the result, or a string in its JSON.
import type { Context } from "../cut/context.js";
import { type Doc, lineColumns } from "../cut/doc.js";
import { indentOf, nest, outline } from "../cut/outline.js";
import { type Kind, kindOf } from "../kinds/index.js";
import { withLineEnds } from "../kinds/log/line-ends.js";
import { docOf } from "../kinds/page/cut.js";
import { htmlStart, readPage } from "../kinds/page/read.js";
import { eachPlace } from "../parse/paths.js";
import { readAction } from "../rules/action.js";
import { readsFile } from "../rules/files.js";
import { numberPrefixOf } from "../rules/readers.js";
import { unwrap } from "../rules/wrapping.js";
import type { Scanner } from "../scan/index.js";
import type { Found } from "./find.js";

export interface Source {
  readonly scanner: Scanner;
  readonly text: string;
  /** Its parts, each without a harness's wrapping. */
  readonly bodies: readonly string[];
  /** A file is searched by its lines, whatever it holds, since edits go by those. */
  readonly isFile: boolean;
  /** What stands before each line of a numbered read. */
  readonly numberPrefix: RegExp | undefined;
  /** The text, or one within it, with `\n` wherever its markers count a line's end. */
  asLines(text: string): string;
  /** The text, or one within it, as its kind reads it: by its own lines, or as the page that its HTML shows. */
  readLines(text: string): Doc;
  readPage(html: string): Doc;
}

function bodyOf(text: string): string {
  const { start, end } = unwrap(text);
  return text.slice(start, end);
}

/** In source and logs, a hit stands under what is indented less: its function, its class, its test. */
function readIndented(text: string, { scanner, action, numberPrefix }: Context): Doc {
  const lines = lineColumns(scanner, text);
  if (action.paths.some((path) => /\.mdx?$/i.test(path))) outline(lines, numberPrefix);
  else nest(lines.parents, (line) => indentOf(lines.head(line).replace(numberPrefix ?? "", "")));
  return { ...lines, passes: [] };
}

/** In these a CR alone is part of a line. In any other text it ends one, as it does for the markers of a cut log. */
const KEEP_RETURNS: readonly Kind[] = ["file", "diff", "search", "table", "page"];

export function sourceOf(scanner: Scanner, { text, result, step }: Found): Source {
  const call = step?.messages.flatMap(({ calls }) => calls).find(({ id }) => id === result?.id);
  const action = readAction(call ?? { id: undefined, name: "tool", input: {}, leaves: [] });
  const asked = () => ({ question: "", said: "" });
  const context: Context = {
    scanner,
    action,
    ref: "",
    failures: [],
    packing: "off",
    asked,
    numberPrefix: numberPrefixOf(action, text),
  };
  return {
    scanner,
    text,
    readPage: (html) => docOf(readPage(html), context),
    readLines(part) {
      const { name, read } = kindOf(action, part);
      const isOwn = read && name !== "file" && htmlStart(part) < 0;
      return isOwn ? read(part, context) : readIndented(part, context);
    },
    bodies: (result?.parts ?? [text]).map(bodyOf),
    numberPrefix: context.numberPrefix,
    isFile: readsFile(action),
    asLines(part) {
      const lined = withLineEnds(scanner, part);
      return lined === part || KEEP_RETURNS.includes(kindOf(action, part).name) ? part : lined;
    },
  };
}

/** The parts that are no JSON, and such texts within the strings of those that are. */
export function textsIn(parts: readonly string[]): string[] {
  const texts: string[] = [];
  eachPlace(parts, { text: (text, isJson) => !isJson && texts.push(text) });
  return texts;
}
