// The AI SDK's compactor. Its middleware may wait, so the work can be done in a worker, and then none is done here.
import type { LanguageModelMiddleware } from "ai";
import { isFields, rule } from "../check.js";
import { compact } from "../compact.js";
import type { Options } from "../options.js";
import { RECALL_PENDING } from "../plan/index.js";
import type { Report } from "../report.js";
import type * as WorkerModule from "../web-worker/index.js";
import { refuseFunctions, type WorkerOptions } from "../web-worker/options.js";
import { type NamedModel, withModel, withoutModel } from "./ai-sdk-call.js";
import { stampInParts, withoutEmptyTexts } from "./ai-sdk-stamps.js";
import { answerCall } from "./answer.js";
import { type AdapterOptions, optionsFor, roomIn } from "./compactor.js";
import { type Stamp, timesOf } from "./times.js";

export type CallOptions = Parameters<NonNullable<LanguageModelMiddleware["transformParams"]>>[0]["params"];
type Prompt = CallOptions["prompt"];

/** `pin` and `countTokens` receive the messages of the provider's prompt, where system text is the first. */
export interface PinfoldOptions extends AdapterOptions<Prompt[number]> {
  /** `import * as worker from "pinfold/worker"`, to do the work off a page's main thread. */
  worker?: (Pick<typeof WorkerModule, "compact"> & Partial<typeof WorkerModule>) | undefined;
}

export interface CallView {
  readonly sent: CallOptions;
  readonly report: Report;
  /** To keep with the model's reply. There is none where the caller gives `times`. */
  readonly stamp: Stamp | undefined;
}

export interface CallCompactor {
  view(call: CallOptions, model: NamedModel): Promise<CallView>;
  answer(history: unknown, input: unknown): string | Promise<string>;
}

/** A step begins at the first of a run of the assistant's messages. */
export function opensStep({ role }: Prompt[number], at: number, prompt: Prompt): boolean {
  return role === "assistant" && prompt[at - 1]?.role !== "assistant";
}

export function callCompactorFor(given: PinfoldOptions): CallCompactor {
  rule("an object", isFields)(given, "options");
  const { worker, ...rest } = given;
  const { pin, ...options } = optionsFor("ai-sdk", rest);
  if (worker !== undefined) {
    const isModule = (value: unknown): boolean => isFields(value) && typeof value.compact === "function";
    rule('what `import * as worker from "pinfold/worker"` gives', isModule)(worker, "options.worker");
    refuseFunctions(options);
  }
  let room: Options = {};

  return {
    async view(call, model) {
      const { prompt } = call;
      const stamp = options.times ? undefined : { requestedAt: Date.now() };
      const own = {
        ...options,
        times: stamp ? timesOf(prompt.filter(opensStep).map(stampInParts), stamp) : options.times,
        pin: typeof pin === "function" ? prompt.flatMap((message, at) => (pin(message, at) ? at : [])) : pin,
      };
      const request = withModel({ ...call, prompt: prompt.map(withoutEmptyTexts) }, model);
      const { body, report } = worker ? await worker.compact(request, own) : compact(request, own);
      room = roomIn(report);
      rest.onReport?.(report);
      return { sent: withoutModel(body), report, stamp };
    },
    answer(history, input) {
      const own = { ...options, ...room };
      if (!worker) return answerCall(history, input, own);
      // `compact` answers in flight what is left pending.
      return worker.answerCall?.(history, input, own as WorkerOptions) ?? RECALL_PENDING;
    },
  };
}
