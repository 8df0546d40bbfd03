// What pinfold knows about providers and models, from their names. docs/providers.md repeats the scales and limits.
import { remembered } from "../remembered.js";

/** Whose way of counting applies. Models of other makers are counted as OpenAI's are, with their own scale. */
export type Provider = "claude" | "openai" | "gemini";

/** What a provider accepts in one request, beside tokens. */
export interface MediaLimit {
  readonly bytes: number;
  readonly count: number;
  /** The count that applies once any of the pictures is large. */
  readonly countWithLarge: number;
}

interface Habits {
  /** Tokens for each one of o200k_base. */
  readonly scale: number;
  /** Tokens added once where tools are declared, and for each tool. */
  readonly toolsPreamble: number;
  readonly perTool: number;
  readonly mediaLimit: MediaLimit;
}

const HABITS: Readonly<Record<Provider, Habits>> = {
  claude: {
    scale: 1.25,
    toolsPreamble: 549,
    perTool: 53,
    mediaLimit: { bytes: 32_000_000, count: 100, countWithLarge: 20 },
  },
  openai: {
    scale: 1,
    toolsPreamble: 24,
    perTool: 6,
    mediaLimit: { bytes: 50_000_000, count: 500, countWithLarge: 500 },
  },
  gemini: {
    scale: 1.2,
    toolsPreamble: 24,
    perTool: 6,
    mediaLimit: { bytes: 20_000_000, count: 3000, countWithLarge: 3000 },
  },
};

/** The scale of Claude's tokenizer from Opus 4.7 on. */
const LATER_CLAUDE_SCALE = 1.6;
const LONG_CLAUDE_PICTURES = 600;
const OTHER_SCALES: readonly (readonly [RegExp, number])[] = [
  [/qwen|qwq/i, 1.1],
  [/deepseek/i, 1.1],
  [/llama/i, 1],
];

/** Each request asks this several times. */
const makerOf = /* @__PURE__ */ remembered((model): Provider | false => {
  if (/claude|anthropic|\b(?:opus|sonnet|haiku|fable)\b/i.test(model)) return "claude";
  if (/gemini|gemma/i.test(model)) return "gemini";
  return (/gpt|codex|\bo\d\b/i.test(model) || OTHER_SCALES.some(([name]) => name.test(model))) && "openai";
});

export function providerNamed(model = ""): Provider | undefined {
  return makerOf(model) || undefined;
}

/** The model's name decides; `usual` is whose models a format mostly carries. */
export function providerOf(model: string | undefined, usual: Provider = "openai"): Provider {
  return providerNamed(model) ?? usual;
}

/** Ten times a Claude model's version: 45 for `claude-sonnet-4-5`, 37 for `claude-3-7-sonnet`. */
export function claudeVersion(model = ""): number | undefined {
  const found = /(?:claude|opus|sonnet|haiku|fable)-v?(\d\d?)(?!\d)(?:[-.](\d)(?!\d))?/i.exec(model);
  return found ? Number(found[1]) * 10 + Number(found[2] ?? 0) : undefined;
}

/** Opus 4.7 brought a tokenizer that counts more, and larger pictures. A Claude of no known version is taken as new. */
export function isLaterClaude(model: string | undefined): boolean {
  return providerNamed(model) === "claude" && (claudeVersion(model) ?? 47) >= 47;
}

/** Whether a model refuses signed thinking once the history before it has changed. */
export function bindsThinking(model: string | undefined): boolean {
  const version = claudeVersion(model);
  return version === undefined || version >= (/fable/i.test(model!) ? 51 : 55);
}

/** How many tokens the model counts for each one of o200k_base. */
export function tokenScaleOf(model: string | undefined, usual: Provider | undefined): number {
  if (isLaterClaude(model)) return LATER_CLAUDE_SCALE;
  return OTHER_SCALES.find(([name]) => name.test(model ?? ""))?.[1] ?? HABITS[providerOf(model, usual)].scale;
}

/** The tokens that a provider puts around the schemas of `count` tools. */
export function toolFraming(provider: Provider, count: number): number {
  return count === 0 ? 0 : HABITS[provider].toolsPreamble + count * HABITS[provider].perTool;
}

/** Opus and Sonnet have a window of a million tokens from 4.6 on, and so does Fable. Such a model takes more pictures. */
export function mediaLimitOf(provider: Provider, model?: string): MediaLimit {
  const { mediaLimit } = HABITS[provider];
  const isLong = provider === "claude" && !/haiku/i.test(model ?? "") && (claudeVersion(model) ?? 0) >= 46;
  return isLong ? { ...mediaLimit, count: LONG_CLAUDE_PICTURES } : mediaLimit;
}

/** Other makers' reasoning has the same shapes as Claude's in some formats, and must never be touched. */
export function mayBeClaude(model: string | undefined): boolean {
  return providerOf(model, "claude") === "claude" && !/\b(?:nova|kimi|glm|minimax|mistral|grok)\b/i.test(model ?? "");
}
