// A check's findings, for people.
import { brief } from "../../text/clip.js";
import { counted, inOneLine } from "../audit-text.js";
import { number } from "../report.js";
import type { Disagreement, Findings } from "./findings.js";
import { isSame, type NextAction } from "./trial.js";

/** `--json` has the rest. */
const LISTED_CUTS = 5;
const ACTION_LENGTH = 200;

const VERDICTS: Readonly<Record<Findings["verdict"], string>> = {
  worse: "The view changes what this model does next.",
  "no worse":
    "The view does no harm that these samples can show: it is less than 10 points behind the truth, if at all.",
  "too few":
    "These samples show no harm, but are too few to rule out a loss of 10 points. Give more --samples or runs.",
  "too random": "This model seldom repeats its own action, so this check cannot tell whether the view does harm.",
};

const percent = (share: number): string => `${Math.round(100 * share)}%`;
const points = (share: number): string => `${share > 0 ? "+" : ""}${Math.round(100 * share)}`;

function actionText(action: NextAction): string {
  const text =
    "text" in action
      ? `says: ${action.text}`
      : action.calls.map(({ tool, input }) => `${tool} ${JSON.stringify(input)}`).join("; ");
  return inOneLine(brief(text, ACTION_LENGTH));
}

function disagreementText({ run, step, truth, view, recalls, hidden }: Disagreement): string[] {
  const isSure = isSame(...truth);
  const cuts = hidden
    .slice(0, LISTED_CUTS)
    .map(
      ({ ref, tool, step: at, action, tokensBefore, tokensAfter }) =>
        `${ref}, ${inOneLine(tool) || "words"} of step ${at}: ${action}, ${number(tokensBefore)} -> ${number(tokensAfter)} tokens`,
    );
  if (hidden.length > LISTED_CUTS) cuts.push(`and ${hidden.length - LISTED_CUTS} older`);
  if (cuts.length === 0) cuts.push("no result: they were only packed, or tools were left to be loaded");
  return [
    "",
    `${inOneLine(run)}, after step ${step}${isSure ? "" : " (the truth's own two actions differ too)"}`,
    ...truth.slice(0, isSure ? 1 : 2).map((action) => `  truth   ${actionText(action)}`),
    `  view    ${actionText(view)}${recalls > 0 ? ` (after ${counted(recalls, "recall")})` : ""}`,
    ...cuts.map((line, at) => `  ${at ? "      " : "hidden"}  ${line}`),
  ];
}

export function describeFindings({ samples, agreement, intervals, verdict, recalls, disagreements }: Findings): string {
  if (agreement.truth === null || agreement.view === null) return "No sample was completed.";
  const row = (name: string, value: number, [low, high]: readonly [number, number], show = percent): string =>
    `${name.padEnd(32)}${show(value).padStart(5)}  (95% interval ${show(low)} to ${show(high)})`;
  return [
    `${counted(samples, "sample")}, in which the view made ${counted(recalls, "recall")}`,
    row("the truth agrees with itself", agreement.truth, intervals.truth),
    row("the view agrees with the truth", agreement.view, intervals.view),
    row("the difference, in points", agreement.view - agreement.truth, intervals.difference, points),
    VERDICTS[verdict],
    ...disagreements.flatMap(disagreementText),
  ].join("\n");
}
