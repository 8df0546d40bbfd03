// A chat under pressure. Relevance, which was fitted on agents' actions, would take the answers and leave the questions.
// Here the oldest exchanges go whole instead, and of the user's words in them only those stay that are short or last.
import { seemsToLast } from "../../rules/voices.js";
import { isCurrent } from "../floor.js";
import type { Plan } from "../plan.js";
import type { ViewStep } from "../view/entries.js";

/** A history is a chat once the user has spoken this often, and at least once in so many steps. */
const LEAST_TURNS = 6;
const STEPS_A_TURN = 3;
/** Old words of the user stay if they are this short, or if they seem to last and are no longer than that. */
const SHORT_TOKENS = 50;
const LASTING_TOKENS = 600;
/** Of those that are only short, the latest so many stay. */
const MAX_SHORT = 30;
/** All together they get this share of the budget. Higher, fewer recent exchanges fit. */
const OLD_WORDS_SHARE = 0.15;

const isLoneQuestion = (text: string): boolean => /^(?:[^.!。！]|[.!]\S)*[?？]\s*$/.test(text);

export function isChat({ view, activity }: Plan): boolean {
  const turns = activity.userTurnsSince(view.steps[0]!);
  return turns >= LEAST_TURNS && view.newest.index <= STEPS_A_TURN * turns;
}

/** 2 for words that last, 1 for a short statement, and 0 for the rest: a question without its answer reads as open. */
function worthOfWords({ messages, messageTokens: { user } }: ViewStep): number {
  if (user > LASTING_TOKENS) return 0;
  const texts = messages.flatMap(({ role, words }) => (role === "user" ? words : []));
  return texts.some(seemsToLast) ? 2 : Number(user <= SHORT_TOKENS && !texts.every(isLoneQuestion));
}

/** A step ends with the question that the next one answers, so its words are old only once that one is dropped too. */
function hasOldWords(plan: Plan, step: ViewStep): boolean {
  const { view } = plan;
  return view.droppedButUserText.has(step) && !isCurrent(plan, step) && view.steps[step.index + 1]!.dropped !== false;
}

/** Drops `steps` in order until the view is down to `goal`, and stops only where a question is left at the front. */
export function dropOldExchanges(plan: Plan, steps: readonly ViewStep[], goal: number): void {
  const { view, budget } = plan;
  for (const step of steps) {
    const before = view.steps[step.index - 1]!;
    if (view.total.tokens <= goal && (!before.dropped || before.messageTokens.user > 0)) break;
    view.drop(step, "actions");
    if (hasOldWords(plan, before) && worthOfWords(before) === 0) view.drop(before, "all");
  }

  const old = [...view.droppedButUserText].filter((step) => hasOldWords(plan, step));
  const worths = new Map(old.map((step) => [step, worthOfWords(step)]));
  let short = 0;
  let room = OLD_WORDS_SHARE * budget;
  for (const step of old.sort((a, b) => worths.get(b)! - worths.get(a)! || b.index - a.index)) {
    if (worths.get(step) === 1) short++;
    if (worths.get(step)! > 0 && short <= MAX_SHORT && step.messageTokens.user <= room) room -= step.messageTokens.user;
    else view.drop(step, "all");
  }
}
