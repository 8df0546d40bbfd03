// A home folder of links to the real one, with one file replaced. What a client writes through a link is in the real
// folder at once. What it adds, replaces or deletes beside the links is carried over when it ends.
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";

export interface Replacement {
  /** The client's own folder in the home folder, and the file in it. */
  readonly folder: string;
  readonly name: string;
  readonly copy: string;
  /** Takes pinfold's additions out of the copy, once the client has changed it. */
  restore(changed: string): string;
}

function linkAll(from: string, to: string, except: string): string[] {
  mkdirSync(to, { recursive: true });
  const entries = (existsSync(from) ? readdirSync(from, { withFileTypes: true }) : []).filter(
    ({ name }) => name !== except,
  );
  for (const entry of entries)
    symlinkSync(resolve(from, entry.name), join(to, entry.name), entry.isDirectory() ? "junction" : "file");
  return entries.map(({ name }) => name);
}

/** Gives the function that carries the client's changes over. */
export function overlayHome(home: string, overlay: string, { folder, name, copy, restore }: Replacement): () => void {
  const [real, shown] = [join(home, folder), join(overlay, folder)];
  linkAll(home, overlay, folder);
  const linked = linkAll(real, shown, name);
  writeFileSync(join(shown, name), copy);

  return () => {
    const left = readFileSync(join(shown, name), "utf8");
    if (left === copy) rmSync(join(shown, name));
    else writeFileSync(join(shown, name), restore(left));
    const entries = readdirSync(shown, { withFileTypes: true });
    for (const entry of entries.filter((entry) => !entry.isSymbolicLink())) {
      cpSync(join(shown, entry.name), join(real, entry.name), { recursive: true, dereference: true });
    }
    // Logging out deletes a file, and that must not come undone.
    for (const gone of linked.filter((link) => !entries.some((entry) => entry.name === link))) {
      if (statSync(join(real, gone), { throwIfNoEntry: false })?.isFile()) rmSync(join(real, gone));
    }
  };
}
