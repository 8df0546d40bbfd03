// The tools that a request declares. One that is deferred is not in the prompt until a message loads it.
import { type Fields, isFields } from "../check.js";
import type { Envelope } from "./format.js";
import { unmarkedLeaves } from "./leaves.js";
import type { Message, Step } from "./message.js";

interface StandardSchema {
  readonly jsonSchema?: { input(options: { target: string }): unknown };
}

const converted = new WeakMap<object, unknown>();

/** Frameworks hold live schemas, such as Zod's. One that cannot say what it is as JSON goes uncounted. */
export function asJson(schema: unknown): unknown {
  if (!isFields(schema)) return undefined;
  if (!("~standard" in schema)) return schema.jsonSchema ?? schema;
  if (!converted.has(schema)) {
    try {
      converted.set(schema, (schema["~standard"] as StandardSchema).jsonSchema?.input({ target: "draft-07" }));
    } catch {
      converted.set(schema, undefined);
    }
  }
  return converted.get(schema);
}

export function isDeferred(tool: unknown): boolean {
  if (!isFields(tool)) return false;
  const defers = (own: unknown): boolean => isFields(own) && (own.defer_loading ?? own.deferLoading) === true;
  const { extras, providerOptions } = tool;
  return defers(tool) || defers(extras) || (isFields(providerOptions) && Object.values(providerOptions).some(defers));
}

/** A list of tools less the deferred ones, within a namespace too. */
export function loadedAtOnce(tools: readonly unknown[]): unknown[] {
  const loaded = (list: readonly unknown[]): unknown[] => list.filter((tool) => !isDeferred(tool));
  return loaded(tools).map((tool) =>
    isFields(tool) && Array.isArray(tool.tools) ? { ...tool, tools: loaded(tool.tools) } : tool,
  );
}

export function addTool(tool: unknown, key: string, leaves: string[]): string[] {
  if (!isFields(tool)) return unmarkedLeaves(tool, "tools", leaves);
  const schema = tool.inputSchema ?? tool.schema;
  const sent = schema
    ? { name: tool.name ?? key, description: tool.description, parameters: asJson(schema) }
    : loadedAtOnce([tool]);
  return unmarkedLeaves(sent, "tools", leaves);
}

/** `tools` is a list, or a record by name. `beside` is the rest of what is sent before the messages. */
export function readPreamble(
  tools: unknown,
  beside: unknown,
): Pick<Envelope, "preamble" | "toolsFrom" | "toolCount" | "deferred"> {
  const preamble = unmarkedLeaves(beside, "system");
  const toolsFrom = preamble.length;
  let toolCount = 0;
  let deferred: Map<string, () => string[]> | undefined;
  for (const [key, tool] of Object.entries(typeof tools === "object" ? ((tools as Fields) ?? {}) : {})) {
    if (isFields(tool) && isDeferred(tool)) {
      const name = tool.name ?? (isFields(tool.function) ? tool.function.name : key);
      const loaded = {
        ...tool,
        defer_loading: undefined,
        deferLoading: undefined,
        extras: undefined,
        providerOptions: undefined,
      };
      deferred ??= new Map();
      deferred.set(String(name), () => addTool(loaded, key, []));
    } else {
      addTool(tool, key, preamble);
      toolCount++;
    }
  }
  return { preamble, toolsFrom, toolCount, deferred };
}

/** A deferred tool is charged to the message that loads it, so that what came before keeps its price. */
export function withLoadedTools(steps: readonly Step[], { deferred }: Envelope): readonly Step[] {
  if (!deferred) return steps;
  const charged = (message: Message): Message =>
    message.loads
      ? { ...message, other: message.other.concat(message.loads.flatMap((name) => deferred.get(name)?.() ?? [])) }
      : message;
  return steps.map((step) =>
    step.messages.some(({ loads }) => loads) ? { ...step, messages: step.messages.map(charged) } : step,
  );
}
