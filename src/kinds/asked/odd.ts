import { oddValuesWithinLines } from "../../cut/odd-values.js";
import { changed } from "../context.js";
import type { Context } from "../kind.js";

/** More odd values than this would crowd out the assistant's own words. */
const MOST_VALUES = 12;

/** Records in one long line are cut as a page, by what was asked. This asks for their odd values too, if they have any. */
export function askingForOdd(text: string, context: Context): Context | undefined {
  const values = oddValuesWithinLines(text).slice(0, MOST_VALUES);
  if (values.length === 0) return undefined;
  const { question, said } = context.asked();
  return changed(context, { asked: () => ({ question, said: `${values.join("\n")}\n${said}` }) });
}
