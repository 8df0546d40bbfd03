// The one reader of patches: unified diffs, and the `*** Begin Patch` form of OpenAI's models. Models miscount, so a
// hunk is as long as its lines, whatever its header says.

/** Lines are counted from 0. */
export interface Hunk {
  /** Its `@@` line, or its first line where it has none. */
  readonly at: number;
  /** Its lines are `from` up to but not including `to`. */
  readonly from: number;
  readonly to: number;
  /** The number of its first line in the old file, where the header gives one. */
  readonly oldLine: number | undefined;
}

export interface FilePatch {
  readonly form: "git" | "unified" | "envelope";
  /** `undefined` for a file that is created. */
  readonly oldPath: string | undefined;
  /** `undefined` for a file that is deleted. */
  readonly newPath: string | undefined;
  readonly at: number;
  readonly hunks: readonly Hunk[];
  /** The line after it. */
  readonly next: number;
}

const NO_FILE = "/dev/null";
const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? (?:\+\d+(?:,(\d+))?)?/;
const HUNK_LINE = /^(?:[ +\\-]|$)/;
const ENVELOPE_HEADER = /^\*\*\* (Update|Add|Delete) File: (.+)/;
const MOVE = "*** Move to: ";

export function startsDiff(lines: readonly string[], at: number): boolean {
  return lines[at]!.startsWith("--- ") && lines[at + 1]?.startsWith("+++ ") === true;
}

/** Git quotes an unusual path, and writes its bytes outside ASCII in octal. */
function unquoted(quoted: string): string {
  const toText = (escapes: string): string =>
    new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split("\\"), (octal) => Number.parseInt(octal, 8)));
  return quoted.replace(/(?:\\[0-7]{3})+|\\(["\\])/g, (escapes, sign?: string) => sign ?? toText(escapes));
}

function pathIn(line: string): string {
  const written = line.slice(4).split("\t")[0]!.trim();
  return /^".*"$/.test(written) ? unquoted(written.slice(1, -1)) : written;
}

function readHunk(lines: readonly string[], at: number, isCounted: boolean): Hunk {
  const [, start, count, newCount = 1] = HUNK_HEADER.exec(lines[at]!) ?? [];
  const oldCount = Number(count ?? 0);
  const from = lines[at]!.startsWith("@@") ? at + 1 : at;
  let to = from;
  for (let old = 0, fresh = 0; to < lines.length && HUNK_LINE.test(lines[to]!); to++) {
    // A hunk that ends by turning `-- a` into `++ b` looks like the next file's header.
    const lacksTwo = isCounted && old + 1 === Number(count ?? 1) && fresh + 1 === Number(newCount);
    if (!lacksTwo && startsDiff(lines, to) && lines[to + 2]?.startsWith("@@") && to > at) break;
    // Once the header's count is met, a blank line may lead to a list in prose, and `-- ` to a mail's signature.
    if (oldCount > 0 && old >= oldCount && /^(?:-- )?$/.test(lines[to]!)) break;
    if (!/^[+\\]/.test(lines[to]!)) old++;
    if (!/^[-\\]/.test(lines[to]!)) fresh++;
  }
  while (to > from && lines[to - 1] === "") to--;
  return { at, from, to, oldLine: start === undefined ? undefined : Number(start) };
}

/** The hunks from line `at` on. `opens` says whether one begins with a line. */
function readHunks(
  lines: readonly string[],
  at: number,
  opens: RegExp,
  isCounted = false,
): Pick<FilePatch, "hunks" | "next"> {
  const hunks: Hunk[] = [];
  let next = at;
  while (opens.test(lines[next] ?? "")) {
    hunks.push(readHunk(lines, next, isCounted));
    for (next = hunks.at(-1)!.to; lines[next] === ""; ) next++;
  }
  return { hunks, next };
}

function readUnified(lines: readonly string[], at: number, isCounted: boolean): FilePatch {
  const written = [pathIn(lines[at]!), pathIn(lines[at + 1]!)] as const;
  const isGit = /^(?:a\/|\/dev\/null)/.test(written[0]) && /^(?:b\/|\/dev\/null)/.test(written[1]);
  const [oldPath, newPath] = written.map((path) => (path === NO_FILE ? undefined : isGit ? path.slice(2) : path));
  return { form: isGit ? "git" : "unified", oldPath, newPath, at, ...readHunks(lines, at + 2, /^@@/, isCounted) };
}

function readEnvelope(lines: readonly string[], at: number, verb: string, path: string): FilePatch {
  const movedTo = lines[at + 1]?.startsWith(MOVE) ? lines[at + 1]!.slice(MOVE.length).trim() : undefined;
  let first = at + (movedTo === undefined ? 1 : 2);
  while (lines[first] === "") first++;
  return {
    form: "envelope",
    oldPath: verb === "Add" ? undefined : path,
    newPath: verb === "Delete" ? undefined : (movedTo ?? path),
    at,
    // A file's first hunk needs no header.
    ...readHunks(lines, first, /^(?:@@|[ +-])/),
  };
}

/** The patch of one file, if one begins at line `at`. `isCounted` says that a program wrote its headers. */
export function readFilePatch(lines: readonly string[], at: number, isCounted = false): FilePatch | undefined {
  if (startsDiff(lines, at)) return readUnified(lines, at, isCounted);
  const header = ENVELOPE_HEADER.exec(lines[at]!);
  return header ? readEnvelope(lines, at, header[1]!, header[2]!.trim()) : undefined;
}

export function filePatches(lines: readonly string[], isCounted = false): FilePatch[] {
  const patches: FilePatch[] = [];
  for (let at = 0; at < lines.length; ) {
    const patch = readFilePatch(lines, at, isCounted);
    if (patch) patches.push(patch);
    at = patch?.next ?? at + 1;
  }
  return patches;
}

export function patchedPaths(patch: string): string[] {
  return filePatches(patch.split("\n")).flatMap(({ form, oldPath, newPath }) =>
    // `diff -u cart.ts.orig cart.ts` changes only the second.
    (form === "unified" ? [newPath ?? oldPath] : [oldPath, newPath]).filter((path) => path !== undefined),
  );
}

/** The lines of the file as a hunk finds it, or as it leaves it. An empty line is context that lost its space. */
export function sideOf(lines: readonly string[], { from, to }: Hunk, side: "old" | "new"): string[] {
  const other = side === "old" ? "+" : "-";
  return lines.slice(from, to).flatMap((line) => (line[0] === other || line[0] === "\\" ? [] : line.slice(1)));
}
