// The text files under a folder.
import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { encodingOf } from "../encoding.js";
import { PinfoldError } from "../errors.js";
import { MAX_FILES, type SourceFile } from "../files/file.js";
import { causeOf, usageError } from "./command.js";
import { enter, isIgnored, type Rules, rulesAt } from "./gitignore.js";

export interface Tree {
  readonly files: SourceFile[];
  /** Text that could not be used, and why. Binaries and ignored files are not mentioned. */
  readonly skipped: { readonly path: string; readonly why: string }[];
}

/** About 500,000 tokens, which no prompt has room for. */
const MAX_FILE_MB = 2;
const MAX_TREE_MB = 500;
const VERSION_CONTROL = new Set([".git", ".hg", ".svn", ".jj"]);
/** The prompt is going to a model's provider, whether or not someone remembered to ignore these. */
const SECRET =
  /^\.env(?:rc|\.(?!example|sample|template).*)?$|^\.(?:npmrc|netrc|pypirc)$|^id_(?:rsa|ecdsa|ed25519)$|\.(?:pem|key)$/;

/** `except` is the real path of a file to leave out. Links are not followed: they may loop, or lead out of the folder. */
export function readTree(folder: string, except?: string): Tree {
  const tree: Tree = { files: [], skipped: [] };
  const found: { path: string; full: string }[] = [];
  let bytes = 0;

  const orSkip = (path: string, read: () => string | undefined): void => {
    try {
      const why = read();
      if (why) tree.skipped.push({ path, why });
    } catch (error) {
      if (error instanceof PinfoldError) throw error;
      tree.skipped.push({ path, why: causeOf(error) });
    }
  };

  function list(inside: string, prefix: string, rules: Rules): undefined {
    for (const entry of readdirSync(inside, { withFileTypes: true })) {
      const [path, full] = [prefix + entry.name, join(inside, entry.name)];
      if (VERSION_CONTROL.has(entry.name) || full === except || isIgnored(rules, full, entry.isDirectory())) continue;
      if (entry.isDirectory()) orSkip(path, () => list(full, `${path}/`, enter(rules, full)));
      else if (entry.isFile()) orSkip(path, () => note(path, full, entry.name));
    }
  }

  function note(path: string, full: string, name: string): string | undefined {
    if (SECRET.test(name)) return "it may hold secrets";
    const { size } = statSync(full);
    if (size > MAX_FILE_MB * 1e6) return `it is over ${MAX_FILE_MB} MB`;
    bytes += size;
    if (found.push({ path, full }) <= MAX_FILES && bytes <= MAX_TREE_MB * 1e6) return undefined;
    const reason = `more than ${MAX_FILES} files or ${MAX_TREE_MB} MB; name a folder inside it, or add to .gitignore`;
    throw new PinfoldError("limit_exceeded", folder, reason);
  }

  function read(path: string, full: string): string | undefined {
    const content = readFileSync(full);
    const encoding = encodingOf(content);
    const text = new TextDecoder(encoding, { ignoreBOM: encoding === "utf-8" }).decode(content);
    if (text.includes("\0")) return undefined;
    if (encoding === "utf-8" && !isUtf8(content)) return "it is not UTF-8";
    tree.files.push({ path, text });
    return undefined;
  }

  try {
    const root = realpathSync(folder);
    list(root, "", rulesAt(root));
  } catch (error) {
    throw error instanceof PinfoldError ? error : usageError(folder, causeOf(error));
  }
  for (const { path, full } of found) orSkip(path, () => read(path, full));
  return tree;
}
