// The entry `pinfold/conversation/file`, for Node.
import { createHash } from "node:crypto";
import { readdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { describe } from "../check.js";
import { PinfoldError } from "../errors.js";
import { type FileLog, fileLog } from "./file-log.js";
import { describeFailure, describeLast, newestFirst } from "./list.js";
import type { Listed, ListingStore } from "./store.js";

/** The logs whose lines a store remembers, so that opening one for each request does not read its whole file each time. */
const REMEMBERED_LOGS = 100;

const PLAIN_ID = /^[a-z\d_-]+$/;
const FILE_NAME = /^(?:[a-z\d_-]+|[\w-]+\.[\da-f]{32})\.jsonl$/;

export interface ListedFile extends Omit<Listed, "id"> {
  /** Unknown if an older release kept only its hash. The file gains it when the conversation is next written to. */
  readonly id: string | undefined;
  /** Its name in the folder. */
  readonly file: string;
}

/** Any other id gets a hash, so that it cannot leave the folder, nor meet another where names ignore case. */
function fileName(id: string): string {
  if (PLAIN_ID.test(id)) return `${id}.jsonl`;
  const hash = createHash("sha256").update(id).digest("hex").slice(0, 32);
  return `${id.slice(0, 60).replace(/[^\w-]/g, "_")}.${hash}.jsonl`;
}

/** An id counts only if it leads to this file. The start of a name is the id itself, unless that was long or odd. */
async function describeFile(file: string, log: FileLog): Promise<ListedFile | undefined> {
  const idAmong = (...ids: (string | undefined)[]) => ids.find((id) => id !== undefined && fileName(id) === file);
  const [stem] = file.split(".");
  try {
    const last = await log.last();
    return last && { id: idAmong(stem, last.id), ...describeLast(last.entry, last.index), file };
  } catch (error) {
    return { id: idAmong(stem), ...describeFailure(error), file };
  }
}

/**
 * Keeps each conversation in a JSONL file in `folder`, on a local disk. Processes may share it.
 *
 * @example
 * const conversation = openConversation(fileStore("conversations"), "fix-checkout");
 */
export function fileStore(folder: string): ListingStore<ListedFile> {
  if (typeof folder !== "string" || folder === "") {
    throw new PinfoldError("invalid_input", "folder", `expected the path of a folder, got ${describe(folder)}`);
  }
  const root = resolve(folder);
  const recent = new Map<string, FileLog>();
  return {
    open(id) {
      const file = fileName(id);
      const log = recent.get(file) ?? fileLog(join(root, file), PLAIN_ID.test(id) ? undefined : id);
      recent.delete(file);
      recent.set(file, log);
      if (recent.size > REMEMBERED_LOGS) recent.delete(recent.keys().next().value!);
      return log;
    },
    async list() {
      const found = await readdir(root, { withFileTypes: true }).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== "ENOENT") throw error;
        return [];
      });
      const listed: ListedFile[] = [];
      for (const { name } of found.filter((one) => !one.isDirectory() && FILE_NAME.test(one.name))) {
        const described = await describeFile(name, recent.get(name) ?? fileLog(join(root, name)));
        if (described) listed.push(described);
      }
      return listed.sort(newestFirst);
    },
  };
}
