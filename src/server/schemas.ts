// What the API takes and gives. Requests are checked against these, and /openapi.json is generated from them.

import { z } from "@hono/zod-openapi";
import { MAX_ID_LENGTH } from "../conversation/conversation.js";
import { formatNames } from "../formats/index.js";
import type { Change, Report as LibraryReport, Options } from "../index.js";
import { kindNames } from "../kinds/index.js";
import { PRESETS } from "../options.js";
import { REASONS } from "../report.js";

/** Ten years: far enough to mean never, and near enough to catch milliseconds given for seconds. */
const MAX_EXPIRY_SECONDS = 315_360_000;

const count = z.int().min(0);
const queryCount = z
  .string()
  .regex(/^\d{1,15}$/, "expected a whole number")
  .transform(Number)
  .openapi({ type: "integer", pattern: undefined });
const format = z.enum(formatNames());
const preset = z.enum(PRESETS);
const backend = z.enum(["wasm", "js"]);
// Not `z.record`, here or below: it refuses the symbols under which parsed JSON keeps its spellings.
const message = z.looseObject({}).openapi("Message", { description: "In any format that pinfold reads." });
const summary = z
  .strictObject({
    refs: z.array(z.string()).min(1, "expected at least one ref"),
    text: z.string(),
    at: count.describe("The step count (`report.steps`) of the first view that it is passed with."),
  })
  .openapi("Summary");
const request = z
  .union([z.looseObject({}), z.array(z.unknown())], "expected a request body or an array of messages")
  .openapi("Request", { description: "A provider's request body, or a bare array of messages." });

/** The library checks options itself, in its own words. The type below keeps this list of them whole. */
const options = z
  .looseObject({
    preset: preset.describe(
      "`safe` hides nothing until the window forces it; `lean` hides more, which pays on most runs.",
    ),
    pack: z.boolean().describe("False leaves padding, repeated paths and indentation as the tools print them."),
    cutPasted: z.boolean().describe("Lets a pasted document be cut, where nothing else makes the view fit."),
    times: z.array(z.number()).describe("When each request of this history was made, in milliseconds, this one last."),
    window: count.describe("The model's context size. Without it nothing is dropped."),
    reserve: count.describe("The room kept for the reply. Default: the request's output limit."),
    format,
    model: z.string(),
    overhead: count.describe("Tokens of system text and tools that are sent beside a bare array."),
    capTokens: count,
    maxFileTokens: count,
    keepSteps: count,
    tools: z
      .object({})
      .catchall(
        z.object({ kind: z.enum(kindNames()), capTokens: count, protect: z.boolean(), lazy: z.boolean() }).partial(),
      ),
    pin: z.array(count),
    failures: z.array(z.string()),
    fold: z.enum(["auto", "pressure", "never"]),
    foldAt: z.array(count),
    cache: z.union([
      z.literal(false),
      z.object({ read: z.number(), write: z.number(), lifetime: z.number(), mark: z.boolean() }).partial(),
    ]),
    thinking: z.enum(["auto", "keep", "strip"]),
    tokenScale: z.number(),
    summaries: z.array(summary),
    backend,
  } satisfies Record<Exclude<keyof Options, "countTokens" | "score">, z.ZodType>)
  .partial()
  .openapi("Options");

const sizes = { tokensBefore: count, tokensAfter: count };
const report = z
  .object({
    format,
    backend,
    steps: count,
    ...sizes,
    parts: z
      .object({ system: count, tools: count, messages: count, results: count })
      .describe("They add up to `tokensAfter`."),
    tokenScale: z.number(),
    budget: z.int().nullable(),
    fits: z.boolean(),
    shortfall: count,
    obstacles: z
      .array(z.object({ what: z.string(), tokens: count }))
      .describe("Where it does not fit, what is left in it."),
    folds: z.array(count),
    warnings: z.array(z.string()),
    changes: z.array(
      z.object({
        ref: z.string(),
        action: z.enum(["capped", "elided", "dropped", "summarized"]),
        kind: z.enum([...kindNames(), "step"]).describe("What the result was taken for."),
        reason: z.enum(REASONS).describe("The rule that changed it."),
        ...sizes,
        step: count,
        tool: z.string(),
        callId: z.string().optional(),
      } satisfies Record<keyof Change, z.ZodType>),
    ),
  } satisfies Record<keyof LibraryReport, z.ZodType>)
  .openapi("Report");

