// A ledger's figures, for people.
import { NO_MODEL } from "../../audit/bill/requests.js";
import { LAZY_TOOLS, NO_TOOL } from "../../ledger/cuts.js";
import { type Comparison, type Holdout, LEAST_CONVERSATIONS } from "../../ledger/stats/holdout.js";
import { dayOf, type Stats, type Sums } from "../../ledger/stats/index.js";
import type { Cause } from "../../ledger/stats/misses.js";
import type { ToolStats } from "../../ledger/stats/tools.js";
import { change, counted, dollars, inOneLine, type Money, table } from "../audit-text.js";
import { number } from "../report.js";

/** `--json` has the rest. */
const LISTED = { days: 14, conversations: 10, tools: 10 };

const CAUSES: Readonly<Record<Cause, string>> = {
  marker: "No cache marker covered the history",
  pause: "A pause outlasted the cache",
  model: "The model changed",
  tools: "Your tools changed",
  settings: "A setting changed (tool choice, thinking, effort or format)",
  system: "Your system text changed",
  fold: "A fold of pinfold's rewrote the history",
  options: "pinfold's options changed",
  edit: "An earlier message was edited",
  short: "The history was too short to be cached",
  unknown: "The provider missed, for no cause that pinfold can see,",
};

function sumsTable(heading: string, rows: readonly (readonly [string, Sums])[], money: Money): string[] {
  return table([
    [heading, "requests", "input", "cached", "output", "bill", "recalls", "|", "saved (est.)", "change"],
    ...rows.map(([name, { requests, unmeasured, unpriced, usage, dollars: paid, recalls, estimated }]) => {
      const input = usage.uncached + usage.read + usage.written;
      const hasPrice = requests > unmeasured + unpriced;
      return [
        inOneLine(name).slice(0, 40),
        number(requests),
        ...(input > 0
          ? [number(input), `${Math.round((100 * usage.read) / input)}%`, number(usage.output)]
          : ["-", "-", "-"]),
        hasPrice ? money(paid) : "-",
        number(recalls),
        "|",
        ...(hasPrice ? [money(estimated.saved), change(estimated.dollarsWithoutPinfold, paid)] : ["-", "-"]),
      ];
    }),
  ]);
}

function headline({ total, models }: Stats, money: Money): string[] {
  const { requests, unmeasured, unpriced, failed, dollars: paid, estimated } = total;
  const { saved, dollarsWithoutPinfold: without, tokensBefore, tokensAfter } = estimated;
  const priced = requests - unmeasured - unpriced;
  const verdict = `pinfold ${saved < 0 ? "LOST" : "saved"} ${money(Math.abs(saved))} (${change(without, paid, 1)})`;
  const priceAdvice = models.flatMap(({ model, unpriced: count }) => {
    const flag = `--price ${model === NO_MODEL ? "" : `${inOneLine(model)}=`}INPUT,OUTPUT`;
    return count > 0 ? `no price is known for ${inOneLine(model)}, ${counted(count, "request")}: give ${flag}` : [];
  });
  const notes = [
    ...(unmeasured > 0
      ? [`${counted(unmeasured, "request")} had no usage; a Chat stream has it only with stream_options.include_usage`]
      : []),
    ...priceAdvice,
    ...(failed > 0 ? [`the provider refused ${counted(failed, "more request")}`] : []),
  ];
  return [
    `measured   ${money(paid)} for ${counted(priced, "request")}: the providers' own usage, at list prices`,
    ...notes.map((note) => `           ${note}`),
    `estimated  ${priced > 0 ? `${verdict}: without it and its recalls, about ${money(without)}` : "no saving in dollars can be told"}`,
    `           input tokens ${number(tokensBefore)} -> ${number(tokensAfter)} (${change(tokensBefore, tokensAfter)})`,
  ];
}

/** In a POSIX shell's single quotes. */
const quoted = (value: object): string => `'${inOneLine(JSON.stringify(value)).replaceAll("'", "'\\''")}'`;

function remedyFor(tool: string): string {
  if (tool === LAZY_TOOLS) return 'take "lazy" off the tools that are loaded most';
  return tool === NO_TOOL ? "give a larger --window" : `give --tools ${quoted({ [tool]: { protect: true } })}`;
}

