// Which of a request's tools are lazy. `arrival/loads.ts` loads them, and `write.ts` leaves the others out of the view.
import { type Declared, demandedBy, type Loading, loadingOf, toolsOf } from "../formats/declared.js";
import type { Request } from "../formats/read.js";
import type { Options } from "../options.js";
import { catalogueOf } from "../recall/catalogue.js";
import { RECALL_TOOL_NAME } from "../recall/tool.js";
import { entryFor } from "../text/pattern.js";

export interface Lazy {
  readonly tools: ReadonlyMap<string, Declared>;
  readonly loading: Loading;
  /** The names of the tools that are not lazy. */
  readonly others: readonly string[];
  /** Those that the request's choice of tool names, and the step at which it was first sent. */
  readonly demanded: readonly string[];
  readonly demandedAt: number;
  /** All of this that the request's tools and the options do not already tell, to compare with another request's. */
  readonly key: string;
}

/** A load takes a request of its own. Tools that would save fewer characters than this, about 1,000 tokens, stay. */
const LEAST_SAVED = 4000;

const NO_RECALL = `no tool is lazy, since the request does not declare ${RECALL_TOOL_NAME}, which loads them`;

export const isRecallTool = (name: string): boolean => name.endsWith(RECALL_TOOL_NAME);

/** A tool that bears a cache marker stays, so that the marker does. */
export function lazyToolsOf(
  given: NonNullable<Options["tools"]>,
  request: Request,
  pausedStep: number | undefined,
  warnings: string[],
): Lazy | undefined {
  const said = Object.entries(given).filter(([, { lazy }]) => lazy !== undefined);
  if (!said.some(([, { lazy }]) => lazy) || request.envelope.serverHistory) return undefined;
  const entries = Object.fromEntries(said);
  const declared = toolsOf(request);
  const tools = declared.filter(
    ({ name, isMarked }) => entryFor(entries, name)?.lazy && !isMarked && !isRecallTool(name),
  );
  if (tools.length === 0) return undefined;
  if (!declared.some(({ name }) => isRecallTool(name))) return void warnings.push(NO_RECALL);
  let saved = -catalogueOf(tools).length;
  for (const { leaves } of tools) if (saved < LEAST_SAVED) saved += leaves().join('":').length;
  if (saved < LEAST_SAVED) return undefined;
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  const demanded = demandedBy(request.body).filter((name) => byName.has(name));
  const demandedAt = (pausedStep ?? request.steps.length) - 1;
  const loading = loadingOf(request);
  const others = declared.flatMap(({ name }) => (byName.has(name) ? [] : name));
  return {
    tools: byName,
    loading,
    others,
    demanded,
    demandedAt,
    key: `${loading} ${others} ${demanded.map((name) => `${name} ${demandedAt}`)}`,
  };
}
