// A diff that is too long keeps whole hunks, taken from each file in turn, each under its file's header and its commit.
import { type Doc, FILLER, ITEM, lineColumns, ODD, type Pass, type Range, URGENT } from "../cut/doc.js";
import { namingLeftOut } from "../cut/left-out.js";
import { type FilePatch, filePatches } from "../rules/patch.js";
import { SOURCE } from "./file/index.js";
import type { Context, Evidence, ResultKind } from "./kind.js";
import { markerAlone, readBy } from "./packed.js";

/** A diff is looked for within this many characters: a commit's message and its summary may stand before it. */
const FIRST_LINES_LENGTH = 4000;
/** A hunk of more lines is shown in part, and a run of half as many added or removed lines then gets turns of its own. */
const LONG_HUNK = 60;
/** Only the plainest cut can show a part of such a line. */
const OVERSIZE_LINE = /^.{400}/m;

const PASSES: readonly Pass[] = [
  { take: "head", share: 0.08, most: 0 },
  { take: "urgent", share: 0.15 },
  { take: "failures", share: 0.15 },
  { take: "asked", share: 0.2, least: 0.6 },
  // What stands between the files: commits' messages, renames, and other commands' output.
  { take: "odd", share: 0.3 },
  { take: "turns", skip: FILLER | ODD },
  { take: "odd" },
];

const GIT_HEADER =
  /^(?:index|(?:new|deleted) file mode|(?:old|new) mode|similarity index|(?:rename|copy) (?:from|to)) /;

/** A test's report may hold a diff too, so what a program printed must begin as one. */
export function isDiff({ action: { verb }, body }: Evidence): boolean {
  if ((verb === "run" || verb === "mixed") && !/^(?:diff|---|commit|From|Index:) /.test(body)) return false;
  const head = body.slice(0, FIRST_LINES_LENGTH);
  return head.includes("+++ ") && /^--- .*\r?\n\+\+\+ .*\r?\n@@+ -\d/m.test(head);
}

/** A hunk's line stands under its `@@`, that under `+++` and `---`, and those under `diff` and `commit`. */
function nestHeaders(
  { parents, flags }: Pick<Doc, "parents" | "flags">,
  lines: readonly string[],
  files: readonly FilePatch[],
): void {
  let [commit, latest, next] = [-1, -1, 0];
  for (let line = 0; line < lines.length; line++) {
    const file = files[next];
    if (line === file?.at) {
      parents[line] = latest;
      parents.fill(line + 1, line + 2, file.next)[line + 1] = line;
      for (const { at, to } of file.hunks) parents.fill(at, at + 1, to);
      // A file's header comes with its first hunk, and not by itself.
      for (let header = line + 1; header > commit; header = parents[header]!) flags[header]! |= FILLER;
      [line, latest] = [file.next - 1, commit];
      next++;
    } else if (/^(?:commit|From) [\da-f]{7}|^[\da-f]{7,40} /.test(lines[line]!)) commit = latest = line;
    else if (lines[line]!.startsWith("diff ")) [parents[line], latest] = [commit, line];
    else {
      parents[line] = latest;
      if (GIT_HEADER.test(lines[line]!)) latest = line;
    }
  }
}

function readDiff(text: string, { scanner }: Context): Doc {
  const columns = lineColumns(scanner, text);
  const lines = text.split("\n");
  const files = filePatches(lines, true);
  nestHeaders(columns, lines, files);
  const hunks = new Map<number, Range>();
  const sections = new Set<number>();
  for (const file of files) {
    sections.add(file.at);
    for (const { at, to } of file.hunks) {
      for (let line = at, run = at; line < to; line++) {
        if (line > at && /^[+-]/.test(lines[line]!)) columns.flags[line]! |= ITEM;
        if (lines[line]![0] !== lines[run]![0]) run = line;
        if (to - at <= LONG_HUNK) hunks.set(line, [at, to]);
        else if (line - run === LONG_HUNK / 2) sections.add(run);
      }
    }
  }
  const { flags } = columns;
  const isInFile = new Uint8Array(lines.length);
  for (const { at, next } of files) isInFile.fill(1, at, next);
  for (let line = 0; line < lines.length; line++) if (!isInFile[line] && !flags[line]) flags[line] = ODD;
  flags[lines.findLastIndex(Boolean)]! |= URGENT;
  const named = files.map(({ at, oldPath, newPath }) => ({
    name: newPath ?? oldPath ?? "",
    units: [at, at + 1] as const,
  }));
  return {
    ...columns,
    quotes: true,
    passes: PASSES,
    noun: "changed lines",
    sections: [...sections],
    around: (line) => hunks.get(line) ?? [line, line + 1],
    notes: namingLeftOut(scanner, named, "also in"),
  };
}

const BY_HUNKS = /* @__PURE__ */ readBy(readDiff);
const BY_LINES = /* @__PURE__ */ readBy((text, context) => ({
  ...readDiff(text, context),
  around: (line) => [line, line + 1],
}));

export const diff: ResultKind<"diff"> = {
  ...SOURCE,
  name: "diff",
  recognises: isDiff,
  ...BY_HUNKS,
  // Where no whole hunk fits, a part of one may, with its headers. A plainer cut would show lines without them.
  cut: (text, maxTokens, context) =>
    BY_HUNKS.cut(text, maxTokens, context) ??
    BY_LINES.cut(text, maxTokens, context) ??
    (OVERSIZE_LINE.test(text) ? undefined : markerAlone(text, context)),
};
