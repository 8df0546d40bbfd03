// What a view saves on each tool's results, and what recalls take back.
import { recallsIn, refsOf } from "../audit/net/recalls.js";
import { sumOf } from "../audit/totals.js";
import type { Step } from "../formats/message.js";
import { RECALL_TOOL_NAME } from "../recall/tool.js";
import type { Change, Reason, Report } from "../report.js";
import { type RequestFacts, shortName } from "./record.js";

/** These stand where a tool's name would: for a recall that loads tools, and for one of what is no tool's result. */
export const LAZY_TOOLS = "(lazy tools)";
export const NO_TOOL = "(other)";

/** A change for one of these reasons hides nothing. */
const LOSSLESS: readonly Reason[] = ["packed", "repeat", "only changes", "refers to a hidden read", "tool loaded"];
export const hidesText = ({ reason }: Pick<Change, "reason">): boolean => !LOSSLESS.includes(reason);

/** A line stays short however many tools there are. */
const MOST_TOOLS = 40;

/** `recalled` is the tokens of the history's recalls and their answers, before any cut. `isLazy` says that some tools are. */
export function cutsOf(steps: readonly Step[], report: Report, recalled: number, isLazy: boolean): RequestFacts {
  const { changes } = report;
  const cuts = new Map<string, { results: number; tokens: number }>();
  function entryOf(tool: string): [name: string, { results: number; tokens: number }] {
    const own = cuts.has(tool) ? tool : shortName(tool) || NO_TOOL;
    const name = cuts.has(own) || cuts.size < MOST_TOOLS ? own : NO_TOOL;
    if (!cuts.has(name)) cuts.set(name, { results: 0, tokens: 0 });
    return [name, cuts.get(name)!];
  }

  let carried = recalled;
  for (const { tool, reason, tokensBefore, tokensAfter } of changes) {
    if (tool.endsWith(RECALL_TOOL_NAME)) carried -= tokensBefore - tokensAfter;
    else {
      const [, entry] = entryOf(tool);
      entry.results += Number(hidesText({ reason }));
      entry.tokens += tokensBefore - tokensAfter;
    }
  }

  if (isLazy) {
    const onResults = sumOf(changes, ({ tokensBefore, tokensAfter }) => tokensBefore - tokensAfter);
    entryOf(LAZY_TOOLS)[1].tokens += report.tokensBefore - report.tokensAfter - onResults;
  }

  let byRef: Map<string, Change> | undefined;
  const toolOf = (ref: string): string => {
    byRef ??= new Map(changes.map((change) => [change.ref, change]));
    return byRef.get(ref)?.tool ?? NO_TOOL;
  };
  const askedIn = (step: Step): string[] =>
    recallsIn(step).flatMap((call) => {
      const tools = refsOf(call).map(toolOf);
      return tools.length > 0 ? tools : call.leaves.some((leaf) => /^tools$|"tools"/.test(leaf)) ? LAZY_TOOLS : NO_TOOL;
    });
  // The answers' own sizes are not reported, so each recall gets an equal share.
  const asked = recalled === 0 ? [] : steps.flatMap(askedIn);
  for (const tool of asked) entryOf(tool)[1].tokens -= Math.round(carried / asked.length);
  const recalls = new Map<string, number>();
  for (const [name] of askedIn(steps.at(-1)!).map(entryOf)) recalls.set(name, (recalls.get(name) ?? 0) + 1);
  return { "pinfold.recalls": Object.fromEntries(recalls), "pinfold.cuts": Object.fromEntries(cuts) };
}
