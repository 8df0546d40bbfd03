// What a provider says that it charged, in each of the spellings that there are.
import { type Fields, isFields } from "../check.js";
import { countOf, type Tokens } from "./logs/run.js";

interface Spelling {
  /** The count of input, which also tells the spelling. */
  readonly input: string;
  /** It leaves out what was read from the cache or written to it. */
  readonly isNet?: true;
  /** Of `read` and `written`, the first that is there counts. `extra` and `output` are added up. */
  readonly read: readonly string[];
  readonly written?: readonly string[];
  readonly extra?: readonly string[];
  readonly output: readonly string[];
}

/** Several share the name for input, so a row that is not net applies only if it finds a count for the cache. */
const SPELLINGS: readonly Spelling[] = [
  {
    // OpenAI's Responses, Codex's logs, LangChain
    input: "input_tokens",
    read: ["input_tokens_details.cached_tokens", "cached_input_tokens", "input_token_details.cache_read"],
    written: [
      "input_tokens_details.cache_write_tokens",
      "cache_write_input_tokens",
      "input_token_details.cache_creation",
    ],
    output: ["output_tokens"],
  },
  {
    // Anthropic
    input: "input_tokens",
    isNet: true,
    read: ["cache_read_input_tokens"],
    written: ["cache_creation_input_tokens"],
    output: ["output_tokens"],
  },
  {
    // OpenAI's Chat Completions, and DeepSeek's
    input: "prompt_tokens",
    read: ["prompt_tokens_details.cached_tokens", "prompt_cache_hit_tokens"],
    written: ["prompt_tokens_details.cache_write_tokens"],
    output: ["completion_tokens"],
  },
  {
    // Gemini's generateContent
    input: "promptTokenCount",
    read: ["cachedContentTokenCount"],
    extra: ["toolUsePromptTokenCount"],
    output: ["candidatesTokenCount", "thoughtsTokenCount"],
  },
  {
    // Gemini's Interactions
    input: "total_input_tokens",
    read: ["total_cached_tokens"],
    extra: ["total_tool_use_tokens"],
    output: ["total_output_tokens", "total_thought_tokens"],
  },
  {
    // The AI SDK
    input: "inputTokens",
    read: ["inputTokenDetails.cacheReadTokens"],
    written: ["inputTokenDetails.cacheWriteTokens"],
    output: ["outputTokens"],
  },
  {
    // Bedrock's Converse
    input: "inputTokens",
    isNet: true,
    read: ["cacheReadInputTokens"],
    written: ["cacheWriteInputTokens"],
    output: ["outputTokens"],
  },
];

const valueAt = (usage: Fields, path: string): unknown =>
  path.split(".").reduce<unknown>((holder, key) => (isFields(holder) ? holder[key] : undefined), usage);

function ownTokens(usage: Fields): Tokens | undefined {
  const counts = (paths: readonly string[] = []): number[] => paths.map((path) => countOf(valueAt(usage, path)));
  const first = (paths?: readonly string[]): number => counts(paths).find(Boolean) ?? 0;
  const sum = (paths?: readonly string[]): number => counts(paths).reduce((a, b) => a + b, 0);
  const named = SPELLINGS.filter(({ input }) => Number.isFinite(usage[input]));
  const spelling = named.find(({ read, written }) => first(read) + first(written) > 0) ?? named[0];
  if (!spelling) return undefined;

  const [cacheRead, written] = [first(spelling.read), first(spelling.written)];
  const cacheWriteHour = Math.min(written, first(["cache_creation.ephemeral_1h_input_tokens"]));
  const input = countOf(first([spelling.input]) - (spelling.isNet ? 0 : cacheRead + written)) + sum(spelling.extra);
  return { input, cacheRead, cacheWrite: written - cacheWriteHour, cacheWriteHour, output: sum(spelling.output) };
}

export const addTokens = (a: Tokens, b: Tokens): Tokens => ({
  input: a.input + b.input,
  cacheRead: a.cacheRead + b.cacheRead,
  cacheWrite: a.cacheWrite + b.cacheWrite,
  cacheWriteHour: a.cacheWriteHour + b.cacheWriteHour,
  output: a.output + b.output,
});

export const NO_TOKENS: Tokens = { input: 0, cacheRead: 0, cacheWrite: 0, cacheWriteHour: 0, output: 0 };

/** `undefined` where it has no count of input. Anthropic charges for its own compactions beside the main counts. */
export function tokensOf(usage: Fields): Tokens | undefined {
  const own = ownTokens(usage);
  const passes = Array.isArray(usage.iterations) ? usage.iterations.filter(isFields) : [];
  const compactions = passes.flatMap((pass) => (pass.type === "compaction" && ownTokens(pass)) || []);
  return own && compactions.reduce(addTokens, own);
}
