import { isFields } from "../../check.js";
import type { Bill } from "./index.js";

function add(a: unknown, b: unknown): unknown {
  if (!isFields(a) || !isFields(b)) return (a as number) + (b as number);
  // Tools and models are named by the log, so the keys go through a map.
  const sums = new Map(Object.entries(a));
  for (const [key, value] of Object.entries(b)) sums.set(key, sums.has(key) ? add(sums.get(key), value) : value);
  return Object.fromEntries(sums);
}

/** The bill of several runs, of which there must be one at least. */
export const sumBills = (bills: readonly Bill[]): Bill => bills.reduce((sum, bill) => add(sum, bill) as Bill);
