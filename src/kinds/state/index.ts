// A browser's snapshot of a page. The agent acts on its targets, so it is cut only where the window forces that.
import type { ResultKind } from "../kind.js";
import { cutState } from "./cut.js";
import { isSnapshot, pageOf, preludeOf } from "./snapshot.js";

export const state: ResultKind<"state"> = {
  name: "state",
  // A snapshot that is kept in a file, or in a test's source, is that file's text.
  recognises: ({ action, text }) => action.verb !== "edit" && action.verb !== "recall" && isSnapshot(text),
  limit: "window",
  cut: cutState,
  repeats: () => "never",
  staysInPlay: false,
  reportsFailures: false,
  stateOf: pageOf,
  lasting: preludeOf,
};
