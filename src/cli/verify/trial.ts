// One sample: the next action twice from the truth, and once from the view.
import { isRecall } from "../../audit/net/recalls.js";
import { NO_TOKENS } from "../../audit/usage.js";
import { estimateTokens } from "../../cap.js";
import { type Fields, isFields } from "../../check.js";
import { compact } from "../../compact.js";
import type { Call, Message } from "../../formats/message.js";
import { readRequest } from "../../formats/read.js";
import { Answer } from "../../ledger/answer.js";
import { RECALL_PENDING } from "../../plan/index.js";
import { argumentsOf } from "../../rules/action.js";
import { KEYS } from "../../rules/keys.js";
import { spellAction } from "../../summarize/action.js";
import type { Arms } from "./arms.js";
import { Refused } from "./post.js";
import { requestAt, type Sample } from "./samples.js";
import type { Spending } from "./spending.js";

/** A model that is still recalling after this many turns has not done what it does with the truth. */
const MOST_RECALLS = 8;

/** Its calls, or its words if it makes none. */
export type NextAction = { readonly calls: readonly { tool: string; input: unknown }[] } | { readonly text: string };

export interface Trial {
  readonly sample: Sample;
  readonly truth: readonly [NextAction, NextAction];
  readonly view: NextAction;
  /** The view's turns that only recalled. */
  readonly recalls: number;
}

export interface Asking {
  readonly spending: Spending;
  post(arms: Arms, body: unknown): Promise<Fields>;
}

/** Ids, the order of parallel calls, a call's description of itself and the words beside a call are no part of it. */
function actionOf(calls: readonly Call[], turn: readonly Message[]): NextAction {
  if (calls.length === 0)
    return {
      text: turn
        .flatMap(({ words }) => words)
        .join(" ")
        .replace(/\s+/g, " ")
        .trim(),
    };
  const asked = calls.map(argumentsOf).map(({ tool, input }) => ({
    tool,
    input: isFields(input)
      ? Object.fromEntries(Object.entries(input).filter(([key]) => !KEYS.incidental.pattern.test(key)))
      : input,
  }));
  return { calls: asked.sort((a, b) => (spellAction(a)! < spellAction(b)! ? -1 : 1)) };
}

export const isSame = (a: NextAction, b: NextAction): boolean => spellAction(a) === spellAction(b);

async function turnAfter(arms: Arms, body: unknown, tokens: number, { spending, post }: Asking) {
  const settle = spending.book(arms, tokens);
  const answer = await post(arms, body).catch((error) => {
    if (error instanceof Refused && !error.mayBeCharged) settle(NO_TOKENS);
    throw error;
  });
  const raw = arms.api.turnIn(answer);
  settle(new Answer().read(answer).tokens, estimateTokens(JSON.stringify(answer)));
  if (!raw) throw new Refused("the answer has no turn, or was cut off; see --max-output", false);
  try {
    const turn = readRequest({ [arms.key]: raw }, arms.options).steps.flatMap(({ messages }) => messages);
    return { raw, turn, calls: turn.flatMap(({ calls }) => calls) };
  } catch (error) {
    throw new Refused(`the answer cannot be read: ${(error as Error).message}`, false);
  }
}

/** Recalls are answered in flight, as behind the proxy, so the thinking that asked for them stays valid. */
async function viewAction(sample: Sample, asking: Asking): Promise<Pick<Trial, "view" | "recalls">> {
  const { arms } = sample;
  const added: unknown[] = [];
  for (let recalls = 0; ; recalls++) {
    const { body, report } = compact(requestAt(sample, "view", added), arms.options);
    const { raw, turn, calls } = await turnAfter(arms, body, report.tokensAfter, asking);
    const own = calls.filter((call) => !isRecall(call));
    if (own.length > 0 || calls.length === 0) return { view: actionOf(own, turn), recalls };
    if (recalls === MOST_RECALLS) return { view: actionOf(calls, turn), recalls };
    added.push(...raw, ...arms.api.results(calls, RECALL_PENDING));
  }
}

export async function trialAt(sample: Sample, asking: Asking): Promise<Trial> {
  async function truthAction(): Promise<NextAction> {
    const { turn, calls } = await turnAfter(
      sample.arms,
      requestAt(sample, "truth"),
      sample.report.tokensBefore,
      asking,
    );
    return actionOf(calls, turn);
  }
  return { sample, truth: [await truthAction(), await truthAction()], ...(await viewAction(sample, asking)) };
}
