// Lazy tools are loaded: by a call of the recall tool, by a call of their own, or by the request's choice of tool.
import { type Declared, toolsItem } from "../../formats/declared.js";
import { file } from "../../kinds/file/index.js";
import { listOf, toolsFor, toolsLike } from "../../recall/catalogue.js";
import { LOADED, toolsAsked } from "../../recall/load.js";
import { hashText, resultRef } from "../../refs.js";
import { argumentsOf } from "../../rules/arguments.js";
import { brief } from "../../text/clip.js";
import { marker } from "../../text/markers.js";
import { isRecallTool } from "../lazy.js";
import { type Plan, relist, tokensOfTool } from "../plan.js";
import type { NewResult } from "../view/entries.js";
import { RECALL_PENDING } from "./in-flight.js";
import type { Answer } from "./pairing.js";

/** `by` is the id of the call whose result loads it in the provider's own way. Without it, it joins the tools. */
function load(plan: Plan, name: string, by?: string): void {
  const { loaded, settings, view } = plan;
  const tool = settings.lazy!.tools.get(name);
  if (!tool || loaded.has(name)) return;
  loaded.set(name, by);
  // An item is a message of the view, and so is the caller's to count.
  const counted = by && settings.lazy!.loading === "item" ? plan.counter?.message(toolsItem([tool.raw])) : undefined;
  view.addToTools(counted ?? tokensOfTool(plan, tool));
}

/** Loads what a call of the recall tool asks for. Where its result only stands in for an answer, gives the real one. */
export function answerLoad(plan: Plan, { action, call, result }: Answer): NewResult | undefined {
  const { lazy, scanner } = plan.settings;
  if (!lazy || !call || !isRecallTool(action.tool) || result.failed) return undefined;
  const { asked, hasRef } = toolsAsked(argumentsOf(call).input);
  if (asked.length === 0) return undefined;
  const all = [...lazy.tools.values()];
  const found = new Set<string>();
  const notes: string[] = [];
  for (const entry of asked) {
    const lists = entry.includes("*");
    // A name that is declared in any case must not load others that resemble it.
    const tools: Declared[] = lazy.others.includes(entry) ? [] : (lists ? toolsLike : toolsFor)(all, entry);
    if (tools.length === 0)
      notes.push(marker(`no tool to load for "${brief(entry, 60)}"; if it is not declared, try other words`));
    else if (lists) notes.push(marker("load any of these by its name"), listOf(tools));
    else for (const { name } of tools) found.add(name);
  }
  if (found.size > 0) notes.unshift(marker(`loaded, and ready to call: ${[...found].join(", ")}`));

  const waiting =
    hasRef || result.uncuttable ? undefined : [RECALL_PENDING, LOADED].find((text) => result.text.includes(text));
  const fresh = [...found].filter((name) => !plan.loaded.has(name));
  // Claude takes no other content beside references, so they cannot stand where the client has added words of its own.
  const isOwn =
    waiting &&
    fresh.length > 0 &&
    (lazy.loading === "item" || (lazy.loading === "reference" && result.text === waiting));
  for (const name of fresh) load(plan, name, isOwn ? result.id : undefined);
  if (!waiting) return undefined;
  const refers = isOwn && lazy.loading === "reference";
  const text = refers ? notes[0]! : result.text.replace(waiting, () => notes.join("\n"));
  return {
    truth: { ...result, text, parts: undefined, uncuttable: true },
    action,
    kind: file,
    isShort: false,
    wholeTokens: scanner.tokens(text),
    // Later calls depend on this result, so its step is never dropped.
    protection: isOwn ? "firm" : undefined,
    answer: {
      form: { text, keepsMedia: true, references: refers ? fresh : undefined },
      ref: resultRef(plan.view.results.length + 1, hashText(scanner, result.text)),
    },
  };
}

/**
 * Loads what the newest step calls and the request demands, and says whether the request's tools have changed since
 * the one before. A forced call and a call of a tool that the model only saw listed look alike in the history, so both
 * count as a change.
 */
export function joinTools(plan: Plan): boolean {
  const { settings, view, loaded } = plan;
  if (!settings.lazy) return false;
  const { actions, index, messages } = view.newest;
  // The caller's own tool search finds deferred tools too.
  for (const { loads = [] } of settings.lazy.loading === "reference" ? messages : [])
    for (const name of loads) load(plan, name, "search");
  for (const { tool } of actions) load(plan, tool);
  const { demanded, demandedAt, loading } = settings.lazy;
  for (const name of index === demandedAt ? demanded : []) {
    load(plan, name);
    // A choice can only name what is among the tools, as a deferred tool is and an item's is not.
    if (loading === "item") loaded.set(name, undefined);
  }
  const joined = [...loaded.values()].filter((by) => !by).length;
  if (joined === plan.joined) return false;
  plan.joined = joined;
  relist(plan);
  return true;
}
