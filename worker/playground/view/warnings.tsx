// What makes a run's figures mislead, each with the way to put it right.
import type { Options } from "../../../src/index.js";
import type { Replayed } from "../engine/replay.js";
import { leaving } from "./focus.js";
import { counted, number } from "./words.js";

export function Overflows({
  audit: { overflows, requests, budget },
  window,
}: {
  audit: Replayed;
  window: number | undefined;
}) {
  if (overflows === 0 || budget === null || window === undefined) return null;
  return (
    <p class="warning">
      {number(overflows)} of {counted(requests, "view")} do not fit the budget of {counted(budget, "token")}
      {window > budget
        ? `: the window of ${number(window)}, less the room kept for the reply. Raise the window, or lower that room under More options.`
        : ". Raise the window."}
    </p>
  );
}

export function ProseHint({ options, onChange }: { options: Options; onChange(options: Options): void }) {
  return (
    <p class="warning">
      This run has no tool calls, so there are no results to shorten. If the assistant writes its actions in prose, and
      the user's messages are their output,{" "}
      <button type="button" class="link" onClick={leaving(() => onChange({ ...options, format: "text-protocol" }))}>
        read it that way
      </button>
      .
    </p>
  );
}

/** The report's own. A plan keeps those of every step, and the last ones are of this request. */
export function Warnings({ warnings }: { warnings: readonly string[] }) {
  return warnings.slice(-3).map((warning) => (
    <p key={warning} class="warning">
      {warning}
    </p>
  ));
}
