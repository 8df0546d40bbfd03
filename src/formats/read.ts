// A request body, or a bare array of messages, read into steps.
import { describe, type Fields, isFields } from "../check.js";
import { PinfoldError } from "../errors.js";
import { MAX_MESSAGES } from "../limits.js";
import { type CacheAsked, readCacheAsked } from "./cache-asked.js";
import { detectFormat } from "./detect.js";
import { expected, Fault } from "./fault.js";
import type { Envelope, Format } from "./format.js";
import { FORMATS, type FormatName, formatNamed } from "./index.js";
import type { Step } from "./message.js";
import { mayBeClaude, type Provider, providerNamed, providerOf } from "./models.js";
import { withoutProgramData } from "./programs.js";
import { readSteps } from "./steps.js";
import { withLoadedTools } from "./tools.js";

export interface Request {
  readonly format: Format<FormatName>;
  readonly envelope: Envelope;
  readonly model: string | undefined;
  readonly provider: Provider;
  /** `undefined` where the provider caches unasked, or where the request does not show what it asks. */
  readonly cacheAsked: CacheAsked | undefined;
  /** Absent for a bare array. */
  readonly body: Fields | undefined;
  /** The field that holds the messages. */
  readonly key: string;
  /** The messages as the caller gave them. */
  readonly raw: readonly Fields[];
  /** The opening, then each step. */
  readonly steps: readonly Step[];
}

export interface ReadOptions {
  readonly format?: FormatName | undefined;
  readonly model?: string | undefined;
}

const keysOf = ({ listKey, otherListKey }: Format): string[] => (otherListKey ? [listKey, otherListKey] : [listKey]);

interface Located {
  readonly key: string;
  /** The messages, or a shorthand for them. */
  readonly list: unknown;
  /** The formats that keep their messages there. */
  readonly candidates: readonly Format<FormatName>[];
}

function locate(body: unknown, formats: readonly Format<FormatName>[]): Located {
  if (Array.isArray(body)) return { key: "messages", list: body, candidates: formats };
  if (!isFields(body)) {
    const hint = typeof body === "string" ? " (parse JSON first)" : "";
    throw new Fault("", `expected a request body or an array of messages, got ${describe(body)}${hint}`);
  }
  // A lone `prompt` is as likely another API's, so it counts only as a list or where the format is named.
  const holds = (key: string): boolean =>
    key === "prompt" && formats.length > 1 ? Array.isArray(body[key]) : body[key] !== undefined;
  const key = formats.find(({ listKey }) => holds(listKey))?.listKey ?? formats.flatMap(keysOf).find(holds);
  if (!key) {
    const fields = Object.keys(body).slice(0, 8);
    throw new Fault(formats[0]!.listKey, `missing, so this is not a request; its fields are {${fields}}`);
  }
  return { key, list: body[key], candidates: formats.filter((format) => keysOf(format).includes(key)) };
}

/** Claude caches nothing unasked. But a bare array may get its marker later, and a gateway may add one to a chat. */
function cacheAskedBy(
  format: Format,
  body: Fields | undefined,
  steps: readonly Step[],
  model: string | undefined,
): CacheAsked | undefined {
  const isClaude = format.carriesClaude === true && mayBeClaude(model);
  const isDirect = format.provider === "claude" || format.name === "ai-sdk" || format.name === "langchain";
  const isNamed = model === undefined ? format.provider === "claude" : providerNamed(model) === "claude";
  return readCacheAsked(body ?? {}, steps, { isClaude, needsMarker: body !== undefined && isDirect && isNamed });
}

export function readRequest(body: unknown, options: ReadOptions): Request {
  try {
    const named = options.format && formatNamed(options.format);
    const { key, list, candidates } = locate(body, named ? [named] : FORMATS);
    const items = Array.isArray(list) ? list : [];
    if (items.length > MAX_MESSAGES) {
      throw new PinfoldError("limit_exceeded", key, `${items.length} messages; the limit is ${MAX_MESSAGES}`);
    }
    const fields = isFields(body) ? body : undefined;
    const format = named ?? detectFormat(candidates, fields, items, key);
    const raw = (key !== "messages" && format.expand?.(list)) || list;
    if (!Array.isArray(raw)) throw expected(key, "an array of messages", raw);
    const envelope = format.readEnvelope(fields ?? {});
    const model = options.model ?? envelope.model;
    const provider = providerOf(model, format.provider);
    const read = readSteps(format, raw, key, { model, provider });
    const steps = withLoadedTools(read.seen.programs ? withoutProgramData(read.steps) : read.steps, envelope);
    const cacheAsked = cacheAskedBy(format, fields, read.seen.cacheMarkers ? steps : [], model);
    return { format, envelope, model, provider, cacheAsked, body: fields, key, raw, steps };
  } catch (error) {
    throw error instanceof Fault ? error.toError() : error;
  }
}
