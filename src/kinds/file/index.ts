// Source code, and any text that no other kind knows. Edits quote it, so it stays whole for as long as it can.
import type { Preview } from "../../cutting/preview.js";
import type { Context, ResultKind } from "../kind.js";
import { capLog } from "../log/cut.js";
import { capFile } from "./cut.js";
import { definitions } from "./definitions.js";

export function cutFile(text: string, maxTokens: number, context: Context): Preview | undefined {
  const { verb, paths, firstLine } = context.action;
  const path = verb === "read" && paths.length === 1 ? paths[0] : undefined;
  // A call that asks for a range has said where to look.
  const wanted = verb === "read" && (firstLine ?? 1) === 1 ? context.wanted : undefined;
  return capFile(context.scanner, text, { maxTokens, ref: context.ref, path, firstLine, wanted });
}

/** What is the same for a file and for a diff of one. */
export const SOURCE: Omit<ResultKind, "name" | "recognises"> = {
  limit: "document",
  cut: cutFile,
  repeats: ({ verb }) => (verb === "edit" || verb === "search" ? "runs" : "whole"),
  staysInPlay: true,
  isQuoted: ({ verb }) => verb !== "other" && verb !== "search",
  reportsFailures: false,
  defines: (text) => definitions(text).map(({ name }) => name),
};

/** A command line that reads and runs keeps the room of a file, and past that its failures. */
const fileAndLog = (): ResultKind => ({
  ...file,
  cut: (text, maxTokens, { scanner, ref, failures }) => capLog(scanner, text, { maxTokens, ref, failures }),
  reportsFailures: true,
});

export const file: ResultKind<"file"> = {
  ...SOURCE,
  name: "file",
  recognises: () => true,
  refine: ({ action }) => (action.verb === "mixed" ? fileAndLog() : file),
};
