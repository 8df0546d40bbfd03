// A browser's snapshot of a page. The agent acts on its targets, so it is cut only where the window forces that.

import type { Action } from "../../rules/action.js";
import { json } from "../json/index.js";
import type { Evidence, ResultKind } from "../kind.js";
import { readBy } from "../packed.js";
import { readState } from "./read.js";
import { isSnapshot, isSnapshotInJson, pageInJson, pageOf, preludeOf } from "./snapshot.js";

/** Playwright MCP may hand a snapshot over as a file. Any other file that holds one, such as a test's, is source. */
function mayShowPage({ verb, paths }: Action): boolean {
  if (verb === "edit" || verb === "recall") return false;
  return verb !== "read" || paths.every((path) => /playwright-(?:mcp|cli)/.test(path));
}

/** It is packed and cut as JSON, and is a state in all else. */
function inJson(evidence: Evidence): ResultKind {
  const { name, limit, staysInPlay } = state;
  return { ...json.refine!(evidence), name, limit, staysInPlay, stateOf: pageInJson };
}

export const state: ResultKind<"state"> = {
  name: "state",
  recognises: ({ action, text }) => mayShowPage(action) && (isSnapshot(text) || isSnapshotInJson(text)),
  refine: (evidence) => (isSnapshot(evidence.text) ? state : inJson(evidence)),
  limit: "window",
  chanceOfRecall: 1,
  .../* @__PURE__ */ readBy(readState),
  repeats: () => "never",
  staysInPlay: false,
  reportsFailures: false,
  stateOf: pageOf,
  lasting: preludeOf,
};