/** Null counts as absent, since models in strict mode write it for what they leave out. */
export const RecallQuery = z
  .strictObject({
    ref: z.string().nullish().describe("From a marker. Only `tools` needs none."),
    tools: z.array(z.string()).nullish().describe("Lazy tools to load."),
    lines: z.union([z.array(count).length(2), z.string()]).nullish(),
    search: z.string().nullish(),
    section: z.string().nullish().describe("A heading of a page, a key of JSON, or items by number, as in `4-9`."),
    where: z
      .array(
        z.strictObject({
          column: z.string(),
          op: z.enum(["=", "!=", "<", "<=", ">", ">=", "contains"]),
          value: z.union([z.string(), z.number(), z.boolean()]).nullable(),
        }),
      )
      .or(z.string())
      .nullish()
      .describe("Only the rows of a table or list that meet all of these."),
    sort: z.string().nullish().describe("`amount` or `amount desc`."),
    limit: count.or(z.string()).nullish(),
    columns: z.array(z.string()).or(z.string()).nullish(),
    groupBy: z.string().nullish(),
    stats: z.string().nullish().describe("A column whose count, sum, mean, least and greatest value are wanted."),
    offset: count.nullish(),
    maxTokens: count.nullish(),
  })
  .refine(({ ref, tools }) => ref != null || tools != null, {
    path: ["ref"],
    message: "expected a ref, or tools to load",
  })
  .openapi("RecallQuery");

export const CompactRequest = z.strictObject({ body: request, options: options.optional() });
export const RecallRequest = CompactRequest.extend({ query: RecallQuery });
export const ToolQuery = z.strictObject({ format });
export const CapQuery = z.strictObject({
  maxTokens: queryCount.optional(),
  ref: z.string().optional(),
  failures: z.preprocess((given) => [given].flat(), z.array(z.string())).optional(),
});

export const ConversationParams = z.object({ id: z.string().max(MAX_ID_LENGTH) });
const at = count.describe("The number that the conversation holds before these.");
export const AppendRequest = z.strictObject({
  at,
  messages: z.array(message),
  expiresIn: z
    .int()
    .min(1)
    .max(MAX_EXPIRY_SECONDS)
    .nullish()
    .describe("Seconds from now until the conversation is deleted. Null lifts an expiry; absent leaves it."),
});
export const SummariesRequest = z.strictObject({ at, summaries: z.array(summary) });
export const RewindRequest = z.strictObject({
  at: count.describe("The number of messages that the conversation holds."),
  to: count.describe("The number to keep."),
});
export const DeleteQuery = z.strictObject({
  at: queryCount.optional().describe("Refuses, with 409, unless the conversation holds this many messages."),
});
export const PageQuery = z.strictObject({
  from: queryCount.optional(),
  limit: queryCount.refine((limit) => limit > 0, "expected at least 1").optional(),
});
export const ViewQuery = z
  .strictObject({
    preset,
    window: queryCount,
    reserve: queryCount,
    overhead: queryCount,
    model: z.string(),
    format,
    peek: z.enum(["true", "false"]).describe("For a view that is not sent: it is not recorded as a request."),
  })
  .partial();

export const Compacted = z.object({ body: request, report });
export const Capped = z.object({
  text: z.string(),
  tokens: count,
  omitted: z.array(z.array(count).length(2)),
  pinned: z.array(count),
});
export const RecallTool = z.object({
  tool: z.unknown().describe("Its definition, in the format's own shape."),
  pending: z.string().describe("What to answer its calls with. The proxy puts the real answer in its place."),
});
export const Tokens = z.object({ tokens: count });
export const Recalled = z.object({ found: z.boolean(), text: z.string() });
export const Appended = z.object({ position: count.describe("The `at` of the next append.") });
export const Page = z.object({
  messages: z.array(message),
  next: count.nullable().describe("The `from` of the next page."),
  position: count.describe("The number of messages in the conversation."),
});
export const Summaries = z.object({ summaries: z.array(summary) });
export const LeftBehind = z.object({
  leftBehind: z.array(
    z.object({
      at: count.describe("Where the first message stood."),
      messages: z.array(message),
      summaries: z.array(summary),
    }),
  ),
});
export const Health = z.object({ status: z.literal("ok"), backend });
export const Failure = z
  .object({
    error: z.object({
      code: z.string().describe("Stable: programs may switch on it."),
      message: z.string(),
      path: z.string().optional().describe("The place of the fault in the request."),
      position: count.optional().describe("On a conflict, where the conversation ends."),
    }),
  })
  .openapi("Error");
