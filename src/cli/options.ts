// The options of `compact`, as flags.
import { isFields } from "../check.js";
import { formatNames } from "../formats/index.js";
import { parseJson } from "../json.js";
import { checkOptions, type Options, PRESETS } from "../options.js";
import { BACKEND_FLAG, FAILURES_FLAG, type Flag, type Given, toNumber, usageError } from "./command.js";

interface OptionFlag extends Flag {
  readonly read: (text: string, flag: string) => unknown;
}

const asText = (text: string): string => text;
const asJson = (text: string, flag: string): unknown => parseJson(text, `--${flag}`).value;
const asNumbers = (text: string, flag: string): number[] => text.split(",").map((part) => toNumber(part, flag));

function asCache(text: string, flag: string): unknown {
  if (text === "false" || text === "off") return false;
  const [read, write, lifetime, ...more] = asNumbers(text, flag);
  if (more.length > 0) throw usageError(`--${flag}`, `expected READ,WRITE[,MS] or false, got ${JSON.stringify(text)}`);
  return { read, write, lifetime };
}

export const OPTION_FLAGS = {
  preset: { value: "NAME", read: asText, help: `${PRESETS.join(", ")} (default: balanced)` },
  window: { value: "N", read: toNumber, help: "the model's context size; without it nothing is dropped" },
  reserve: { value: "N", read: toNumber, help: "room kept for the reply (default: the request's output limit)" },
  format: { value: "NAME", read: asText, help: `${formatNames().join(", ")} (default: detected)` },
  model: { value: "NAME", read: asText, help: "the model, for a bare array of messages" },
  overhead: { value: "N", read: toNumber, help: "tokens of system text and tools sent beside a bare array" },
  "cap-tokens": { value: "N", read: toNumber, help: "the size to which a log or a search is cut" },
  "max-file-tokens": { value: "N", read: toNumber, help: "the size up to which a file or JSON stays whole" },
  "keep-steps": { value: "N", read: toNumber, help: "the newest steps, which a fold leaves alone" },
  "no-pack": { read: () => false, help: "leave padding, repeated paths and indentation as the tools print them" },
  "cut-pasted": { read: () => true, help: "cut a document that the user pasted, if nothing else makes the view fit" },
  tools: { value: "JSON", read: asJson, help: 'settings by tool, as {"bash":{"capTokens":800}}' },
  lazy: {
    value: "PATTERN",
    repeats: true,
    read: asText,
    help: "tools that the model loads when it needs them, as 'notion_*'",
  },
  pin: { value: "I,J", read: asNumbers, help: "indexes of messages that stay as they are" },
  failures: { ...FAILURES_FLAG, read: asText },
  fold: { value: "WHEN", read: asText, help: "auto, pressure or never" },
  "fold-at": { value: "I,J", read: asNumbers, help: "step counts at which to fold" },
  times: { value: "MS,MS", read: asNumbers, help: "when each request of this history was made, this one last" },
  cache: { value: "READ,WRITE[,MS]", read: asCache, help: "the cache's price multipliers and lifetime, or false" },
  "mark-cache": { read: () => true, help: "add cache markers to a request for Claude that has none" },
  thinking: { value: "HOW", read: asText, help: "auto, keep or strip" },
  "token-scale": { value: "X", read: toNumber, help: "the model's tokens for each estimated one" },
  backend: { ...BACKEND_FLAG, read: asText },
  options: { value: "JSON", read: asJson, help: "any options as one object; flags override it" },
} as const satisfies Record<string, OptionFlag>;

export function readOptions(given: Given): Options {
  const flagged = Object.entries<OptionFlag>(OPTION_FLAGS).flatMap(([flag, { read }]) => {
    const value = given[flag];
    const option = flag.replace(/^no-/, "").replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    return value === undefined ? [] : [[option, Array.isArray(value) ? value : read(String(value), flag)]];
  });
  const { options: base = {}, lazy, markCache, ...flags } = Object.fromEntries(flagged);
  if (!isFields(base)) throw usageError("--options", "expected a JSON object");
  const options: unknown = { ...base, ...flags };
  checkOptions(options);
  if (markCache && options.cache === false) throw usageError("--mark-cache", "the options say that there is no cache");
  if (markCache) options.cache = { ...options.cache, mark: true };
  // No tool has a comma in its name.
  for (const pattern of lazy ? [lazy].flat().join().split(",") : []) {
    const name = pattern.trim();
    if (!name) throw usageError("--lazy", "expected a tool's name, or a pattern such as 'notion_*'");
    options.tools = { ...options.tools, [name]: { ...options.tools?.[name], lazy: true } };
  }
  return options;
}
