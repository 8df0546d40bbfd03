import type { Action } from "../rules/action.js";
import { unwrap } from "../rules/wrapping.js";
import { data } from "./data.js";
import { diff } from "./diff.js";
import { file } from "./file/index.js";
import { insideJson, json } from "./json/index.js";
import type { Evidence, ResultKind } from "./kind.js";
import { log } from "./log/index.js";
import { media } from "./media.js";
import { page } from "./page/index.js";
import { parts } from "./parts.js";
import { search } from "./search/index.js";
import { state } from "./state/index.js";
import { table } from "./table/index.js";
import { yaml } from "./yaml.js";

export { changed } from "../cut/context.js";
export { cutToFit, cutToLimit, packResult } from "./cut-to-fit.js";
export type { Asked, Context, Limits, ResultKind } from "./kind.js";

/** In the order in which they are asked. The last takes whatever is left. */
const KINDS = [media, parts, state, json, table, search, diff, log, yaml, page, file, data] as const;

/** A result that is too short to cut is asked only what decides how long folds leave it. */
const SHORT_KINDS = [parts, state, search, file, data];
/** A read of such a file is not asked whether it is a log, a table or a diff. */
const SOURCE_FILE = /\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|swift|php|[ch](?:pp)?|cc|css|vue)$/;
const SOURCE_KINDS = [parts, json, file];
/** What a command line's search prints is most likely its hits. */
const SEARCH_KINDS = [parts, search, state, json, table, diff, log, yaml, page, file, data];

function kindsToAsk({ verb, paths, isShell }: Action): readonly ResultKind[] {
  if (verb === "read" && paths.length > 0 && paths.every((path) => SOURCE_FILE.test(path))) return SOURCE_KINDS;
  return verb === "search" && isShell ? SEARCH_KINDS : KINDS;
}

/** What a result is taken for, which decides how it is packed and cut. `media` leaves it untouched. */
export type Kind = (typeof KINDS)[number]["name"];

export function kindNames(): Kind[] {
  return KINDS.map(({ name }) => name);
}

/** `told` is the caller's word on the tool, which goes before any evidence. */
export function kindOf(
  action: Action,
  text: string,
  parts?: readonly string[],
  told?: Kind,
  isShort = false,
): ResultKind<Kind> {
  const isPlain = isShort && !told;
  const { start, end } = isPlain ? { start: 0, end: text.length } : unwrap(text);
  const evidence: Evidence = {
    action,
    text,
    body: text.slice(start, end),
    parts,
    kindOf: (inner, its = action) => kindOf(its, inner),
  };
  const kind: ResultKind = told
    ? KINDS.find(({ name }) => name === told)!
    : (isShort ? SHORT_KINDS : kindsToAsk(action)).find((known) => known.recognises(evidence))!;
  if (told && kind !== json && json.recognises(evidence)) return insideJson(kind) as ResultKind<Kind>;
  return (kind.refine?.(evidence) ?? kind) as ResultKind<Kind>;
}
