// A diff that is too long: whole hunks, taken from each file in turn, each under its file's header and its commit.

import { excerpt, fitted } from "../cut/excerpt.js";
import { NAMES_SHARE, type Named, namingLeftOut } from "../cut/left-out.js";
import type { Preview } from "../cut/preview.js";
import { reportedFailures, Selection } from "../cut/selection.js";
import { type FilePatch, filePatches, type Hunk } from "../rules/patch.js";
import { fileName } from "../rules/paths.js";
import type { OpenText } from "../scan/index.js";
import { SOURCE } from "./file/index.js";
import type { Context, Evidence, ResultKind } from "./kind.js";

/** A diff is looked for within this many characters: a commit's message and its summary may stand before it. */
const FIRST_LINES_LENGTH = 4000;
/** What stands between the hunks is shown whole where it takes no more than this share of the room. */
const HEADERS_SHARE = 0.5;
/** A file none of whose hunks fits shows its beginning, where this many tokens are left for it. */
const LEAST_BEGINNING = 100;

const GIT_HEADER =
  /^(?:index|(?:new|deleted) file mode|(?:old|new) mode|similarity index|(?:rename|copy) (?:from|to)) /;

/** A test's report may hold a diff too, so what a program printed must begin as one. */
export function isDiff({ action: { verb }, body }: Evidence): boolean {
  if ((verb === "run" || verb === "mixed") && !/^(?:diff|---|commit|From|Index:) /.test(body)) return false;
  const head = body.slice(0, FIRST_LINES_LENGTH);
  return head.includes("+++ ") && /^--- .*\r?\n\+\+\+ .*\r?\n@@+ -\d/m.test(head);
}

/** A hunk's line stands under its `@@`, that under `+++` and `---`, and those under `diff` and `commit`. */
function headingsOf(lines: readonly string[], files: readonly FilePatch[]): Int32Array {
  const headings = new Int32Array(lines.length);
  let [commit, latest, next] = [-1, -1, 0];
  for (let line = 0; line < lines.length; line++) {
    const file = files[next];
    if (line === file?.at) {
      headings[line] = latest;
      headings.fill(line + 1, line + 2, file.next)[line + 1] = line;
      for (const { at, to } of file.hunks) headings.fill(at, at + 1, to);
      [line, latest] = [file.next - 1, commit];
      next++;
    } else if (/^(?:commit|From) [\da-f]{7}|^[\da-f]{7,40} /.test(lines[line]!)) {
      headings[line] = -1;
      commit = latest = line;
    } else if (lines[line]!.startsWith("diff ")) {
      headings[line] = commit;
      latest = line;
    } else {
      headings[line] = latest;
      if (GIT_HEADER.test(lines[line]!)) latest = line;
    }
  }
  return headings;
}

/** The first hunk of every file, then the second of every file, and so on. */
function inTurns(files: readonly FilePatch[]): Hunk[] {
  const turns: Hunk[][] = [];
  for (const { hunks } of files) {
    while (turns.length < hunks.length) turns.push([]);
    for (const [turn, hunk] of hunks.entries()) turns[turn]!.push(hunk);
  }
  return turns.flat();
}

/** The runs of lines that are in no hunk: headers, messages, and what other commands printed. */
function between(files: readonly FilePatch[], { lineCount }: OpenText): [number, number][] {
  const ends = files.map(({ hunks, next }) => hunks[0]?.at ?? next);
  return [...ends, lineCount].map((to, at) => [files[at - 1]?.next ?? 0, to]);
}

function cutDiff(text: string, maxTokens: number, { scanner, ref, asked }: Context): Preview | undefined {
  const lines = text.split("\n");
  const files = filePatches(lines);
  const headings = headingsOf(lines, files);
  const { question, said } = asked();
  const words = new Set(`${question} ${said}`.match(/[\w-]+(?:\.[\w-]+)*/g));
  const isNamed = (name: string): boolean => words.has(name) || words.has(name.split(".", 1)[0]!);
  const named = files.filter(({ oldPath, newPath }) => isNamed(fileName(newPath ?? oldPath ?? "")));
  const hunks = [...inTurns(named), ...inTurns(files)];
  const failures = reportedFailures(text);
  const opened = scanner.open(text);
  const headers = between(files, opened);
  const showsHeaders = headers.reduce((sum, range) => sum + opened.tokens(...range), 0) <= maxTokens * HEADERS_SHARE;

  const preview = fitted(maxTokens, (room) => {
    const forNames = showsHeaders ? 0 : Math.floor(room * NAMES_SHARE);
    const kept = new Selection(opened, room - forNames, (line) => headings[line]!);
    if (showsHeaders) for (const range of headers) kept.take(...range);
    else kept.takeRun(...headers[0]!, kept.left * NAMES_SHARE);
    kept.takeAnchors(failures);
    for (const { at, to } of hunks) kept.take(at, to);
    const unseen = files.filter(({ hunks }) => !hunks.some(({ from }) => kept.has(from)));
    const each = Math.max(LEAST_BEGINNING, kept.left / unseen.length);
    for (const { hunks, next } of unseen)
      if (hunks[0] && kept.left >= LEAST_BEGINNING) kept.takeRun(hunks[0].from, next, each);
    const missing = files.flatMap(({ at, oldPath, newPath }): Named[] =>
      kept.has(at) ? [] : [{ name: newPath ?? oldPath ?? "", from: at }],
    );
    return excerpt(scanner, opened, kept.ranges(), ref, namingLeftOut(scanner, missing, forNames));
  });
  return files.length > 0 ? preview : undefined;
}

export const diff: ResultKind<"diff"> = {
  ...SOURCE,
  name: "diff",
  recognises: isDiff,
  cut: cutDiff,
};
