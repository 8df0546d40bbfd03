import { aBoolean, aString, listOf, shape } from "../../check.js";
import { aText, plainPath, type SourceFile, someFiles } from "../file.js";
import { type Attempt, attempt, type EditProblem } from "./apply.js";
import { readBlock } from "./blocks.js";
import { readDiff } from "./diff.js";
import type { Malformed, Quote } from "./quote.js";

export interface StringEdit {
  path: string;
  /** Must stand in the file exactly once. Empty to create the file. */
  oldString: string;
  newString: string;
  /** Lets `oldString` stand more than once. */
  replaceAll?: boolean | undefined;
}

export interface CheckEditsOptions {
  files: readonly SourceFile[];
  /** A string is a model's reply or a patch, with any number of search and replace blocks, diffs and envelopes in it. */
  edits: string | readonly (StringEdit | string)[];
}

export interface EditCheck {
  readonly path: string;
  readonly applies: boolean;
  readonly problem?: EditProblem;
  /** Where the quoted text begins, from 1: each place if there are several, the near miss for `whitespace`. */
  readonly lines: number[];
  /** A phrase that can go back to the model. */
  readonly message: string;
}

export interface CheckedEdits {
  /** One for each string edit, block and hunk, in order. */
  readonly edits: EditCheck[];
  readonly applied: number;
  /** `applied` over the number of edits; 1 for an empty list. */
  readonly share: number;
}

function someEdits(value: unknown, path: string): void {
  const stringEdit = shape({ path: aString, oldString: aText, newString: aText, replaceAll: aBoolean }, [
    "path",
    "oldString",
    "newString",
  ]);
  if (typeof value !== "string")
    listOf((edit, place) => typeof edit === "string" || stringEdit(edit, place))(value, path);
}

function editsIn(reply: string, texts: ReadonlyMap<string, string>): (Quote | Malformed)[] {
  // A reply saved on Windows has CRLF throughout, which says nothing about the files.
  const isAllCrlf = reply.includes("\r\n") && !/(?<!\r)\n/.test(reply);
  const lines = reply.replace(/^\uFEFF/, "").split(isAllCrlf ? "\r\n" : "\n");
  const exists = (path: string): boolean => texts.has(plainPath(path));
  const edits: (Quote | Malformed)[] = [];
  for (let at = 0; at < lines.length; ) {
    const path = edits.at(-1)?.path ?? "";
    const read = readBlock(lines, at, path, exists) ?? readDiff(lines, at, exists);
    if (!read && /^@@ -\d/.test(lines[at]!))
      edits.push({ path, fault: "the hunk follows no --- and +++ lines, or a line before it lacks its leading space" });
    for (const edit of read?.edits ?? []) {
      const keepsCrlf = isAllCrlf && "before" in edit && texts.get(plainPath(edit.path))?.includes("\r\n");
      edits.push(
        keepsCrlf
          ? { ...edit, before: edit.before.replaceAll("\n", "\r\n"), after: edit.after.replaceAll("\n", "\r\n") }
          : edit,
      );
    }
    at = read?.next ?? at + 1;
  }
  return edits.length > 0
    ? edits
    : [{ path: "", fault: "the text holds no search and replace block, unified diff or patch envelope" }];
}

/** Changes `texts` where the edit applies. */
function apply(edit: Quote | Malformed, texts: Map<string, string>, from: number): Attempt {
  if ("fault" in edit) return { problem: "malformed", lines: [], message: edit.fault };
  const path = plainPath(edit.path);
  if (!texts.has(path) && (edit.before !== "" || edit.deletes || edit.inOrder))
    return { problem: "no-file", lines: [], message: `there is no file ${edit.path}` };
  // An envelope deletes a file without quoting it.
  const result = attempt(edit.deletes && edit.before === "" ? "" : (texts.get(path) ?? ""), edit, from);
  if (result.text === undefined) return result;
  texts.delete(path);
  if (!edit.deletes) texts.set(plainPath(edit.renamesTo ?? path), result.text);
  return result;
}

/**
 * Says whether each edit would apply, and if not, why. Each is tried on the files as the edits before it leave them.
 * Nothing is changed.
 *
 * @example
 * const { share, edits } = checkEdits({ files, edits: reply }); // 0.5, [{ applies: true }, { problem: "ambiguous" }]
 */
export function checkEdits(options: CheckEditsOptions): CheckedEdits {
  shape({ files: someFiles, edits: someEdits }, ["files", "edits"])(options, "options");
  const texts = new Map(options.files.map(({ path, text }) => [plainPath(path), text]));
  let from = 0;
  const edits = [options.edits].flat().flatMap((given) => {
    const quotes =
      typeof given === "string"
        ? editsIn(given, texts)
        : [
            {
              path: given.path,
              before: given.oldString,
              after: given.newString,
              everywhere: given.replaceAll === true,
            },
          ];
    return quotes.map((quote): EditCheck => {
      const { text, end, ...found } = apply(quote, texts, from);
      from = end ?? ("inOrder" in quote && quote.inOrder?.isFirst ? 0 : from);
      return { path: quote.path, applies: text !== undefined, ...found };
    });
  });
  const applied = edits.filter(({ applies }) => applies).length;
  return { edits, applied, share: edits.length > 0 ? applied / edits.length : 1 };
}
