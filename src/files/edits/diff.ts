// One file of a unified diff, or of a `*** Begin Patch` envelope, as quotes.
import { type FilePatch, type Hunk, readFilePatch, sideOf, startsDiff } from "../../rules/patch.js";
import { joined, type Malformed, type Quote, type Read } from "./quote.js";

/** Whether a line that is no hunk's interrupts one: changed lines follow it, with no blank line or header between. */
function isBrokenOff(lines: readonly string[], { to }: Hunk): boolean {
  if (/^(?:$|@@|```|diff |Index: |\*\*\* |[-+])/.test(lines[to] ?? "")) return false;
  let at = to;
  while (/^[^-+@`]/.test(lines[at] ?? "")) at++;
  return /^[-+]/.test(lines[at] ?? "") && !startsDiff(lines, at);
}

function textOf(lines: readonly string[], hunk: Hunk, side: "old" | "new"): string {
  const text = joined(sideOf(lines, hunk, side));
  const body = lines.slice(hunk.from, hunk.to);
  const other = side === "old" ? /^[+\\]/ : /^[-\\]/;
  const endsBare = body.some((line, at) => line.startsWith("\\") && at > 0 && !other.test(body[at - 1]!));
  return endsBare ? text.slice(0, -1) : text;
}

function quoteOf(lines: readonly string[], hunk: Hunk, path: string): Quote {
  return { path, before: textOf(lines, hunk, "old"), after: textOf(lines, hunk, "new"), wholeLines: true };
}

const count = (lines: readonly string[], { from, to }: Hunk, sign: string): number =>
  lines.slice(from, to).filter((line) => line.startsWith(sign)).length;

const NO_CHANGE = "the hunk changes nothing, or a line of it lacks its leading space";

function unifiedEdits(lines: readonly string[], patch: FilePatch, path: string): (Quote | Malformed)[] {
  const { form, oldPath, newPath, hunks } = patch;
  let shift = 0;
  return hunks.map((hunk) => {
    const [added, removed] = [count(lines, hunk, "+"), count(lines, hunk, "-")];
    if (isBrokenOff(lines, hunk) || added + removed === 0) return { path, fault: NO_CHANGE };
    const quote = quoteOf(lines, hunk, path);
    // A hunk with no old lines gives the line after which it inserts.
    const line =
      hunk.oldLine === undefined || oldPath === undefined
        ? undefined
        : hunk.oldLine + shift + (quote.before === "" ? 1 : 0);
    shift += added - removed;
    const renamesTo = form === "git" && hunk === hunks.at(-1) ? newPath : undefined;
    return { ...quote, line, deletes: newPath === undefined, renamesTo };
  });
}

/** An envelope's hunks have no numbers. Each is looked for below the one before, and below the lines that its `@@` name. */
function envelopeEdits(
  lines: readonly string[],
  { oldPath, newPath, hunks }: FilePatch,
  path: string,
): (Quote | Malformed)[] {
  if (newPath === undefined) return [{ path, before: "", after: "", deletes: true }];
  if (oldPath === undefined) return [{ path, before: "", after: hunks[0] ? textOf(lines, hunks[0], "new") : "" }];
  const edits: (Quote | Malformed)[] = [];
  let below: string[] = [];
  for (const hunk of hunks) {
    const header = hunk.at < hunk.from && hunk.oldLine === undefined ? lines[hunk.at]!.slice("@@".length).trim() : "";
    if (header) below.push(header);
    if (hunk.from === hunk.to && hunk !== hunks.at(-1)) continue;
    const inOrder = { below, isFirst: edits.length === 0, atEnd: lines[hunk.to] === "*** End of File" };
    const renamesTo = hunk === hunks.at(-1) ? newPath : undefined;
    const isBroken = hunk.from === hunk.to || isBrokenOff(lines, hunk);
    edits.push(isBroken ? { path, fault: NO_CHANGE } : { ...quoteOf(lines, hunk, path), inOrder, renamesTo });
    below = [];
  }
  return edits;
}

export function readDiff(lines: readonly string[], at: number, exists: (path: string) => boolean): Read | undefined {
  const patch = readFilePatch(lines, at);
  if (!patch) return undefined;
  const { form, oldPath, newPath, next } = patch;
  // `diff -u cart.ts.orig cart.ts` names a file that is not in the tree.
  const isCopy =
    form !== "envelope" && oldPath !== undefined && newPath !== undefined && !exists(oldPath) && exists(newPath);
  const path = (isCopy ? newPath : (oldPath ?? newPath)) ?? "";
  const edits = (form === "envelope" ? envelopeEdits : unifiedEdits)(lines, patch, path);
  return { edits: edits.length > 0 ? edits : [{ path, fault: "the diff has no hunk that begins with @@" }], next };
}
