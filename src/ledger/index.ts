import { aString, isFields, rule, shape } from "../check.js";
import type { MessageOf } from "../compact.js";
import { readRequest } from "../formats/read.js";
import { checkOptions, type Options } from "../options.js";
import type { Report } from "../report.js";
import { scanning } from "../scan/index.js";
import { Answer } from "./answer.js";
import { factsOf } from "./facts.js";
import { conversationOf } from "./hashes.js";
import { type LedgerRecord, recordOf } from "./record.js";

export type { LedgerRecord };

export interface Exchanged<Body> {
  /** The truth and the options that `compact` was given, and its report. */
  readonly request: Body;
  readonly options?: Options<MessageOf<Body>> | undefined;
  readonly report: Report;
  /** The provider's answer as its SDK gives it, or the events of its stream. Without usage the record is unmeasured. */
  readonly response: unknown;
  /** Your name for the conversation, of which a hash is kept. Default: what the user first wrote. */
  readonly conversation?: string | undefined;
  /** When the request was made, in milliseconds. Default: now. */
  readonly time?: number | undefined;
}

/** OpenTelemetry's names for the makers of the formats that have one. */
export function providerNameOf(format: string): string | undefined {
  const names = { openai: "openai", anthropic: "anthropic", gemini: "gcp.gemini", bedrock: "aws.bedrock" };
  return names[format.split("-")[0] as keyof typeof names];
}

/**
 * The line that the proxy would write to its ledger. `pinfold stats FILE` reads a file of them.
 *
 * @example
 * const { body, report } = compact(request, options);
 * const response = await anthropic.messages.create(body);
 * appendFileSync("ledger.jsonl", `${JSON.stringify(ledgerRecord({ request, options, report, response }))}\n`);
 */
export function ledgerRecord<Body>(exchanged: Exchanged<Body>): LedgerRecord;
export function ledgerRecord(exchanged: Exchanged<unknown>): LedgerRecord {
  const anything = (): void => {};
  const checks = {
    request: anything,
    options: anything,
    report: rule("the report of compact", (report) => isFields(report) && Array.isArray(report.changes)),
    response: anything,
    conversation: aString,
    time: rule("a time in milliseconds", (time) => typeof time === "number" && Math.abs(time) <= 8.64e15),
  };
  shape(checks, ["request", "report"])(exchanged, "exchange");
  const { request: body, options = {}, report, response, conversation: name, time = Date.now() } = exchanged;
  checkOptions(options);
  const request = readRequest(body, options);
  const conversation = scanning(() => conversationOf(request, name));
  const { model, tokens } = new Answer().read(response);
  const { view } = factsOf({ body, request, options, report, conversation });
  return recordOf(view, { time, provider: providerNameOf(report.format), model, tokens });
}
