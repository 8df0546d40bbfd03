// The last tests of a candidate: that the view takes it, and that the agent does after it what it did before.

import { callWithin, type Outcome } from "../ask.js";
import type { Request } from "../formats/read.js";
import type { Summary } from "../options.js";
import { planOfOriginal, planOnArrival, readSettings, settle, writeView } from "../plan/index.js";
import { scanning } from "../scan/index.js";
import { spellAction } from "./action.js";
import type { Rejection } from "./checks.js";
import type { SummarySettings } from "./options.js";
import type { Subject } from "./subjects.js";

/** Tries the candidates of one subject. The action after the original is asked for once, and only if it is needed. */
export function trialOf(
  body: unknown,
  request: Request,
  { nextAction, limits, compacting }: SummarySettings,
  { passages }: Subject,
  earlier: readonly Summary[],
): (summary: Summary) => Promise<Rejection | undefined> {
  const settingsWith = (summaries: readonly Summary[]) => readSettings({ ...compacting, summaries }, request);
  const positions = passages.map(({ position }) => position);
  let original: Outcome<string | undefined> | undefined;

  return async (summary) => {
    const plan = scanning(() => {
      const arrived = planOnArrival(request, settingsWith([...earlier, summary]));
      settle(arrived);
      return arrived;
    });
    const shows = positions.some((position) => {
      const { fate, form } = plan.view.results[position - 1]!;
      return fate === "summarized" && form!.text.endsWith(summary.text);
    });
    if (!shows && passages.length === 1 && plan.view.results[positions[0]! - 1]!.step === plan.view.newest) {
      return { reason: "no_shorter", message: "with its marker it saves nothing" };
    }
    if (!shows) return { reason: "does_not_fit", message: "the view has no room for it" };
    if (!nextAction) return undefined;

    const actionAfter = (tried: typeof plan) =>
      callWithin(async (signal) => spellAction(await nextAction(writeView(body, request, tried), { signal })), limits);
    original ??= await actionAfter(scanning(() => planOfOriginal(request, settingsWith(earlier), positions)));
    const after = original.ok ? await actionAfter(plan) : original;
    if (!after.ok) return { reason: after.failure, message: `nextAction: ${after.message}` };
    if (after.value === undefined) return { reason: "error", message: "nextAction gave nothing to compare" };
    if (original.ok && after.value === original.value) return undefined;
    return { reason: "changed_action", message: "the agent's next action differs from that after the original" };
  };
}
