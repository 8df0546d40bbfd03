// A file that was read, and source code however it was come by. Edits quote it, so it stays whole for as long as it can.
import { readData } from "../data.js";
import type { ResultKind } from "../kind.js";
import { numbersOfARead, readBy } from "../packed.js";
import { readYaml } from "../yaml.js";
import { definitions } from "./definitions.js";
import { readFile } from "./read.js";
import { isSeries, isSource } from "./source.js";

/** What is the same for a file and for a diff of one. */
export const SOURCE: Omit<ResultKind, "name" | "recognises" | "cut"> = {
  limit: "document",
  chanceOfRecall: 1,
  repeats: ({ verb }) => (verb === "edit" || verb === "search" ? "runs" : "whole"),
  staysInPlay: true,
  isQuoted: ({ verb }) => verb !== "other" && verb !== "search",
  reportsFailures: false,
  defines: (text, { paths }) => definitions(text, paths).map(({ name }) => name),
};

/** Logs and records often end their lines as code does, so here the name tips the balance. */
const RECORDS = /\.(?:log|out|err|txt|xml|[ct]sv|(?:nd)?jsonl?|ya?ml|\d+)$/i;

/** Code and documents are read in order. In a file of rows or records, the odd one and the one asked about matter. */
const readAsWhatItHolds: NonNullable<ResultKind["read"]> = (text, context) => {
  const { paths, verb } = context.action;
  if (paths.length === 1 && /\.ya?ml$/i.test(paths[0]!) && !context.numberPrefix) return readYaml(text, context);
  const isInOrder = paths.length > 0 ? !paths.some((path) => RECORDS.test(path)) : verb !== "read" && isSource(text);
  return (isInOrder && !(verb === "run" && isSeries(text)) ? readFile : readData)(text, context);
};

export const file: ResultKind<"file"> = {
  ...SOURCE,
  .../* @__PURE__ */ readBy(readAsWhatItHolds, numbersOfARead),
  name: "file",
  recognises: ({ action: { verb }, body }) =>
    !(verb === "run" || verb === "search" || verb === "other") || isSource(body),
  refine: ({ action: { verb, paths } }) =>
    verb === "mixed" || (verb === "run" && paths.length === 0) ? fileAndLog : file,
};

/** What a program printed beside a file, or that only looks like one, as a plan does, keeps its failures and odd lines. */
const fileAndLog: ResultKind<"file"> = {
  ...file,
  .../* @__PURE__ */ readBy(readData, numbersOfARead),
  reportsFailures: true,
};
