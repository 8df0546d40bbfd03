// What a chat's page shows of pinfold: how full the window is, and what the model gets of a call's result.
import { aString, type Fields } from "../check.js";
import type { AsWritten } from "../compact.js";
import type { Change, Report } from "../report.js";
import { type CallOptions, opensStep, type PinfoldOptions } from "./ai-sdk-compactor.js";
import { type ChatSettings, nextRequest } from "./ai-sdk-next.js";

/** What the model gets of one call's result. */
export interface Seen {
  /** `whole`, or the change's action. `unknown` where no result has the id, as before a call is answered. */
  readonly state: "whole" | Change["action"] | "unknown";
  /** The result in the view, with an attachment as `[image/png]`. It is empty where `dropped` or `unknown`. */
  readonly text: string;
  /** `state` as a sentence for the chat's user. */
  readonly note: string;
  /** The report's entry for the result, if it has one. */
  readonly change: Change | undefined;
}

const NOTES: Record<Seen["state"], string> = {
  whole: "The model sees all of this result.",
  capped: "The model sees a shorter form of this result, and can recall what was cut.",
  elided: "The model sees a stub in place of this result, and can recall it.",
  summarized: "The model sees a summary of this result, and can recall it.",
  dropped: "This step was dropped to fit the window. The model sees none of it, and can recall it.",
  unknown: "No result in this chat has that id.",
};

/** Some providers send an attachment as base64 text, and a model's public fields do not say which. */
const WHOLE_WITH_ATTACHMENT =
  "All of this result is sent. Whether the model can view its attachment is up to the provider.";

const hasAttachment = ({ type, value }: Fields): boolean =>
  type === "content" && (value as Fields[]).some((part) => part.type !== "text" && part.type !== "custom");

/**
 * The report that `onReport` would get if these messages were sent now. It calls no model, no tool and no callback.
 * It does not check that the SDK would send them: a call with no result is left out, and a result need not be JSON.
 *
 * @example
 * const { tokensAfter, budget } = await meter({ ...settings, messages }, options);
 */
export async function meter<Settings extends AsWritten>(
  settings: Settings & ChatSettings,
  options: PinfoldOptions = {},
): Promise<Report> {
  return (await nextRequest(settings, options)).report;
}

/** Some providers use an id again in each turn, so the newest result is taken. */
function resultOf(callId: string, { prompt }: CallOptions): { output: Fields; step: number } | undefined {
  let [found, step]: [ReturnType<typeof resultOf>, number] = [undefined, 0];
  for (const [at, message] of prompt.entries()) {
    if (opensStep(message, at, prompt)) step++;
    for (const part of typeof message.content === "string" ? [] : message.content) {
      if (part.type === "tool-result" && part.toolCallId === callId) found = { output: part.output, step };
    }
  }
  return found;
}

/** Providers send a value as compact JSON. */
function textOf({ type, value, reason }: Fields): string {
  if (type === "json" || type === "error-json")
    return JSON.stringify(value, (_, inner) => (typeof inner === "bigint" ? String(inner) : inner)) ?? "";
  if (type !== "content") return String(value ?? reason ?? "");
  return (value as Fields[]).map((part) => part.text ?? `[${labelOf(part)}]`).join("\n");
}

function labelOf({ mediaType, type, providerOptions }: Fields): unknown {
  const loaded = (providerOptions as Record<string, Fields> | undefined)?.anthropic?.toolName;
  return loaded ? `the tool ${loaded}` : (mediaType ?? type);
}

/**
 * What the model would get of a call's result if these messages were sent now. For what it saw at the time, pass the
 * messages up to that call.
 *
 * @example
 * const { text, note } = await seen(part.toolCallId, { ...settings, messages }, options);
 */
export async function seen<Settings extends AsWritten>(
  callId: string,
  settings: Settings & ChatSettings,
  options: PinfoldOptions = {},
): Promise<Seen> {
  aString(callId, "callId");
  const { truth, sent, report } = await nextRequest(settings, options);
  const result = resultOf(callId, truth);
  const change = report.changes.findLast((change) => change.callId === callId && change.step === result?.step);
  const shown = change?.action === "dropped" ? undefined : resultOf(callId, sent);
  const state = shown ? (change?.action ?? "whole") : result ? "dropped" : "unknown";
  const note = state === "whole" && hasAttachment(shown!.output) ? WHOLE_WITH_ATTACHMENT : NOTES[state];
  return { state, text: shown ? textOf(shown.output) : "", note, change };
}
