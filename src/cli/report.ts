// A report, for people.
import type { Report } from "../report.js";

/** Of each action, only the changes that saved the most are listed. */
const LISTED = 8;

export const number = (value: number): string => value.toLocaleString("en-US");

export function describeReport(report: Report): string {
  const { format, steps, backend, tokensBefore, tokensAfter, budget, folds } = report;
  const saved = tokensBefore > 0 ? Math.round(100 * (1 - tokensAfter / tokensBefore)) : 0;
  const fit = report.fits ? "fits" : `DOES NOT FIT, ${number(report.shortfall)} over`;
  const lines = [
    `${format}, ${number(steps)} step${steps === 1 ? "" : "s"}, on ${backend}`,
    `tokens   ${number(tokensBefore)} -> ${number(tokensAfter)} (${saved}% fewer)`,
    `parts    ${Object.entries(report.parts)
      .map(([part, tokens]) => `${part} ${number(tokens)}`)
      .join(", ")}`,
    `budget   ${budget === null ? "none (give --window to let steps be dropped)" : `${number(budget)}: ${fit}`}`,
    `folds    ${folds.length === 0 ? "none" : `${folds.length}, at step ${folds.length > 12 ? "…, " : ""}${folds.slice(-12).join(", ")}`}`,
  ];
  for (const action of ["capped", "summarized", "elided", "dropped"]) {
    const changes = report.changes.filter((change) => change.action === action);
    if (changes.length === 0) continue;
    const noun = changes.some(({ kind }) => kind === "step") ? "part" : "result";
    lines.push(`${action.padEnd(8)} ${changes.length} ${noun}${changes.length === 1 ? "" : "s"}`);
    const largest = changes.toSorted((a, b) => b.tokensBefore - b.tokensAfter - (a.tokensBefore - a.tokensAfter));
    for (const { ref, step, tool, kind, reason, tokensBefore: before, tokensAfter: after } of largest.slice(
      0,
      LISTED,
    )) {
      const what = `${tool.replace(/[\n\t]/g, " ")} (${kind}, ${reason})`.trimStart();
      lines.push(
        `  ${ref.padEnd(12)} step ${String(step).padEnd(4)} ${number(before).padStart(8)} -> ${number(after).padEnd(6)} ${what}`,
      );
    }
    if (changes.length > LISTED) lines.push(`  and ${changes.length - LISTED} smaller`);
  }
  return [...lines, ...report.warnings.map((warning) => `warning: ${warning}`)].join("\n");
}
