// A result as the planner would have it on arrival, without the planner.

import { type Context, cutToFit, cutToLimit, kindOf } from "../../src/kinds/index.js";
import { readAction } from "../../src/rules/action.js";
import { scannerFor } from "../../src/scan/index.js";

export const REF = "r1-abcdef";
const LIMITS = { cap: 1200, document: 8000 };

/** A string is a command line. */
type Given = string | readonly [tool: string, input: unknown];

export function arriving(given: Given, output: string | string[], packing: Context["packing"] = "on", question = "") {
  const [name, input] = typeof given === "string" ? ["bash", { command: given }] : given;
  const action = readAction({ id: "c1", name, input, leaves: [] });
  const text = [output].flat().join("\n");
  const kind = kindOf(action, text, Array.isArray(output) ? output : undefined);
  const asked = () => ({ question, said: "" });
  const context = { scanner: scannerFor(), action, ref: REF, failures: [], packing, asked };
  const limit = kind.limit === "cap" ? LIMITS.cap : LIMITS.document;
  return {
    kind: kind.name,
    get preview() {
      return cutToLimit(kind, text, limit, LIMITS, context);
    },
    cutTo: (maxTokens: number) => cutToFit(kind, text, maxTokens, context),
  };
}

/** The last line like `heading` that stands above `line`. */
export function headingAbove(text: string, line: string, heading: RegExp) {
  const lines = text.split("\n");
  return lines.slice(0, lines.indexOf(line)).findLast((above) => heading.test(above));
}
