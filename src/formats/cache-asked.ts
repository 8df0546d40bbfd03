// What a request asks of the prompt cache. The frameworks pass on each provider's spelling, so one reader knows them all.
import { type Fields, isFields } from "../check.js";
import type { CacheAsked, Step } from "./message.js";

export type { CacheAsked };

/** A tool's result may hold a marked block, and that is as deep as markers go. */
const MAX_DEPTH = 3;

function ownMarker({ cache_control, cacheControl, cachePoint }: Fields): CacheAsked | undefined {
  const marker = cache_control ?? cacheControl ?? cachePoint;
  return isFields(marker) ? (marker.ttl === "1h" ? "1h" : "5m") : undefined;
}

function firstAnswer(
  holders: readonly unknown[],
  ask: (holder: Fields) => CacheAsked | undefined,
): CacheAsked | undefined {
  for (const holder of holders) {
    const asked = isFields(holder) ? ask(holder) : undefined;
    if (asked) return asked;
  }
  return undefined;
}

const optionsOf = ({ providerOptions }: Fields): unknown[] =>
  isFields(providerOptions) ? Object.values(providerOptions) : [];

/** The last marker in a message, a block or a list of them. */
export function lastMarker(list: unknown, depth = 0): CacheAsked | undefined {
  if (typeof list !== "object" || list === null || depth === MAX_DEPTH) return undefined;
  const items: readonly unknown[] = Array.isArray(list) ? list : [list];
  for (let at = items.length - 1; at >= 0; at--) {
    const item = items[at];
    if (!isFields(item)) continue;
    const saved = item.kwargs ?? item.data;
    const asked =
      ownMarker(item) ??
      (item.providerOptions ? firstAnswer(optionsOf(item), ownMarker) : undefined) ??
      lastMarker(item.content ?? (isFields(saved) ? saved.content : undefined), depth + 1);
    if (asked) return asked;
  }
  return undefined;
}

function markerOfSteps(steps: readonly Step[]): CacheAsked | undefined {
  for (let index = steps.length - 1; index >= 0; index--) {
    const { messages } = steps[index]!;
    for (let at = messages.length - 1; at >= 0; at--) if (messages[at]!.cacheMarker) return messages[at]!.cacheMarker;
  }
  return undefined;
}

function ownRetention(settings: Fields): CacheAsked | undefined {
  const retention = settings.prompt_cache_retention ?? settings.promptCacheRetention;
  const options = settings.prompt_cache_options ?? settings.promptCacheOptions;
  const ttl = isFields(options) && options.ttl;
  if (ttl === "12h") return ttl;
  if (retention === "24h") return retention;
  if (ttl === "30m") return ttl;
  return retention === "in_memory" || retention === "in-memory" ? "5m" : undefined;
}

/**
 * Of Claude's markers the last decides: it is the one that covers the history, and none before it may be shorter.
 * `needsMarker` says that the request goes to a model that caches nothing unasked.
 */
export function readCacheAsked(
  body: Fields,
  steps: readonly Step[],
  { isClaude, needsMarker }: { readonly isClaude: boolean; readonly needsMarker: boolean },
): CacheAsked | undefined {
  const { model, tools, toolConfig } = body;
  const bound = isFields(model) ? [model, model.config, model.defaultOptions, model.invocationKwargs] : [];
  const settings = [body, body.modelSettings, ...optionsOf(body), ...bound];
  const retention = firstAnswer(settings, ownRetention);
  if (retention || !isClaude) return retention;
  return (
    firstAnswer(settings, (own) => ownMarker(own) ?? (own.caching === "auto" ? "5m" : undefined)) ??
    markerOfSteps(steps) ??
    lastMarker(body.instructions ?? body.system ?? body.systemMessage) ??
    lastMarker(isFields(toolConfig) ? toolConfig.tools : isFields(tools) ? Object.values(tools) : tools) ??
    (needsMarker ? "none" : undefined)
  );
}
