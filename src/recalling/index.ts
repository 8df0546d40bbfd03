// Answers a call of the recall tool from the steps of a history. `recall` and the planner both come here.
import { brief } from "../cutting/clip.js";
import { countLineEnds } from "../cutting/lines.js";
import { marker } from "../cutting/markers.js";
import type { Step } from "../formats/message.js";
import { parseRef } from "../refs.js";
import type { Scanner } from "../scan/index.js";
import { findText } from "./find.js";
import { page, searchLines, selectLines, textsMeant } from "./page.js";
import { ARGUMENTS, readQuery } from "./query.js";

/** Larger pages take fewer calls, and undo more of the saving, since a page is never cut again. */
const PAGE_TOKENS = 4000;
/** In a small window a page takes at most this share of the budget, or it would be cut to fit after all. */
const PAGE_SHARE = 0.25;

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

/** `given` is whatever the model put in its call. A query that makes no sense is answered with advice. */
export function answerRecall(scanner: Scanner, steps: readonly Step[], given: unknown, pageTokens: number): Recalled {
  const query = readQuery(given);
  if (typeof query === "string") return miss(query);
  const { lines, search, offset, unknown } = query;
  const ref = parseRef(query.ref);
  const label = brief(query.ref, 40);
  if (!ref) return miss(`"${label}" is not a ref; copy one from a marker, as in r12-k3f9xa`);
  const text = findText(scanner, steps, ref);
  if (text === undefined) {
    const advice = "check it against the marker, or else run the command or read the file again";
    return miss(`nothing in this history has the ref ${label}; ${advice}`);
  }

  const texts = lines || search ? textsMeant(text, lines, search) : [text];
  const lineCount = lines ? Math.max(...texts.map((part) => countLineEnds(part) + 1)) : 0;
  if (lines && lines[0] > lineCount) return { found: true, text: marker(`it has only ${lineCount} lines`, label) };
  const asked = texts
    .map((part) => (lines ? selectLines(part, lines) : part))
    .map((part) => (search ? searchLines(part, search, lines?.[0] ?? 1) : part))
    .join(`\n${marker("in another string of this JSON")}\n`);
  const ignored = `${brief(unknown.join(", "), 60)} ignored: recall takes ${ARGUMENTS.join(", ")}`;
  const note = unknown.length > 0 ? `${marker(ignored)}\n` : "";
  return { found: true, text: note + page(scanner, asked, offset, pageTokens, label) };
}
