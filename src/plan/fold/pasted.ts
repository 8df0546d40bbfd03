// With `cutPasted`, a document in a user's message is cut where nothing else can make the view fit.
import { fairShare } from "../../cut/share.js";
import { changed, cutToFit, kindOf } from "../../kinds/index.js";
import { hashText, resultRef } from "../../refs.js";
import { readAction } from "../../rules/action.js";
import { PlanContext } from "../arrival/cap.js";
import type { Plan } from "../plan.js";
import type { ViewStep } from "../view/entries.js";
import { leastTokens, NEWEST_SHARE, safeTokens } from "./last-resort.js";

/** A shorter text is the user's own words, and no document is cut to less. */
const LEAST_DOCUMENT = 400;
/** Documents get this share of the room that is left, so that the talk about them can go on without another cut. */
const DOCUMENT_SHARE = 0.6;

function documentsIn({ settings: { scanner, protectedMessages } }: Plan, step: ViewStep) {
  return step.messages.flatMap(({ role, words }, at) => {
    const message = step.start + at;
    if (role !== "user" || protectedMessages.has(message)) return [];
    return words.flatMap((text, index) => {
      const cut = step.words?.find((one) => one.message === message && one.index === index);
      const tokens = cut?.tokens ?? scanner.tokens(text);
      return tokens > LEAST_DOCUMENT ? { step, message, index, text, tokens } : [];
    });
  });
}

/** What is asked about a document stands in the line before it or after it. */
function ownWords(text: string): string {
  const lines = text.trim().split("\n");
  return `${lines[0]}\n${lines.at(-1)}`;
}

/** Says whether it cut one that has been sent before, which is a fold. */
export function cutPasted(plan: Plan): boolean {
  const { view, activity, settings } = plan;
  if (!settings.cutPasted || settings.serverHistory) return false;
  const least = leastTokens(plan) + (view.newest.results.length > 0 ? NEWEST_SHARE * plan.budget : 0);
  if (least <= safeTokens(plan)) return false;

  const steps = settings.fold === "never" ? [view.newest] : [view.steps[0]!, activity.latestUserStep];
  const documents = [...new Set(steps)].flatMap((step) => documentsIn(plan, step));
  const sizes = documents.map(({ tokens }) => tokens);
  const room = safeTokens(plan) - least + sizes.reduce((sum, tokens) => sum + tokens, 0);
  const share = Math.max(LEAST_DOCUMENT, fairShare(sizes, DOCUMENT_SHARE * room));
  const action = readAction({ id: undefined, name: "fetch", input: {}, leaves: [] });
  let folded = false;
  for (const { step, message, index, text, tokens } of documents) {
    if (tokens <= share) continue;
    const ref = resultRef(0, hashText(settings.scanner, text));
    const context = new PlanContext(plan, action, () => ref);
    const asked = () => ({ question: context.asked().question.replace(text, () => ownWords(text)), said: "" });
    const preview = cutToFit(kindOf(action, text, undefined, "page"), text, share, changed(context, { asked }));
    const wholeTokens = settings.scanner.tokens(text);
    view.cutUserText(step, { message, index, ref, text: preview.text, tokens: preview.tokens, wholeTokens });
    folded ||= step !== view.newest;
  }
  return folded;
}
