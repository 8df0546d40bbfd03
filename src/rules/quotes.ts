// The existing text that a call's edits quote. An edit fails unless the file holds it exactly.
import { isFields } from "../check.js";
import type { Call } from "../formats/message.js";
import { commandLineOf } from "./action.js";
import { type Arguments, argumentsOf } from "./arguments.js";
import { KEYS } from "./keys.js";
import { filePatches, sideOf } from "./patch.js";
import { callsIn } from "./script.js";
import { patchesIn } from "./shell/index.js";

const SEARCH = /^[<-]{7} SEARCH$/;

function hunksOf(patch: string): string[] {
  // A tool that takes the path apart takes hunks without a file's header.
  const lines = (patch.startsWith("@@") ? `*** Update File: it\n${patch}` : patch).split("\n");
  return filePatches(lines).flatMap(({ hunks }) => hunks.map((hunk) => sideOf(lines, hunk, "old").join("\n")));
}

function searchedIn(text: string): string[] {
  const quotes: string[] = [];
  let open: string[] | undefined;
  for (const line of text.split("\n")) {
    if (SEARCH.test(line)) open = [];
    else if (open && line === "=======") {
      quotes.push(open.join("\n"));
      open = undefined;
    } else open?.push(line);
  }
  return quotes;
}

function quotesIn(value: unknown, key: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => quotesIn(item, key));
  if (isFields(value)) return Object.entries(value).flatMap(([name, inner]) => quotesIn(inner, name));
  if (typeof value !== "string" || KEYS.newText.pattern.test(key)) return [];
  return KEYS.oldText.pattern.test(key) ? [value] : [...hunksOf(value), ...searchedIn(value)];
}

function quotesOfOne(given: Arguments): string[] {
  const line = commandLineOf(given);
  return line === undefined ? quotesIn(given.input, "") : [...patchesIn(line).flatMap(hunksOf), ...searchedIn(line)];
}

/**
 * Each replacement's old string, each search block, and each hunk's context and removed lines: in the call's
 * arguments, in a patch that its command line applies, or in the calls of its script.
 */
export function quotesOf(call: Call): string[] {
  const given = argumentsOf(call);
  const inner = callsIn(given);
  return (inner.length > 0 ? inner : [given]).flatMap(quotesOfOne).filter((quote) => quote.trim());
}
