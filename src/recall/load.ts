// The recall tool's other use: to load lazy tools. Only `compact` can do that, so `recall` merely acknowledges the call.
import { parseRef } from "../refs.js";
import { fieldsOf } from "./query.js";

/** It is true whether or not any tool is lazy. Where one is, `compact` puts the exact answer in its place. */
export const LOADED = "[pinfold: whichever of these tools exist are now declared; call them directly]";

/** No task needs more at once, and each entry is a search. */
const MOST_ASKED = 50;

/** The names, patterns or words in a call's `tools`. Models also write that list as one string, or as JSON in one. */
export function toolsAsked(given: unknown): { asked: string[]; hasRef: boolean } {
  const { tools, ref } = fieldsOf(given);
  const entries = [tools].flat().flatMap((entry) => (typeof entry === "string" ? entry.split(/[,"'[\]]/) : []));
  const asked = entries.map((entry) => entry.trim()).filter((entry) => entry && entry !== "null");
  return { asked: asked.slice(0, MOST_ASKED), hasRef: typeof ref === "string" && Boolean(parseRef(ref)) };
}
