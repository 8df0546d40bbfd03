// The pure-JS twin of the WASM back end: the fallback, the reference for tests, and the benchmark's rival. Its kernels
// are written by hand, and the rest is assembly/portable/.
import {
  cutLog,
  listFailureLines,
  listFailures,
  listLinesOfLines,
  listStarts,
  listStems,
  showLine,
  weighUpTo,
} from "../../../assembly/portable/index.ts";
import type { Engine } from "../engine.js";
import { decode } from "../scanner.js";
import { finishHash, freshLanes } from "./hash.js";
import { findNames, hashName } from "./names.js";
import { fingerprint } from "./repeats.js";
import { lineCount, load, startOf, text } from "./text.js";
import { jsTokens } from "./tokens.js";

function listNames(): number[] {
  const names: number[] = [];
  let line = 0;
  findNames(text, (start, end) => {
    while (startOf(line + 1) <= start) line++;
    names.push(hashName(text, start, end), line, start, end);
  });
  return names;
}

function listFingerprints(): Int32Array {
  const hashes = new Int32Array(lineCount());
  for (let line = 0; line < hashes.length; line++)
    hashes[line] = fingerprint(text, startOf(line), startOf(line + 1) - 1);
  return hashes;
}

export const jsEngine: Engine<ArrayLike<number>, Int32Array> = {
  backend: "js",
  calls: {
    cutLog,
    listFailureLines,
    listFailures,
    listLinesOfLines,
    listStarts,
    showLine,
    listStems,
    weighUpTo,
    startOf,
    listNames,
    listFingerprints,
  },
  tokens: jsTokens,
  hash: (input, seed) => finishHash(freshLanes(), input, 0, seed),
  load: (input) => load(decode(input)),
  lines: (from, to) => text.slice(startOf(from), startOf(to) - 1),
  pass: (marks) => new Int32Array(marks),
  read: (list) => (list instanceof Int32Array ? list : new Int32Array(list)),
  close: () => void (text && load("")),
};
