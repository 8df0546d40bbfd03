// Claude's signed thinking is void once anything before it changes, so on a model that checks, a fold takes it along.
import { isUserSpeaking } from "../../rules/voices.js";
import { type Plan, warn } from "../plan.js";

/** Whether a fold now would take the thinking of a turn that the model is still in the middle of. */
export function wouldInterrupt({ view, settings }: Plan): boolean {
  const { messages, results } = view.newest;
  const userHasTheFloor = messages.some(isUserSpeaking) && results.length === 0;
  return settings.bindsThinking && view.hasThought && !userHasTheFloor;
}

export function removableThinking({ view, settings }: Plan): number {
  if (!settings.bindsThinking) return 0;
  return view.withThinking.reduce((sum, { messageTokens }) => sum + messageTokens.thinking, 0);
}

/** Says whether there was any to remove. */
export function removeThinking(plan: Plan): boolean {
  if (!plan.settings.bindsThinking || plan.view.withThinking.length === 0) return false;
  if (wouldInterrupt(plan)) {
    warn(
      plan,
      "a fold inside a tool round removed signed thinking; to keep it, set thinking.block_binding.prefix_mismatch_behavior " +
        'to "drop_block" and send its beta header',
    );
  }
  plan.view.removeThinking();
  return true;
}
