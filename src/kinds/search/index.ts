// A search's hits, or the paths that it found. The agent can always search more narrowly.

import { fileOfHit, packHits } from "../../pack/hits.js";
import type { Evidence, ResultKind } from "../kind.js";
import { readBy } from "../packed.js";
import { hasShare } from "../sample.js";
import { isBarePath, isSearchLine, readHits, readListing } from "./read.js";

const NUMBERED_HIT = /^[^\s:]{1,300}[:-]\d+[:-]/m;
/** Without a path, as under a heading or from one file. */
const ANY_NUMBERED_HIT = /^(?:[^\s:]{1,300}[:-])?\d+[:-]/m;
const FIRST_HITS_LENGTH = 2000;
const LEAST_HITS = 0.7;
const LEAST_PATHS = 0.5;
const SAMPLES = 16;

function recognises({ action: { verb }, body }: Evidence): boolean {
  if (verb === "search") return hasShare(body, isSearchLine, LEAST_HITS, SAMPLES);
  // What a command prints in this form are a compiler's or a linter's findings, which a log's cut weighs better.
  if (verb !== "other") return false;
  return hasShare(body, (line) => NUMBERED_HIT.test(line) && fileOfHit(line) !== undefined, LEAST_HITS, SAMPLES);
}

export const search: ResultKind<"search"> = {
  name: "search",
  recognises,
  refine: ({ body }) => (hasShare(body, isBarePath, LEAST_PATHS, SAMPLES) ? listing : search),
  limit: "cap",
  chanceOfRecall: 0.5,
  .../* @__PURE__ */ readBy(readHits, packHits),
  // Line numbers are what a search is run again for, and they move.
  repeats: (_, text) => (ANY_NUMBERED_HIT.test(text.slice(0, FIRST_HITS_LENGTH)) ? "identical" : "runs"),
  staysInPlay: false,
  reportsFailures: false,
};

/** A listing is the agent's map of the project. */
const listing: ResultKind<"search"> = { ...search, .../* @__PURE__ */ readBy(readListing), limit: "document" };
