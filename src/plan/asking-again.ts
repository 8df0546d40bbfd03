// Whether a call asks for what a cut hid. Its answer must then be shown, or the agent would go round in circles.
import type { Action } from "../rules/action.js";
import { unwrap } from "../rules/wrapping.js";
import type { ViewResult } from "./view/entries.js";

/** What differs between two runs that say the same: clock times and durations. */
const TIMING = /\d\d:\d\d:\d\d(?:[.,]\d{1,9})?|\b\d{1,9}(?:\.\d{1,9})? ?(?:[mµn]?s|sec(?:onds?)?)\b/g;
/** The same command with its output piped on, as in `npm test 2>&1 | sed -n 6,900p`. */
const PIPED_ON = /^ *(?:2>&1 *)?\|[^|]/;

/** Whether the view lacks some of a result, pointers aside. */
export function hidesSome({ fate, preview }: ViewResult): boolean {
  return fate === "capped" ? preview !== undefined && !preview.whole : fate !== "whole";
}

/** A harness's header has an id and a time of its own for each run. */
function essence(text: string): string {
  const { start, end } = unwrap(text);
  return text.slice(start, end).replace(TIMING, "");
}

export function saysTheSame(a: string, b: string): boolean {
  return a === b || (Math.abs(a.length - b.length) <= a.length / 20 && essence(a) === essence(b));
}

export function pipesOn({ key }: Action, earlier: Action): boolean {
  return earlier.key !== "" && key.startsWith(earlier.key) && PIPED_ON.test(key.slice(earlier.key.length));
}

/** Whether a read of the file that `cut` read asks for a part of it. The tail of a log that has grown is a poll. */
export function readsOn({ action, kind }: ViewResult, cut: ViewResult): boolean {
  return action.key !== cut.action.key && (kind.limit !== "cap" || (action.firstLine ?? 1) > 1);
}
