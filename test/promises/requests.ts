// The promises about a request as a whole.
import assert from "node:assert/strict";
import { compact, RECALL_PENDING } from "../../src/index.js";
import { countParts, countPreamble } from "../support/count.js";
import type { Conversation } from "../support/generate.js";
import { messagesOf, messagesRead, partsOf, unmarked } from "../support/parts.js";
import { bindingModel, checkRequest } from "../support/provider.js";
import { SIGNED, signatureOf } from "../support/render.js";
import { namesShown, toolsIn, toolsShown } from "../support/tools.js";
import { align, isFirm } from "./align.js";

let colds = 0;

/** The conversation's views came from plans carried on from request to request; these are made from nothing. */
export function pure({ options, requests }: Conversation, at: number) {
  if (at % 8 !== 0) return;
  const { truth, view, report, times } = requests[at]!;
  for (const backend of [report.backend, "js"] as const) {
    const cold = compact(truth, { ...options, times, backend, tools: { ...options.tools, [`unused${colds++}`]: {} } });
    assert(JSON.stringify(cold.body) === JSON.stringify(view), `the view differs on ${backend}`);
    assert.deepEqual({ ...cold.report, backend: report.backend }, report);
  }
}

const models = new WeakMap<Conversation, ReturnType<typeof bindingModel>>();

export function valid(conversation: Conversation, at: number) {
  const { format, binds, wellFormed, requests } = conversation;
  const { truth, view, report } = requests[at]!;
  if (at === requests.length - 1) checkRequest(format, truth, { wellFormed });
  checkRequest(format, view, { wellFormed });
  assert.deepEqual(
    report.warnings.filter(
      (warning) =>
        !/drop_block|not pinfold_recall|prompt cache|allows a reply of|over the budget|a third of the budget/.test(
          warning,
        ),
    ),
    [],
  );
  if (!binds || !SIGNED.includes(format)) return;
  if (at === 0) models.set(conversation, bindingModel(format));
  models.get(conversation)!.check(view);
  models.get(conversation)!.sign(view, signatureOf(at + 1));
}

export function cacheStable({ options, isLazy, requests }: Conversation, at: number) {
  if (at === 0) return;
  const [before, { view, report }] = [requests[at - 1]!, requests[at]!];
  assert.equal(report.steps, at);
  assert.deepEqual(
    report.folds.filter((step) => step < at),
    before.report.folds,
  );
  const toolsChanged = isLazy && unmarked(toolsIn(view)) !== unmarked(toolsIn(before.view));
  if (options.fold === "never") assert.equal(report.folds.includes(at), toolsChanged === true);
  const earlier = messagesOf(before.view);
  const continues = unmarked(messagesOf(view).slice(0, earlier.length)) === unmarked(earlier);
  if (!report.folds.includes(at)) assert(continues, "history was rewritten without a fold");
}

/** The estimate may be this far under the real count of the same text. */
const ESTIMATE_ERROR = 0.05;

/**
 * More than the least view can be, in o200k_base: what no fold may take, a marker for each of its other results, and a
 * notice after each step of it.
 */
function floorOf(conversation: Conversation, at: number) {
  const { parts } = align(conversation, at);
  const latestUser = parts.findLast(({ truth }) => truth.kind === "user")!;
  const staying = new Set([
    0,
    at,
    latestUser.step,
    // A step that loads a tool in the provider's own way stays.
    ...parts.filter(({ truth }) => truth.kind === "call" && truth.text.includes('{"tools":')).map(({ step }) => step),
    ...parts.filter((part) => isFirm(conversation, part)).map(({ step }) => step),
  ]);
  const kept = parts.filter(({ step, truth }) => staying.has(step) || truth.kind === "system");
  const whole = kept.filter((part) => part.truth.kind !== "result" || isFirm(conversation, part));
  const pictures = kept.reduce(
    (sum, { truth }) => sum + (truth.images ?? Number(truth.kind === "other" && !truth.text)),
    0,
  );
  const sealed = kept
    .filter(({ truth }) => truth.kind === "other")
    .map(({ truth }) => JSON.stringify(truth.raw).length / 2);
  const texts = countParts(whole.map(({ truth }) => truth)) + sealed.reduce((sum, size) => sum + size, 0);
  return texts + 40 * kept.length + 110 * (kept.length - whole.length) + 1200 * pictures + 80 * staying.size;
}

export function fitsOrSaysSo(conversation: Conversation, at: number) {
  const { format, options, requests } = conversation;
  const { story, truth, view, report } = requests[at]!;
  const { tokensBefore, tokensAfter, tokenScale, budget, fits, shortfall, obstacles } = report;
  assert.equal(budget, options.window ? options.window - (options.reserve ?? story.maxTokens ?? 0) : null);
  assert.equal(shortfall, Math.max(0, tokensAfter - (budget ?? tokensAfter)));
  assert.equal(fits, shortfall === 0);
  assert.equal(obstacles.length === 0, fits, "what stands in the way is named");
  if (budget === null)
    assert(
      report.changes.every(({ action }) => action !== "dropped"),
      "dropped without a window",
    );

  // By the real tokenizer, or by the caller's counter where there is one.
  const { countTokens, overhead = 0 } = options;
  const count = (body: unknown) =>
    overhead +
    tokenScale * countPreamble(conversation.isLazy ? { ...story, tools: toolsShown(body) } : story, format) +
    (countTokens
      ? messagesRead(format, body).reduce((sum, message) => sum + countTokens(message), 0)
      : tokenScale * countParts(partsOf(format, body)));
  const counted = count(view);
  assert(
    counted <= tokensAfter * (countTokens ? 1 : 1 + ESTIMATE_ERROR) + 10,
    `reported ${tokensAfter}, counted ${counted}`,
  );
  if (!partsOf(format, truth).some(({ text }) => text === RECALL_PENDING)) {
    assert(tokensAfter <= tokensBefore, `grew from ${tokensBefore} to ${tokensAfter}`);
    // The count is of text alone, so the stub of a picture would seem to add to it.
    const pictures = partsOf(format, truth).reduce((sum, { images = 0 }) => sum + images, 0);
    assert(
      counted <= count(truth) * 1.01 + 40 * tokenScale * pictures,
      `grew from ${count(truth)} to ${counted}, counted`,
    );
  }

  if (budget === null || options.fold === "never" || fits) return;
  // A caller's counter reads a message's JSON, which is up to twice its text. Claude puts 600 tokens around its tools.
  const loaded = conversation.isLazy
    ? 60 * namesShown(view).length + (tokenScale * JSON.stringify(toolsShown(view)).length) / 3.5
    : 0;
  const least = overhead + 700 + loaded + (countTokens ? 2 : tokenScale) * floorOf(conversation, at);
  assert(
    least > budget,
    `${tokensAfter} of ${budget}, where ${Math.round(least)} would do: ${JSON.stringify(obstacles)}`,
  );
}
