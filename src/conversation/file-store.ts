// The entry `pinfold/conversation/file`, for Node.
import { createHash } from "node:crypto";
import { constants, type FileHandle, mkdir, open, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { describe } from "../check.js";
import { PinfoldError } from "../errors.js";
import { entriesAt, type Lines, scanLines } from "./file-lines.js";
import type { Log, Store } from "./store.js";

const { O_RDONLY, O_RDWR, O_APPEND, O_CREAT } = constants;

/** The logs whose lines a store remembers, so that opening one for each request does not read its whole file each time. */
const REMEMBERED_LOGS = 100;

/** Any other id gets a hash, so that it cannot leave the folder, nor meet another where names ignore case. */
function fileName(id: string): string {
  if (/^[a-z\d_-]+$/.test(id)) return `${id}.jsonl`;
  const hash = createHash("sha256").update(id).digest("hex").slice(0, 32);
  return `${id.slice(0, 60).replace(/[^\w-]/g, "_")}.${hash}.jsonl`;
}

/** A new file outlasts a power cut only once its folder is flushed too. Windows has no way to ask for that. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

function fileLog(path: string): Log {
  let lines: Lines | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  /** One at a time, since calls share `lines`. `absent` is the answer when there is no file. */
  function withFile<Result>(
    flags: number,
    absent: Result,
    work: (file: FileHandle, lines: Lines) => Promise<Result>,
  ): Promise<Result> {
    const result = queue.then(async () => {
      if (flags & O_CREAT) await mkdir(dirname(path), { recursive: true });
      const file = await open(path, flags, 0o600).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== "ENOENT" || flags & O_CREAT) throw error;
      });
      if (!file) return absent;
      try {
        lines = await scanLines(file, path, lines);
        return await work(file, lines);
      } finally {
        await file.close();
      }
    });
    queue = result.catch(() => {});
    return result;
  }

  return {
    size: () => withFile(O_RDONLY, 0, async (_, { spans }) => spans.length),
    read: (from, to) => withFile(O_RDONLY, [], (file, { spans }) => entriesAt(file, spans.slice(from, to))),
    append: (index, entry, after) =>
      withFile(O_RDWR | O_APPEND | (index === 0 ? O_CREAT : 0), false, async (file, before) => {
        if (before.spans.length !== index) return false;
        if (after && !(await entriesAt(file, before.spans.slice(-1)))[0]?.startsWith(after)) return false;
        // A single write, which the system does not interleave with another process's.
        await file.write(`${before.ragged ? "\n" : ""}${entry}\n`);
        await file.datasync();
        if (index === 0) await syncFolder(dirname(path));
        lines = await scanLines(file, path, before);
        const [winner] = await entriesAt(file, lines.spans.slice(index, index + 1));
        return winner === entry;
      }),
    delete: () => queue.then(() => rm(path, { force: true })),
  };
}

/**
 * Keeps each conversation in a JSONL file in `folder`, on a local disk. Processes may share it.
 *
 * @example
 * const conversation = openConversation(fileStore("conversations"), "fix-checkout");
 */
export function fileStore(folder: string): Store {
  if (typeof folder !== "string" || folder === "") {
    throw new PinfoldError("invalid_input", "folder", `expected the path of a folder, got ${describe(folder)}`);
  }
  const root = resolve(folder);
  const recent = new Map<string, Log>();
  return {
    open(id) {
      const log = recent.get(id) ?? fileLog(join(root, fileName(id)));
      recent.delete(id);
      recent.set(id, log);
      if (recent.size > REMEMBERED_LOGS) recent.delete(recent.keys().next().value!);
      return log;
    },
  };
}
