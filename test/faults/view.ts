import { compact, type Options, recall } from "../../src/index.js";
import { partsOf, resultsOf } from "../support/parts.js";
import { times } from "../support/random.js";
import { type FormatName, optionsFor, render } from "../support/render.js";
import { run, type Story, step } from "../support/story.js";
import { passingLog } from "../support/texts.js";

export function viewOf(format: FormatName, story: Story, given: Options = {}) {
  const options = { ...optionsFor(format), ...given };
  const truth = render(format, story);
  const { body, report } = compact(truth, options);
  const parts = partsOf(format, body);
  return {
    truth,
    body,
    // Most stories ask for no cache, and the warning of that has a test of its own.
    report: { ...report, warnings: report.warnings.filter((text) => !text.includes("no prompt cache")) },
    parts,
    results: resultsOf(format, body).map(({ text }) => text),
    text: parts.map(({ text }) => text).join("\n"),
    recalled: (ref: string, query = {}) =>
      recall(truth, { ref, maxTokens: Number.POSITIVE_INFINITY, ...query }, options).text,
  };
}

/** Steps of some 1,000 tokens each, no two alike. */
export const work = (count: number, stem = "suite") =>
  times(count, (index) => step(run(`npm test ${stem}${index}`, passingLog(55, `${stem}${index}`))));

export const upTo = (story: Story, steps: number): Story => ({ ...story, turns: story.turns.slice(0, steps) });
