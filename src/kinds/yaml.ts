// YAML that a tool prints: a cluster's objects, a workflow, an API's description. It is cut by whole entries, each under its keys.
import { ANCHORS } from "../cut/choose.js";
import { type Doc, ITEM, type LineColumns, lineColumns, type Pass, unitCount } from "../cut/doc.js";
import { type Named, namingLeftOut } from "../cut/left-out.js";
import { markOddLines } from "../cut/odd.js";
import { elementsUpTo, indentOf, nest } from "../cut/outline.js";
import { data, printed } from "./data.js";
import type { Context, Evidence, ResultKind } from "./kind.js";
import { readBy } from "./packed.js";
import { hasShare } from "./sample.js";

const KEY = /^ *(?:- +)*("[^"]*"|'[^']*'|[\w$./][\w$./{}:-]*):(?: |\r?$)/;
const ENTRY = /^ *- /;
const OPENING = /^(?:#.*\n|---.*\n)*(?:- )?[\w"'$.-]+:\s/;
/** A shorter text is seldom cut, so its kind changes nothing. */
const LEAST_LENGTH = 3000;
const LEAST_KEYED = 0.7;
/** A line that matters brings the largest entry around it that has at most this many lines. */
const ENTRY_LINES = 20;
/** The keys that a cut leaves out are named in this share of its room. */
const KEYS_SHARE = 0.15;
/** A list with fewer entries is not what the text is about. */
const LEAST_ENTRIES = 10;

const PASSES: readonly Pass[] = [
  ...ANCHORS,
  { take: "odd", share: 0.25 },
  { take: "asked", share: 0.4, least: 0.3 },
  { take: "turns" },
  { take: "run" },
];

function recognises({ action: { verb }, body }: Evidence): boolean {
  if (verb === "read" || verb === "mixed" || verb === "edit" || body.length < LEAST_LENGTH) return false;
  if (!OPENING.test(body.slice(0, LEAST_LENGTH)) || !body.includes("\n  ")) return false;
  return hasShare(body, (line) => KEY.test(line) || ENTRY.test(line), LEAST_KEYED);
}

/** A list's dash may stand right under its key, and is within it all the same. `---` begins another document. */
function depthOf(line: string): number | undefined {
  if (line.startsWith("---")) return -1;
  const indent = indentOf(line);
  return indent === undefined || line[indent] === "#" ? undefined : 2 * indent + Number(ENTRY.test(line));
}

/** Flags the entries of the longest list, and gives what to call them. */
function countLongestList({ parents, flags, head }: LineColumns): string | undefined {
  const lists = new Map<number, number[]>();
  parents.forEach((parent, line) => {
    if (ENTRY.test(head(line)) && !lists.get(parent)?.push(line)) lists.set(parent, [line]);
  });
  // Under `key: |`, a dash is text.
  const real = [...lists].filter(([parent]) => parent < 0 || /^---|:\s*$/.test(head(parent)));
  const [parent, entries] = real.reduce((a, b) => (b[1].length > a[1].length ? b : a), [-1, []]);
  if (entries.length < LEAST_ENTRIES) return undefined;
  for (const line of entries) flags[line]! |= ITEM;
  const key = parent < 0 ? undefined : KEY.exec(head(parent))?.[1];
  return key ? `entries of ${key}` : "entries";
}

export function readYaml(text: string, { scanner }: Context): Doc {
  const lines = lineColumns(scanner, text);
  const { parents, head } = lines;
  nest(parents, (line) => depthOf(head(line)));
  const isTop = (line: number): boolean => parents[line]! < 0 || head(parents[line]!).startsWith("---");
  const sections: number[] = [];
  const keys: Named[] = [];
  for (let line = 0; line < unitCount(lines); line++) {
    const name = ENTRY.test(head(line)) ? undefined : KEY.exec(head(line))?.[1];
    if (line === 0 || (name && isTop(line))) sections.push(line);
    if (name && (isTop(line) || (isTop(parents[line]!) && !ENTRY.test(head(parents[line]!)))))
      keys.push({ name, units: [line, line + 1] });
  }
  return {
    ...lines,
    passes: PASSES,
    sections,
    noun: countLongestList(lines),
    around: elementsUpTo(lines, ENTRY_LINES),
    mark: () => markOddLines(lines),
    notes: namingLeftOut(scanner, keys, "with the keys", KEYS_SHARE),
  };
}

const OWN = { name: "yaml", recognises, .../* @__PURE__ */ readBy(readYaml) } as const;

export const yaml: ResultKind<"yaml"> = {
  ...data,
  ...OWN,
  refine: ({ action: { verb } }) => (verb === "run" ? { ...printed, ...OWN } : yaml),
};
