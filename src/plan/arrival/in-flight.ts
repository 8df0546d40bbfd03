// Recall in flight. A request holds the whole truth, so a recall that the client could not answer is answered here.
import type { Call, Result } from "../../formats/message.js";
import { mayAttach } from "../../formats/write.js";
import { argumentsOf } from "../../harness/action.js";
import { file } from "../../kinds/file/index.js";
import { find } from "../../recalling/find.js";
import { answerRecall, pageTokensFor } from "../../recalling/index.js";
import { hashText, parseRef, type Ref, resultRef, stepsRef } from "../../refs.js";
import type { NewResult } from "../entries.js";
import type { Plan } from "../plan.js";
import type { Answer } from "./pairing.js";

/**
 * What a client that cannot reach its own history answers `pinfold_recall` with. `compact` puts the real answer in its
 * place, from the history before it.
 *
 * @example
 * if (call.name === "pinfold_recall") return RECALL_PENDING;
 */
export const RECALL_PENDING =
  "pinfold puts the recalled text here. If you can read this, the request did not pass through pinfold: read the file or run the command again.";

/** Clients put their own header or JSON around an MCP tool's answer, of at most this many characters. */
const MAX_WRAPPING = 400;

function isPending({ text }: Result, call: Call | undefined): call is Call {
  return call !== undefined && text.length <= RECALL_PENDING.length + MAX_WRAPPING && text.includes(RECALL_PENDING);
}

/** The result with its answer, if it waits for one. */
export function answerInFlight({ view, settings }: Plan, { result, action, call }: Answer): NewResult | undefined {
  if (action.verb !== "recall" || result.fixed || !isPending(result, call)) return undefined;
  const { scanner, budget, scale } = settings;
  const before = view.steps.length;
  const ask = (pageTokens: number) =>
    answerRecall(scanner, view.steps.slice(0, before), argumentsOf(call).input, pageTokens);
  const { text, found } = ask(pageTokensFor(budget, scale));
  const asked = found ? parseRef(action.subject) : undefined;
  const { result: recalled, place } = (asked && find(scanner, view.steps, asked)) || {};
  const attach = recalled && mayAttach(recalled) ? place : undefined;
  return {
    truth: { ...result, text, parts: undefined, media: attach && recalled!.media },
    action,
    kind: {
      ...file,
      pack: undefined,
      // A shorter page keeps the markers' offsets true to the text that was asked for.
      cut(_, maxTokens) {
        const { text: page } = ask(maxTokens);
        return { text: page, tokens: scanner.tokens(page), lines: [], pinned: [] };
      },
    },
    wholeTokens: scanner.tokens(text),
    protection: undefined,
    // The history does not hold this text, so its stub gives the ref by which it was got.
    answer: {
      form: { text, keepsMedia: true, attach },
      ref: asked ? spell(asked) : resultRef(view.results.length + 1, hashText(scanner, result.text)),
    },
  };
}

function spell({ of, position, hash, count }: Ref): string {
  return of === "result" ? resultRef(position, hash) : stepsRef(position, hash, count);
}
