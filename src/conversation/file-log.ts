// One conversation's file. `file-lines.ts` has the rule by which processes share it without a lock.
import { randomUUID } from "node:crypto";
import { constants, type FileHandle, mkdir, open, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { claimLine, entriesAt, idLine, type Lines, nextIndex, scanLines } from "./file-lines.js";
import type { Log } from "./store.js";

const { O_RDONLY, O_RDWR, O_APPEND, O_CREAT } = constants;

/** A process that has claimed a file and not removed it after this long is taken to have died. */
const CLAIM_MS = 10_000;
/** How long a writer waits before it looks again at a file that another is removing. */
const RETRY_MS = 10;

export interface FileLog extends Required<Log> {
  /** The last entry, and the id if the file gives it. */
  last(): Promise<{ entry: string; index: number; id: string | undefined } | undefined>;
}

/** A new file outlasts a power cut only once its folder is flushed too. Windows has no way to ask for that. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

async function endsAt(file: FileHandle, { spans }: Lines, size: number, after?: string): Promise<boolean> {
  return spans.length === size && (!after || (await entriesAt(file, spans.slice(-1)))[0]?.startsWith(after) === true);
}

/** `hiddenId` is the id, where the file's name does not give it. */
export function fileLog(path: string, hiddenId?: string): FileLog {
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

  /** A single write, which the system does not interleave with another process's. */
  const write = (file: FileHandle, { ragged }: Lines, text: string) => file.write(`${ragged ? "\n" : ""}${text}\n`);

  /** Removes the file if nothing was added since `before`, and no living process is about to. Says whether it did. */
  async function remove(file: FileHandle, before: Lines): Promise<boolean> {
    const earlier = before.claims.at(-1);
    if (earlier && Math.abs(Date.now() - earlier.deleting) < CLAIM_MS) return sleep(RETRY_MS, false);
    const claim = { index: nextIndex(before), deleting: Date.now(), by: randomUUID() };
    await write(file, before, claimLine(claim));
    lines = await scanLines(file, path, before);
    if (lines.claims.at(-1)?.by !== claim.by) return false;
    await rm(path, { force: true });
    return true;
  }

  /** Gives `undefined` if it met a deleted log's file, which must go before a new log can begin. */
  const tryAppend = (index: number, entry: string, after?: string) =>
    withFile(O_RDWR | O_APPEND | (index === 0 ? O_CREAT : 0), false, async (file, before) => {
      if (!(await endsAt(file, before, index, after))) return false;
      if (before.claims.length > 0) return remove(file, before).then(() => undefined);
      await write(file, before, hiddenId && before.id !== hiddenId ? `${entry}\n${idLine(hiddenId)}` : entry);
      await file.datasync();
      if (index === 0) await syncFolder(dirname(path));
      lines = await scanLines(file, path, before);
      const [winner] = await entriesAt(file, lines.spans.slice(index, index + 1));
      return winner === entry;
    });

  return {
    size: () => withFile(O_RDONLY, 0, async (_, { spans }) => spans.length),
    read: (from, to) => withFile(O_RDONLY, [], (file, { spans }) => entriesAt(file, spans.slice(from, to))),
    last: () =>
      withFile(O_RDONLY, undefined, async (file, { spans, id }) => {
        const [entry] = await entriesAt(file, spans.slice(-1));
        return entry === undefined ? undefined : { entry, index: spans.length - 1, id };
      }),
    async append(index, entry, after) {
      for (;;) {
        const added = await tryAppend(index, entry, after);
        if (added !== undefined) return added;
      }
    },
    deleteIf: (size, after) =>
      withFile(
        O_RDWR | O_APPEND,
        false,
        async (file, before) => (await endsAt(file, before, size, after)) && remove(file, before),
      ),
    async delete() {
      try {
        while (!(await withFile(O_RDWR | O_APPEND, true, remove)));
      } catch {
        // A damaged file, or one on a full disk, takes no claim, and must still be deletable.
        await rm(path, { force: true });
      }
    },
  };
}
