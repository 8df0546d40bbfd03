// The functions that a request declares, wherever its format keeps them, and each provider's way to load one late.
import { type Fields, isFields } from "../check.js";
import { lastMarker } from "./cache-asked.js";
import { claudeVersion, providerNamed } from "./models.js";
import type { Request } from "./read.js";
import { addTool, isDeferred } from "./tools.js";

export interface Declared {
  readonly name: string;
  readonly description: string;
  /** Its entry in the request. */
  readonly raw: Fields;
  leaves(): readonly string[];
  /** It ends a cached prefix, by a marker of the caller's. */
  readonly isMarked: boolean;
}

/**
 * `reference`: the tool stays declared, as deferred, and a result refers to it. `item`: its definition follows a result.
 * `tools`: it joins the request's tools, which forfeits the cache.
 */
export type Loading = "reference" | "item" | "tools";

/** The fields that hold tools, in a body or in each other. */
const HOLDERS = ["tools", "functions", "toolConfig", "config", "functionDeclarations", "function_declarations"];
/** The fields under which some formats wrap a definition. */
const WRAPPERS = ["function", "custom", "toolSpec"];

const wrapperOf = (tool: Fields): string | undefined => WRAPPERS.find((key) => isFields(tool[key]));
const unwrapped = (tool: Fields): Fields => (wrapperOf(tool) ? (tool[wrapperOf(tool)!] as Fields) : tool);

/**
 * A copy of `holder` in which each function is what `change` gives for it, and is gone where that is nothing. What is
 * deferred already, a namespace, and the provider's own tools stay as they are.
 */
export function withTools(holder: Fields, change: (tool: Declared) => Fields | undefined): Fields {
  const copy: Record<string, unknown> = { ...holder };
  for (const key of HOLDERS) {
    const list = holder[key];
    if (typeof list !== "object" || !list) continue;
    if (/config/i.test(key)) {
      copy[key] = withTools(list as Fields, change);
      continue;
    }
    const entries = Object.entries(list).flatMap(([at, raw]: [string, unknown]) => {
      if (!isFields(raw)) return [[at, raw]];
      if (raw.functionDeclarations ?? raw.function_declarations) {
        const group = withTools(raw, change);
        // Gemini refuses a tool that declares nothing.
        return Object.values(group).flat().length > 0 ? [[at, group]] : [];
      }
      const { name = Array.isArray(list) ? undefined : at, description } = unwrapped(raw);
      if (typeof name !== "string" || isDeferred(raw) || !/^(?:function|custom|dynamic|)$/.test(`${raw.type ?? ""}`))
        return [[at, raw]];
      const changed = change({
        name,
        description: typeof description === "string" ? description : "",
        raw,
        leaves: () => addTool(raw, at, []),
        isMarked: Boolean(lastMarker([raw, raw.extras]) ?? (list as Fields[])[Number(at) + 1]?.cachePoint),
      });
      return changed ? [[at, changed]] : [];
    });
    copy[key] = Array.isArray(list) ? entries.map(([, tool]) => tool) : Object.fromEntries(entries);
  }
  return copy;
}

export function toolsOf({ body }: Request): Declared[] {
  const tools: Declared[] = [];
  withTools(body ?? {}, (tool) => void tools.push(tool));
  return tools;
}

export function redescribed(tool: Fields, description: string): Fields {
  const key = wrapperOf(tool);
  return key ? { ...tool, [key]: { ...unwrapped(tool), description } } : { ...tool, description };
}

/** The names that a request's choice of tool holds, at whatever depth its format puts them. */
export function demandedBy(value: unknown, isChoice = false): string[] {
  if (typeof value !== "object" || !value) return isChoice ? [`${value}`] : [];
  return Object.entries(value).flatMap(([key, inner]) => {
    const chooses = isChoice || /^(?:tool_?choice|function_?call(?:ing_?config)?)$/i.test(key);
    return (chooses && key !== "type") || /config$|^modelSettings$/i.test(key) ? demandedBy(inner, chooses) : [];
  });
}

export function loadingOf({ format: { name }, model = "", body }: Request): Loading {
  // The AI SDK's other providers of Claude drop references.
  const refers = name === "anthropic" || (name === "ai-sdk" && /^anthropic\./.test(`${Object(body!.model).provider}`));
  if (refers && providerNamed(model) === "claude" && (claudeVersion(model) ?? 45) >= 45) return "reference";
  // A request of the Agents SDK, which has `handoffs`, may yet be sent to Chat Completions.
  const hasItems = name === "openai-responses" && !body!.handoffs;
  return hasItems && /^gpt-(?:5\.(?:[4-9]|\d\d)|[6-9])/.test(model) ? "item" : "tools";
}

/** A tool or a message of the AI SDK's, with more options for one provider. */
export function withProviderOptions(fields: Fields, provider: string, more: Fields): Fields {
  const options = fields.providerOptions as Record<string, Fields> | undefined;
  return { ...fields, providerOptions: { ...options, [provider]: { ...options?.[provider], ...more } } };
}

export function deferred({ format }: Request, tool: Fields): Fields {
  return format.name === "anthropic"
    ? { ...tool, defer_loading: true }
    : withProviderOptions(tool, "anthropic", { deferLoading: true });
}

export const toolsItem = (tools: readonly Fields[]): Fields => ({ type: "additional_tools", role: "developer", tools });

/** Responses' items, with the definitions that each call loaded after the last output of its turn. */
export function withDefinitions(items: readonly Fields[], byCall: ReadonlyMap<unknown, readonly Fields[]>): Fields[] {
  const isOutput = (item?: Fields): boolean => `${item?.type}`.endsWith("_output");
  const tools: Fields[] = [];
  return items.flatMap((item, at) => {
    if (isOutput(item)) tools.push(...(byCall.get(item.call_id) ?? []));
    if (tools.length === 0 || isOutput(items[at + 1])) return [item];
    return [item, toolsItem(tools.splice(0))];
  });
}