function toolsSection(tools: readonly ToolStats[], money: Money): string[] {
  const cut = tools.filter(({ cuts, recalls }) => cuts + recalls > 0);
  if (cut.length === 0) return [];
  const rows = cut
    .slice(0, LISTED.tools)
    .map(({ tool, cuts, recalls, rate, saved }) => [
      inOneLine(tool).slice(0, 60),
      number(cuts),
      number(recalls),
      rate?.toFixed(2) ?? "-",
      "|",
      money(saved),
    ]);
  const losses = cut
    .filter(({ recalls, saved }) => recalls > 0 && saved < 0)
    .map(
      ({ tool, saved }) =>
        `The cuts of ${inOneLine(tool)} are recalled so often that they lose about ${money(-saved)}. To stop them, ${remedyFor(tool)}`,
    );
  return [...table([["tool", "results cut", "recalls", "for each cut", "|", "saved (est.)"], ...rows]), ...losses];
}

function missesSection({ misses, total }: Stats, money: Money): string[] {
  const lines = misses.map(({ cause, requests, tokens, dollars: price }) => {
    const lost = `${number(tokens)} tokens`;
    return `  ${CAUSES[cause]} in ${number(requests)} of ${counted(total.requests, "request")}: ${price > 0 ? `${money(price)}, ${lost}` : lost}`;
  });
  return lines.length > 0 ? ["Why the cache missed (the misses are measured, the causes worked out)", ...lines] : [];
}

function holdoutSection(holdout: Holdout | null): string[] {
  if (!holdout) return [];
  const line = (name: string, comparison: Comparison, show: (mean: number) => string): string => {
    const { conversations, mean, ratio, interval, verdict } = comparison;
    if (!interval) {
      const have = `${number(conversations.compacted)} compacted and ${number(conversations.holdout)} held out`;
      return `  ${name}  too few conversations to tell: ${have}${name.startsWith("dollars") ? " with a price" : ""}, and each group needs ${LEAST_CONVERSATIONS}`;
    }
    const [low, high] = interval.map((end) => (Number.isFinite(end) ? change(1, end) : "any more"));
    const says =
      verdict === "no difference shown"
        ? "so these conversations are too few to tell a difference, if there is one"
        : `${verdict} with pinfold`;
    return `  ${name}  ${show(mean.compacted!)} against ${show(mean.holdout!)}: ${change(1, ratio!)} (95% interval ${low} to ${high}), ${says}`;
  };
  const { compacted, holdout: held } = holdout.requests.conversations;
  return [
    `Holdout (measured): the mean of ${counted(compacted, "compacted conversation")} against that of ${number(held)} held out`,
    line("dollars ", holdout.dollars, (mean) => dollars(mean)),
    line("requests", holdout.requests, (mean) => mean.toFixed(1)),
  ];
}

export function describeStats(stats: Stats): string {
  const money: Money = (amount) => {
    const digits = dollars(Math.abs(amount), stats.total.dollars);
    return amount < 0 && /[1-9]/.test(digits) ? `-${digits}` : digits;
  };
  const { days, models, conversations } = stats;
  const some = (noun: string, shown: number, all: number): string =>
    all > shown ? `${noun} (${shown} of ${number(all)})` : noun;
  return [
    headline(stats, money),
    sumsTable(
      some("day", LISTED.days, days.length),
      days.slice(-LISTED.days).map((sums) => [sums.day, sums]),
      money,
    ),
    sumsTable(
      "model",
      models.map((sums) => [sums.model, sums]),
      money,
    ),
    sumsTable(
      some("conversation", LISTED.conversations, conversations.length),
      conversations
        .slice(0, LISTED.conversations)
        .map((sums) => [`${sums.conversation.slice(0, 8)} ${dayOf(sums.start)}`, sums]),
      money,
    ),
    toolsSection(stats.tools, money),
    missesSection(stats, money),
    holdoutSection(stats.holdout),
  ]
    .flatMap((lines) => lines.join("\n") || [])
    .join("\n\n");
}
