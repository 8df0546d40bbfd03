// Audits, for people.
import type { Bill } from "../audit/bill/index.js";
import { MEASURES, type Measure } from "../audit/checks.js";
import type { RecordedRun, Recording } from "../audit/logs/index.js";
import type { BilledAudit } from "../audit/runs.js";
import type { Totals } from "../audit/totals.js";
import { change, dollars, inOneLine, table } from "./audit-text.js";
import { number } from "./report.js";

export interface AuditedRun
  extends BilledAudit,
    Pick<RecordedRun, "label" | "source">,
    Pick<Recording, "skippedLines"> {
  readonly file: string;
}

const NAME_WIDTH = 36;
const HEADINGS = ["run", "requests", "tokens", "cost", "folds", "edits", "actions", "failures", "re-reads", "bill"];
const HIDDEN: Readonly<Record<Measure, string>> = {
  edits: "edits quote text that is gone from the view",
  actions: "actions use a name that is gone",
  failures: "failure lines of the newest results are gone",
  rereads: "re-reads ask for something that was cut",
};

const nameOf = ({ file, label }: AuditedRun): string => inOneLine(label ? `${file} (${label})` : file);

function rowOf(name: string, totals: Totals, bill: Bill, whole: Bill): string[] {
  return [
    name.length > NAME_WIDTH ? `…${name.slice(1 - NAME_WIDTH)}` : name,
    number(totals.requests),
    change(totals.tokensBefore, totals.tokensAfter),
    change(totals.costBefore, totals.costAfter),
    number(totals.folds),
    ...MEASURES.map((measure) => `${totals[measure].hidden}/${totals[measure].total}`),
    bill.requests > 0 ? dollars(bill.dollars, whole.dollars) : "-",
  ];
}

/** Where nothing was looked for, nothing was found hidden, and that must not read as an all-clear. */
function describeHidden(total: Totals): string[] {
  const checked = MEASURES.filter((measure) => total[measure].total > 0);
  const unchecked = MEASURES.filter((measure) => total[measure].total === 0);
  const lines = checked.map(
    (measure) => `${number(total[measure].hidden)} of ${number(total[measure].total)} ${HIDDEN[measure]}`,
  );
  if (unchecked.length > 0) lines.push(`not known for ${unchecked.join(", ")}: none was found to check`);
  if (total.unparsed > 0) lines.push(`${number(total.unparsed)} actions no longer parse`);
  const warning =
    "warning: no action was found to check, so this does not show that the views are safe; " +
    "if the actions are written in prose, give --format text-protocol";
  return [
    ...lines.map((line, at) => `${at ? "      " : "hidden"}  ${line}`),
    ...(total.edits.total + total.actions.total === 0 ? [warning] : []),
  ];
}

export function describeAudits(runs: readonly AuditedRun[], total: Totals, bill: Bill): string {
  const rows = runs.map((run) => rowOf(nameOf(run), run, run.bill, bill));
  if (runs.length > 1) rows.push(rowOf(`all ${number(runs.length)} runs`, total, bill, bill));
  const sum = (before: number, after: number): string =>
    `${number(before)} -> ${number(after)} (${change(before, after)})`;
  const overflows = runs.reduce((count, run) => count + run.overflows, 0);
  const torn = new Map(runs.flatMap(({ file, skippedLines }) => (skippedLines.length ? [[file, skippedLines]] : [])));
  return [
    ...table([HEADINGS, ...rows]),
    "",
    `tokens  ${sum(total.tokensBefore, total.tokensAfter)}, sent over all requests`,
    `cost    ${sum(total.costBefore, total.costAfter)}, in tokens at the full input price`,
    ...describeHidden(total),
    ...(overflows > 0 ? [`warning: the view is over the budget in ${number(overflows)} of the requests`] : []),
    ...Array.from(torn, ([file, lines]) => {
      const more = lines.length > 1 ? ` and ${lines.length - 1} more` : "";
      return `warning: ${inOneLine(file)}: left out line ${lines[0]}${more}, not JSON`;
    }),
  ].join("\n");
}

export function describeMisses(runs: readonly AuditedRun[]): string {
  return runs
    .flatMap((run) => {
      const lines = run.series.flatMap(({ step, misses }) =>
        misses.map(({ measure, text }) => `  step ${String(step).padEnd(5)} ${measure.padEnd(8)}  ${inOneLine(text)}`),
      );
      return lines.length > 0 ? ["", nameOf(run), ...lines] : [];
    })
    .join("\n");
}
