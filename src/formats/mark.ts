// Cache markers for a request to Claude that has none. Three of its four are used: after the system text, which other
// conversations share; after the opening, which outlasts every fold; and at the end, for the next request to read.
import type { Fields } from "../check.js";
import { withProviderOptions } from "./declared.js";
import { claudeVersion, providerNamed } from "./models.js";
import type { Request } from "./read.js";

const FIVE_MINUTES = 300_000;

/** The lifetime of the markers that a request gets. Bedrock refuses them for a model that has no cache, as most before 3.7. */
export function marksFor(
  { format, model, cacheAsked = "none", envelope }: Request,
  { mark, lifetime = 0 }: { readonly mark?: boolean | undefined; readonly lifetime?: number | undefined },
): "5m" | "1h" | undefined {
  if (!mark || cacheAsked !== "none" || envelope.serverHistory) return undefined;
  const isClaude = model === undefined ? format.name === "anthropic" : providerNamed(model) === "claude";
  const hasCache = format.name !== "bedrock" || (claudeVersion(model) ?? 37) >= 37;
  const isDirect = /^(?:anthropic|bedrock|ai-sdk|langchain)$/.test(format.name);
  return isClaude && hasCache && isDirect ? (lifetime > FIVE_MINUTES ? "1h" : "5m") : undefined;
}

/** `view` is a body or a bare array. */
export function withMarkers(view: unknown, request: Request, ttl: "5m" | "1h"): unknown {
  const { format, key, model, raw, steps } = request;
  const { name } = format;
  const body: Record<string, unknown> = Array.isArray(view) ? { [key]: view } : { ...(view as Fields) };
  const cache_control = { type: "ephemeral", ...(ttl === "1h" && { ttl }) };
  const cachePoint = { ...cache_control, type: "default" };
  // LangChain's models place the marker themselves.
  if (name === "langchain")
    return request.body ? { ...body, modelSettings: { ...(body.modelSettings as Fields), cache_control } } : view;

  function marked(content: unknown): unknown {
    if (!(content as string | undefined)?.length) return content;
    if (name === "bedrock") return Array.isArray(content) ? [...content, { cachePoint }] : content;
    const blocks: Fields[] = Array.isArray(content) ? content : [{ type: "text", text: content }];
    return blocks.with(-1, { ...blocks.at(-1), cache_control });
  }

  const isForBedrock = /anthropic\.claude/.test(model!) && !/anthropic/.test(`${Object(body.model).provider}`);
  const messages = [...((Array.isArray(body[key]) ? body[key] : raw) as Fields[])];
  // The model does not read a result that goes to its program, and Claude refuses a marker there.
  const unread = new Set(
    steps.flatMap((step) =>
      step.messages.flatMap(({ results }, at) => (results[0]?.forProgram ? [raw[step.start + at]] : [])),
    ),
  );
  const takesMarker = (message: Fields): boolean => /^(?:user|tool)$/.test(`${message.role}`) && !unread.has(message);
  const opening = raw.slice(0, steps[0]!.messages.length);
  const places = [opening.findLastIndex(takesMarker)];
  // Anthropic's own API takes a marker for the whole request, which leaves the newest message as it is. Its resellers may not.
  if (name === "anthropic" && /^claude[^@]*$/.test(`${body.model}`)) body.cache_control = cache_control;
  else places.push(messages.findLastIndex(takesMarker));
  if (name === "ai-sdk") places.push(opening.findIndex(({ role }) => role !== "system") - 1);
  else if (body.system) body.system = marked(body.system);

  for (const at of new Set(places)) {
    const message = messages[at];
    if (!message) continue;
    if (name !== "ai-sdk") messages[at] = { ...message, content: marked(message.content) };
    else if (isForBedrock) messages[at] = withProviderOptions(message, "bedrock", { cachePoint });
    else messages[at] = withProviderOptions(message, "anthropic", { cacheControl: cache_control });
  }
  return request.body ? { ...body, [key]: messages } : messages;
}
