// Where the view's tokens are.
import { toolsOf } from "../formats/declared.js";
import type { Request } from "../formats/read.js";
import { brief } from "../text/clip.js";
import { type Plan, tokensOfTool } from "./plan.js";

export interface Parts {
  /** System text wherever it stands, the schema of the reply, and the option `overhead`. */
  readonly system: number;
  /** The definitions that the model is shown, with what the provider puts around them. */
  readonly tools: number;
  /** The user's and the assistant's words, calls and thinking. */
  readonly messages: number;
  readonly results: number;
}

const NAMED_TOOLS = 3;

/** A caller's counter counts whole messages, so the results' share of those is an estimate. */
export function partsOf({ view: { total, unit }, systemTokens }: Plan, tokens: number): Parts {
  const tools = Math.round((total.preambleTokens - systemTokens) * unit);
  const system = Math.min(tokens - tools, Math.round((systemTokens + total.systemTokens) * unit));
  const results = Math.min(tokens - tools - system, Math.round(total.resultTokens * unit));
  return { system, tools, messages: tokens - tools - system - results, results };
}

/** A plan's warning stands until a tool is loaded, and naming the largest tools means counting each. */
const crowded = new WeakMap<Plan, readonly [tools: number, warning: string]>();

/** Warns where what is sent every time takes more than a third of the budget. */
export function crowdingOf(request: Request, plan: Plan, { system, tools }: Parts): string[] {
  const { budget = Number.POSITIVE_INFINITY, lazy } = plan.settings;
  if (3 * (system + tools) <= budget) return [];
  if (crowded.get(plan)?.[0] !== tools) {
    const largest = toolsOf(request)
      .filter(({ name }) => !lazy?.tools.has(name) || plan.loaded.has(name))
      .map((tool) => [brief(tool.name, 80), Math.round(tokensOfTool(plan, tool) * plan.view.unit)] as const)
      .sort((a, b) => b[1] - a[1])
      .slice(0, NAMED_TOOLS)
      .map(([name, tokens]) => `${name} (${tokens})`)
      .join(", ");
    const advice = lazy ? "" : '; with tools: { "*": { lazy: true } } the model loads only those that it needs';
    const named = largest && `; the largest tools are ${largest}${advice}`;
    crowded.set(plan, [tools, `the system text and the tools take more than a third of the budget${named}`]);
  }
  return [crowded.get(plan)![1]];
}
