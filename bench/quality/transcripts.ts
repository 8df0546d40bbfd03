// Recorded runs, replayed through pinfold and through its rivals, and measured by the same code.
import type { Measure } from "../../src/audit/checks.js";
import { type Totals, totalsOf } from "../../src/audit/totals.js";
import type { Fields } from "../../src/check.js";
import { readRequest } from "../../src/formats/read.js";
import { type FormatName, recallTool } from "../../src/index.js";
import { readSettings } from "../../src/plan/index.js";
import { pageTokensFor } from "../../src/recall/answer.js";
import { type Billed, dollarsFor, lastsAnHour, timesOf } from "./billed.js";
import { type Contender, PRUNE_KEEPS, type Recorded } from "./contenders.js";
import type { Listed } from "./corpus.js";
import { messageCounter, realTokens } from "./count.js";
import { mean, number, percent, sum, table } from "./figures.js";

const RECALL_TOOL = realTokens(JSON.stringify(recallTool("anthropic")));

export interface TranscriptEntry {
  readonly format: FormatName;
  readonly chars: number;
}

/** Shorter runs have little to save, and would only dilute every row. */
const LONG_RUN_CHARS = 100_000;

type Outcome = Totals & { readonly over: number; readonly before: number; readonly after: number };

function rowOf(name: string, outcomes: readonly Outcome[]): string[] {
  const shown = (measure: Measure): string => {
    const tallies = outcomes.map((outcome) => outcome[measure]).filter(({ total }) => total > 0);
    return percent(mean(tallies.map(({ total, hidden }) => 1 - hidden / total)));
  };
  const costs = outcomes.map(({ costBefore, costAfter }) => costAfter / costBefore);
  return [
    name,
    percent(sum(outcomes.map(({ after }) => after)) / sum(outcomes.map(({ before }) => before))),
    percent(mean(outcomes.map(({ tokensBefore, tokensAfter }) => tokensAfter / tokensBefore))),
    percent(mean(costs)),
    percent(Math.max(...costs)),
    ...(["edits", "actions", "failures"] as const).map(shown),
    ...(["folds", "over"] as const).map((count) => number(sum(outcomes.map((outcome) => outcome[count])))),
  ];
}

const METHOD = `These are replays: no model ran, and no task's success was measured. The bill is a percentage of what the providers
charged, in dollars at list prices, over the runs that have usage: with the system text, tools, output and expired caches, and
a recall for each turn that needs something hidden. A token saved is one of o200k_base, though Claude counts more. Sent and
cost are percentages of the uncompacted messages', cost with the model's cache. Edits, actions and failures are the
percentages that stay in view. Those five are means over runs; rewrites and requests over the window are totals.
pinfold has \`thinking: "keep"\` unless a row says otherwise, since no rival handles signed thinking. The rivals get exact token
counts, and actions written in prose as tool calls. \`ClearToolUsesEdit\` keeps its default 3 results and \`pruneMessages\` the
calls of the last ${PRUNE_KEEPS} messages; what they remove stays removed, which spares their cache. \`trimMessages\` keeps the task.`;

/** A run with usage is replayed as it was sent: to its model, with its cache, at its times. */
function recordedOf(text: string, format: FormatName, billed: Billed | undefined): Recorded {
  const cache_control = { type: "ephemeral", ...(billed && lastsAnHour(billed) && { ttl: "1h" }) };
  const body: Fields = {
    ...JSON.parse(text),
    ...(billed && { model: billed.model }),
    ...(format === "anthropic" && { cache_control }),
  };
  const request = readRequest(body, { format });
  const times = billed && timesOf(billed, request.steps.length);
  const { cache, coldSteps } = readSettings({ times }, request);
  const preamble = realTokens(request.envelope.preamble.join(" "));
  const recalled = (source: string): number => Math.min(realTokens(source), pageTokensFor(undefined, 1));
  return { body, request, times, counting: { message: messageCounter(), recalled, preamble, cache, coldSteps } };
}

export async function measureTranscripts(
  entries: readonly Listed<TranscriptEntry>[],
  usage: ReadonlyMap<string, Billed>,
  contenders: readonly Contender[],
): Promise<string[]> {
  const long = entries.filter(({ chars }) => chars >= LONG_RUN_CHARS);
  if (long.length === 0) return [];
  const outcomes = new Map<Contender, Outcome[]>(contenders.map((contender) => [contender, []]));
  for (const [index, { file, format, read }] of long.entries()) {
    console.error(`run ${index + 1} of ${long.length}: ${file}`);
    const billed = usage.get(file);
    const recorded = recordedOf(await read(), format, billed);
    for (const contender of contenders) {
      const series = await contender.replay(recorded);
      const over = series.filter(({ tokensAfter }) => tokensAfter > contender.window).length;
      const dollars = billed
        ? dollarsFor(billed, series, contender.name.startsWith("pinfold") ? RECALL_TOOL : 0)
        : { before: 0, after: 0 };
      outcomes.get(contender)!.push({ ...totalsOf(series), ...dollars, over });
    }
  }
  const requests = sum(outcomes.get(contenders[0]!)!.map((outcome) => outcome.requests));
  const headings = [
    "bill",
    "sent",
    "cost",
    "worst cost",
    "edits",
    "actions",
    "failures",
    "rewrites",
    "over the window",
  ];
  const tables = [...new Set(contenders.map(({ window }) => window))].map((window) => {
    const rows = contenders.filter((one) => one.window === window).map((one) => rowOf(one.name, outcomes.get(one)!));
    return table([`Window ${number(window)}`, ...headings], rows);
  });
  const title = `## ${long.length} runs of ${number(LONG_RUN_CHARS)} characters or more, ${number(requests)} requests`;
  const dollars = sum(outcomes.get(contenders[0]!)!.map(({ before }) => before));
  const charged = `${long.filter(({ file }) => usage.has(file)).length} of them have usage, and cost $${number(dollars)}.`;
  return [title, charged, METHOD, ...tables];
}
