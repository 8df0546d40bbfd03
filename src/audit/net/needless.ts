// A run's recalls answer the cuts that it was recorded with. A replay that hides less would not have caused them all.
import type { Request } from "../../formats/read.js";
import type { Plan } from "../../plan/index.js";
import { parseRef } from "../../refs.js";
import { onlyRecalls, recallsIn, refsOf } from "./recalls.js";

/** Gives a function to call as the plan grows. It answers how many of the view's tokens are such recalls. */
export function needlessRecalls({ steps }: Request, { view }: Plan): () => number {
  const needless: number[] = [];
  let looked = 0;

  /** Only a marker tells the model a ref, so a result without one cannot have been asked for. */
  function hasNoMarker(text: string): boolean {
    const ref = parseRef(text);
    if (ref?.of !== "result") return ref !== undefined && view.steps[ref.position]?.dropped === false;
    const result = view.results[ref.position - 1];
    return result !== undefined && (result.fate === "whole" || result.reason === "packed");
  }

  return () => {
    for (; looked < view.steps.length; looked++) {
      const refs = onlyRecalls(steps[looked]!) ? recallsIn(steps[looked]!).flatMap(refsOf) : [];
      if (refs.length > 0 && refs.every(hasNoMarker)) needless.push(looked);
    }
    return needless.reduce((sum, index) => sum + view.steps[index]!.tokens, 0) * view.unit;
  };
}
