// What a harness has said inside a result outlasts the result: it may be the user's latest words, or a folder's rules.
import { instructionsIn } from "../../rules/instructions.js";
import type { Plan } from "../plan.js";
import type { ViewResult, ViewStep } from "../view/entries.js";

/** The steps that hold instructions are spared up to this share of the budget. Higher, less else stays in view. */
const SPARED_SHARE = 0.1;

const known = new WeakMap<ViewResult, readonly string[]>();

function instructionsOf(result: ViewResult): readonly string[] {
  if (!known.has(result)) known.set(result, instructionsIn(result.truth.text));
  return known.get(result)!;
}

/** The blocks that are to stand beside a result's stub. One that a harness repeats stands beside one stub only. */
export function claimInstructions({ instructionStubs }: Plan, result: ViewResult): string[] {
  return instructionsOf(result).filter((block) => {
    const holder = instructionStubs.get(block);
    if (holder && holder !== result && holder.fate !== "dropped") return false;
    instructionStubs.set(block, result);
    return true;
  });
}

/** The latest steps that hold instructions, which a fold drops only if it must. */
export function instructionSteps({ view, budget, settings, instructionStubs }: Plan): Set<ViewStep> {
  const spared = new Set<ViewStep>();
  const seen = new Set<string>();
  let room = SPARED_SHARE * budget;
  for (const step of [...view.droppable].reverse()) {
    const blocks = step.results
      .flatMap((result) =>
        instructionsOf(result).filter((block) => result.fate !== "elided" || instructionStubs.get(block) === result),
      )
      .filter((block) => !seen.has(block));
    const tokens = blocks.reduce((sum, block) => sum + settings.scanner.tokens(block), step.messageTokens.actions);
    if (blocks.length === 0 || tokens > room) continue;
    room -= tokens;
    spared.add(step);
    for (const block of blocks) seen.add(block);
  }
  return spared;
}
