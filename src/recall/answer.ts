// Answers a call of the recall tool from the steps of a history. `recall` and the planner both come here.

import { htmlStart } from "../kinds/page/read.js";
import { parseRef } from "../refs.js";
import { brief } from "../text/clip.js";
import { marker } from "../text/markers.js";
import { find } from "./find.js";
import type { History } from "./history.js";
import { LOADED, toolsAsked } from "./load.js";
import { page } from "./page.js";
import { ARGUMENTS, type Query, readQuery } from "./query.js";
import { matcherOf } from "./search.js";
import { select } from "./select.js";
import { type Source, sourceOf } from "./source.js";
import { Advice } from "./table/ask.js";
import { tablesOf } from "./table/find.js";
import { queryTable } from "./table/index.js";

/** Larger pages take fewer calls, and undo more of the saving, since a page is never cut again. */
const PAGE_TOKENS = 4000;
/** In a small window a page takes at most this share of the budget, or it would be cut to fit after all. */
const PAGE_SHARE = 0.25;

/** With no limit asked for, no more rows than this are written, unless a program wants all at once. */
const MOST_ROWS = 1000;

export interface Recalled {
  readonly found: boolean;
  /** The text, or on a miss what to do next. Either way it can go to the model as it is. */
  readonly text: string;
}

/** The size of a page in estimated tokens, for a budget in the model's. */
export function pageTokensFor(budget: number | undefined, scale: number): number {
  return Math.min(PAGE_TOKENS, Math.floor((PAGE_SHARE * (budget ?? Number.POSITIVE_INFINITY)) / scale));
}

const miss = (advice: string): Recalled => ({ found: false, text: marker(advice) });

function answerOf(source: Source, query: Query, isPaged: boolean): string {
  const { ask, lines, search, section } = query;
  if (!ask) return select(source, query);
  const tables = lines ? [] : tablesOf(source, section);
  const isOnlyLimit = Object.values(ask).flat().length === 1 && ask.limit;
  if (tables.length > 0 && !(isOnlyLimit && /\d-\d/.test(section ?? ""))) {
    const matcher = search ? matcherOf(source.text, search) : undefined;
    return queryTable(tables, ask, section, matcher, isPaged ? MOST_ROWS : Number.POSITIVE_INFINITY);
  }
  if (isOnlyLimit) return `${marker("limit ignored: it counts the rows of a table")}\n${select(source, query)}`;
  throw new Advice(
    lines
      ? "a query is of all the rows; ask again without lines"
      : "no table with a header, nor a whole list of records, was found in it; use search, section or lines",
  );
}

/** `given` is whatever the model put in its call. A query that makes no sense is answered with advice. */
export function answerRecall(history: History, given: unknown, pageTokens: number): Recalled {
  const { scanner } = history;
  const { asked: tools, hasRef } = toolsAsked(given);
  if (tools.length > 0 && !hasRef) return { found: true, text: LOADED };
  const query = readQuery(given);
  if (typeof query === "string") return miss(query);
  const { offset, unknown } = query;
  const ref = parseRef(query.ref);
  const label = brief(query.ref, 40);
  if (!ref) return miss(`"${label}" is not a ref; copy one from a marker, as in r12-k3f9xa`);
  const found = find(history, ref);
  if (!found) {
    const advice = "check it against the marker, or else run the command or read the file again";
    return miss(`nothing in this history has the ref ${label}; ${advice}`);
  }

  if (!found.text.trim() && found.notes.length > 0) return { found: true, text: found.notes.join("\n") };
  const source = sourceOf(scanner, found);
  let asked: string;
  try {
    asked = answerOf(source, query, pageTokens < Number.POSITIVE_INFINITY);
  } catch (error) {
    if (error instanceof Advice) return miss(error.message);
    throw error;
  }
  // The notes come on the last page. A program that asks for all at once wants the exact text.
  const isMarkup = query.lines && !source.isFile && source.bodies.some((body) => htmlStart(body) >= 0);
  const caution = isMarkup ? [marker("these are lines of the HTML; for passages, give their numbers as section")] : [];
  const all = pageTokens === Number.POSITIVE_INFINITY ? asked : [...caution, asked, ...found.notes].join("\n");
  const ignored = `${brief(unknown.join(", "), 60)} ignored: recall takes ${ARGUMENTS.join(", ")}`;
  const note = unknown.length > 0 ? `${marker(ignored)}\n` : "";
  return { found: true, text: note + page(scanner, all, offset, pageTokens, label) };
}
