// The tools of a recorded run: their sizes, their first calls, and which could be lazy.
import { loadingOf, toolsOf } from "../../formats/declared.js";
import { toolFraming } from "../../formats/models.js";
import type { Request } from "../../formats/read.js";
import { isRecallTool, lazyToolsOf, type Settings } from "../../plan/index.js";
import { catalogueOf } from "../../recall/catalogue.js";
import { toolsAsked } from "../../recall/load.js";
import { recallSpec } from "../../recall/tool.js";
import { argumentsOf } from "../../rules/arguments.js";
import { callsOf } from "../answers.js";

export interface RunTools {
  /** `firstCall` is the step that first calls it, and infinite if none does. */
  readonly declared: readonly { name: string; tokens: number; firstCall: number; isLazy: boolean }[];
  /** The tokens of the list of lazy tools, and of the recall tool if the run lacks it. */
  readonly added: number;
  readonly loadForfeitsCache: boolean;
}

const EVERY_TOOL = { "*": { lazy: true } };

/** The tools that the options name are taken to be lazy, or else all. A run that loads tools has had its saving. */
export function runToolsOf(request: Request, { scanner, scale, tools: given }: Settings): RunTools {
  const { provider, steps } = request;
  const firstCalls = new Map<string, number>();
  let loads = false;
  for (const [index, step] of steps.entries()) {
    for (const { tool, input } of callsOf(step).map(argumentsOf)) {
      if (!firstCalls.has(tool)) firstCalls.set(tool, index);
      loads ||= isRecallTool(tool) && toolsAsked(input).asked.length > 0;
    }
  }
  const all = loads ? [] : toolsOf(request);
  const hasRecall = all.some(({ name }) => isRecallTool(name));
  const tools = all.filter(({ name }) => !isRecallTool(name));
  const patterns = Object.values(given).some(({ lazy }) => lazy) ? given : EVERY_TOOL;
  const equipped = { ...request, body: { tools: [...tools.map(({ name, raw }) => ({ name, ...raw })), recallSpec()] } };
  const lazy = [...(lazyToolsOf(patterns, equipped, undefined, [])?.tools.values() ?? [])];
  const names = new Set(lazy.map(({ name }) => name));
  const framing = toolFraming(provider, 2) - toolFraming(provider, 1);
  const recall = hasRecall ? 0 : scanner.tokens(JSON.stringify(recallSpec())) * scale + framing;
  return {
    declared: tools.map(({ name, leaves }) => ({
      name,
      tokens: Math.round(scanner.tokens(leaves().join('":')) * scale + framing),
      firstCall: firstCalls.get(name) ?? Number.POSITIVE_INFINITY,
      isLazy: names.has(name),
    })),
    added: lazy.length > 0 ? scanner.tokens(catalogueOf(lazy)) * scale + recall : 0,
    loadForfeitsCache: lazy.length > 0 && loadingOf(request) === "tools",
  };
}
