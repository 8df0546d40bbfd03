// Recall in flight. A request holds the whole truth, so a recall that the client could not answer is answered here.

import { isFields } from "../../check.js";
import { mayAttach } from "../../formats/write.js";
import { file } from "../../kinds/file/index.js";
import { answerRecall, pageTokensFor } from "../../recall/answer.js";
import { find } from "../../recall/find.js";
import { History } from "../../recall/history.js";
import { hashText, parseRef, type Ref, resultRef, stepsRef } from "../../refs.js";
import { type Action, argumentsOf } from "../../rules/action.js";
import { isFirm } from "../floor.js";
import type { Plan } from "../plan.js";
import type { NewResult } from "../view/entries.js";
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

const isRecall = ({ verb, tool }: Action): boolean => verb === "recall" || tool.endsWith("pinfold_recall");

function spell({ of, position, hash, count }: Ref): string {
  return of === "result" ? resultRef(position, hash) : stepsRef(position, hash, count);
}

/** The arguments of the recall that a call is, or of each that its script makes. */
function queriesOf({ action, call }: Answer): unknown[] {
  if (isRecall(action) && !action.calls) return call ? [argumentsOf(call).input] : [];
  // Some clients call every MCP tool through one of their own, which takes the tool's name and its arguments.
  const input = call && action.texts.includes("pinfold_recall") ? argumentsOf(call).input : undefined;
  if (isFields(input)) return [input.arguments ?? input.args ?? input.params];
  return (action.calls ?? []).filter(isRecall).map(({ texts }) => {
    return Object.fromEntries(texts.flatMap((key, at) => (at % 2 === 0 ? [[key, texts[at + 1]]] : [])));
  });
}

/** A quotation is known by this much of what stands before it. */
const QUOTE_CONTEXT = 40;

/** Whether the client gave the answer itself, and that holds the pending text, as a recalled step may. */
function isQuotedIn(text: string, page: string): boolean {
  const at = page.indexOf(RECALL_PENDING);
  return at > 0 && text.includes(page.slice(Math.max(0, at - QUOTE_CONTEXT), at + RECALL_PENDING.length));
}

/** The result with its answer, if it waits for one. What a client has put around the pending text stays. */
export function answerInFlight({ view, settings }: Plan, answer: Answer): NewResult | undefined {
  const { result, action } = answer;
  const queries = queriesOf(answer);
  if (queries.length === 0 || result.uncuttable || !result.text.includes(RECALL_PENDING)) return undefined;
  const { scanner, budget, scale } = settings;
  const history = new History(scanner, view.steps);

  const pagesOf = (tokens: number): string[] => queries.map((query) => answerRecall(history, query, tokens).text);

  function answered(pages: string[]): { text: string; parts: string[] | undefined } {
    const filled = (result.parts ?? [result.text]).map((part) =>
      part.replaceAll(RECALL_PENDING, () => pages.shift() ?? RECALL_PENDING),
    );
    return { text: filled.join("\n"), parts: result.parts && filled };
  }

  // An answer that quotes the pending text is no longer than the result, and a page has a marker besides.
  const quotable = result.text === RECALL_PENDING ? [] : pagesOf(2 * scanner.tokens(result.text));
  if (quotable.some((page) => isQuotedIn(result.text, page))) return undefined;
  const form = answered(pagesOf(pageTokensFor(budget, scale)));
  const asked = queries.length === 1 ? parseRef(action.texts.join("\n")) : undefined;
  const found = asked && find(history, asked);
  const attach = found?.result && mayAttach(found.result) ? found.place : undefined;
  return {
    truth: { ...result, ...form, media: attach ? found!.result!.media : result.media },
    action,
    kind: {
      ...file,
      pack: undefined,
      // A shorter page keeps the markers' offsets true to the text that was asked for.
      cut(_, maxTokens) {
        const shorter = answered(pagesOf(Math.floor(maxTokens / queries.length)));
        return { ...shorter, tokens: scanner.tokens(shorter.text), lines: [], pinned: [] };
      },
    },
    wholeTokens: scanner.tokens(form.text),
    protection: isFirm(settings, action, answer.message) ? "firm" : undefined,
    // The history does not hold this text, so its stub gives the ref by which it was got.
    answer: {
      form: { ...form, keepsMedia: true, attach },
      ref: found ? spell(asked) : resultRef(view.results.length + 1, hashText(scanner, result.text)),
    },
  };
}
