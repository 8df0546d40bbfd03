// The usage and the model that an answer names, whole or as the events of a stream.
import type { Tokens } from "../audit/logs/run.js";
import { tokensOf } from "../audit/usage.js";
import { isFields, jsonIn } from "../check.js";

/** Where an event keeps the answer that it tells of. */
const HOLDERS = ["message", "response", "interaction", "metadata"];
/** Few events have usage, and the others are not parsed. A Chat stream says `"usage":null` in each. */
const HAS_USAGE = /"usage(?:Metadata)?"\s*:\s*\{/;

export class Answer {
  readonly #usage: Record<string, unknown> = {};
  model: string | undefined;

  /** A whole answer, an event, or a list of events. A stream's counts are running totals, so the last of each holds. */
  read(value: unknown): this {
    for (const item of [value].flat().filter(isFields)) {
      for (const holder of [item, ...HOLDERS.map((key) => item[key])].filter(isFields)) {
        const usage = holder.usage ?? holder.usageMetadata ?? holder.usage_metadata;
        if (!isFields(usage)) continue;
        // An event may give null or 0 for a count that it has no news of.
        for (const [key, count] of Object.entries(usage)) this.#usage[key] = count || (this.#usage[key] ?? count);
        const model = holder.model ?? holder.modelVersion;
        if (typeof model === "string") this.model = model;
      }
    }
    return this;
  }

  /** JSON, or whole server-sent events. What is neither is passed over. */
  readText(text: string): this {
    if (!HAS_USAGE.test(text)) return this;
    const dataOf = (event: string): string => (event.match(/(?<=^data:).*/gm) ?? []).join("\n");
    const values = /^\s*[[{]/.test(text) ? [text] : text.split(/\r\n\r\n|\n\n|\r\r/).map(dataOf);
    for (const json of values) if (HAS_USAGE.test(json)) this.read(jsonIn(json));
    return this;
  }

  get tokens(): Tokens | undefined {
    return tokensOf(this.#usage);
  }
}
