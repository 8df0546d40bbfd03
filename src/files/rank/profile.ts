// All that ranking needs of a file before it sees a task.

import { definitionsOf } from "../../kinds/file/definitions.js";
import { plainPath, type SourceFile } from "../file.js";
import { moduleOf, segmentsOf } from "../paths.js";
import { isCode, type Role, roleOf } from "./role.js";
import { Vocabulary, wordsOf } from "./words.js";

/** Words without their order. */
export interface Bag {
  readonly words: Int32Array;
  readonly counts: Int32Array;
  readonly size: number;
}

export interface Profile extends SourceFile {
  readonly segments: readonly string[];
  readonly module: readonly string[];
  readonly role: Role;
  readonly words: Int32Array;
  readonly defines: ReadonlySet<string>;
  readonly body: Bag;
  /** The words of the names that it defines. */
  readonly names: Bag;
  readonly stem: Bag;
  readonly folders: Bag;
}

/** Weak, so a profile lives only as long as the caller keeps its file. */
const profiles = new WeakMap<SourceFile, Profile>();

function bagOf(text: Int32Array): Bag {
  const { words, counts } = new Vocabulary(text);
  return { words: Int32Array.from(words), counts: Int32Array.from(counts), size: text.length };
}

export function profileOf(file: SourceFile): Profile {
  const { path, text } = file;
  const known = profiles.get(file);
  if (known?.path === path && known.text === text) return known;

  const plain = plainPath(path);
  const role = roleOf(plain, text);
  const module = moduleOf(plain);
  const words = wordsOf(text);
  const defines = isCode(role) ? definitionsOf(plain, text) : new Set<string>();
  const profile: Profile = {
    path,
    text,
    segments: segmentsOf(plain),
    module,
    role,
    words,
    defines,
    body: bagOf(words),
    names: bagOf(wordsOf([...defines].join(" "))),
    stem: bagOf(wordsOf(module.at(-1)!)),
    folders: bagOf(wordsOf(module.slice(0, -1).join(" "))),
  };
  profiles.set(file, profile);
  return profile;
}
