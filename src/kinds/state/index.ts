// A browser's snapshot of a page. The agent acts on its targets, so it is cut only where the window forces that.
import type { Action } from "../../harness/action.js";
import type { ResultKind } from "../kind.js";
import { cutState } from "./cut.js";
import { isSnapshot, pageOf, preludeOf } from "./snapshot.js";

/** Playwright MCP may hand a snapshot over as a file. Any other file that holds one, such as a test's, is source. */
function mayShowPage({ verb, paths }: Action): boolean {
  if (verb === "edit" || verb === "recall") return false;
  return verb !== "read" || paths.every((path) => /playwright-(?:mcp|cli)/.test(path));
}

export const state: ResultKind<"state"> = {
  name: "state",
  recognises: ({ action, text }) => mayShowPage(action) && isSnapshot(text),
  limit: "window",
  cut: cutState,
  repeats: () => "never",
  staysInPlay: false,
  reportsFailures: false,
  stateOf: pageOf,
  lasting: preludeOf,
};
