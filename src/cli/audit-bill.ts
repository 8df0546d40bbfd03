// A bill, for people.
import type { Bill } from "../audit/bill/index.js";
import type { Parts } from "../audit/bill/parts.js";
import { NO_MODEL } from "../audit/bill/requests.js";
import type { Savings } from "../audit/bill/savings.js";
import { sumOf, type Tally } from "../audit/totals.js";
import { PRESETS, type Preset } from "../options.js";
import { change, counted, dollars, inOneLine, type Money, table } from "./audit-text.js";
import { describeTools } from "./audit-tools.js";
import { number } from "./report.js";

/** The results of the other tools are one row. */
const LISTED_TOOLS = 6;
/** A change that saves less than this share of the bill is not worth advising. */
const WORTH_ADVISING = 0.02;

const PARTS: Readonly<Record<keyof Parts, string>> = {
  opening: "the opening: system text, tools, first messages",
  output: "output",
  pauses: "caches lost to pauses",
  cacheMisses: "caches lost otherwise",
  conversation: "later messages and calls",
};

const CHANGES: Readonly<Record<keyof Savings, string>> = {
  cache: 'Asking for the prompt cache (cache: { mark: true }, or cache_control: { type: "ephemeral" })',
  hourCache: 'The one-hour cache (ttl: "1h")',
  shortCache: "The five-minute cache in place of the one-hour one",
};

/** Without prices there are only shares. */
const noMoney: Money = () => "";

function presetTable(bill: Bill, money: Money): string[] {
  const hidden = ({ hidden, total }: Tally): string => (total > 0 ? `${number(hidden)}/${number(total)}` : "-");
  return table([
    ["preset", money === noMoney ? "" : "bill", "change", "recalls", "edits hidden", "actions", "failures"],
    ...PRESETS.map((preset) => {
      const { dollars: after, recalls, edits, actions, failures } = bill.presets[preset];
      return [
        preset,
        money(after),
        change(bill.withoutPinfold, after, 1),
        number(recalls),
        ...[edits, actions, failures].map(hidden),
      ];
    }),
  ]);
}

function partsTable(bill: Bill, money: Money): string[] {
  type Row = [name: string, amount: number];
  const dearest = (a: Row, b: Row): number => b[1] - a[1];
  const tools = Object.entries(bill.results).sort(dearest);
  const rows: Row[] = [
    ...Object.entries(PARTS).map(([part, name]): Row => [name, bill.parts[part as keyof Parts]]),
    ...tools
      .slice(0, LISTED_TOOLS)
      .map(([tool, amount]): Row => [`results of ${inOneLine(tool).slice(0, 60)}`, amount]),
    ["results of other tools", sumOf(tools.slice(LISTED_TOOLS), ([, amount]) => amount)],
  ];
  const shown = rows.filter(([, amount]) => amount > bill.dollars / 1e6).sort(dearest);
  const share = (amount: number): string => `${((100 * amount) / bill.dollars).toFixed(1)}%`;
  return table([
    ["where it goes", "", ""],
    ...shown.map(([name, amount]) => [`  ${name}`, money(amount), share(amount)]),
  ]);
}

function advice(bill: Bill, preset: Preset, money: Money): string[] {
  const saved = bill.withoutPinfold - bill.presets[preset].dollars;
  const amount = (sum: number): string => money(sum) || `${((100 * sum) / bill.dollars).toFixed(1)}%`;
  const changes: [string, number][] = [
    ...Object.entries(CHANGES).map(([key, name]): [string, number] => [name, bill.savings[key as keyof Savings]]),
    ["An opening of half the size (fewer tools and MCP servers, shorter instructions)", bill.parts.opening / 2],
  ];
  const better = changes
    .filter(([, sum]) => sum > Math.max(WORTH_ADVISING * bill.dollars, saved))
    .sort((a, b) => b[1] - a[1]);
  if (better.length === 0) return [];
  const verdict = saved > 0 ? `saves ${amount(saved)}` : "saves nothing here";
  return [
    "",
    `The ${preset} preset ${verdict}. This would save more:`,
    ...better.map(([name, sum]) => `  ${name}: ${amount(sum)}`),
  ];
}

function basisOf({ requests, estimated }: Bill): string[] {
  if (estimated === 0) return [];
  const which = estimated === requests ? "No request has" : `${number(estimated)} of them have no`;
  return [
    `        ${which} recorded usage, so this is an estimate. It leaves out hidden reasoning, caches that`,
    "        expired or missed, and system text and tools that the file lacks (give their size as --overhead).",
  ];
}

function unpricedOf({ unpriced }: Bill): string[] {
  return Object.entries(unpriced).map(([model, requests]) => {
    const flag = `--price ${model === NO_MODEL ? "" : `${inOneLine(model)}=`}INPUT,OUTPUT`;
    return `no price is known for ${inOneLine(model)}, ${counted(requests, "request")}: give ${flag} in dollars for a million tokens`;
  });
}

function sectionOf(heading: string, bill: Bill, preset: Preset, money: Money): string[] {
  const without = money(bill.withoutPinfold);
  const net =
    bill.withoutPinfold === bill.dollars
      ? []
      : [
          `        That was with pinfold: ${change(bill.withoutPinfold, bill.dollars, 1)} against an estimate${without && ` of ${without}`} without it, which the presets are compared with.`,
        ];
  const tables =
    bill.dollars > 0
      ? [
          "",
          ...presetTable(bill, money),
          "",
          ...partsTable(bill, money),
          ...describeTools(bill, money),
          ...advice(bill, preset, money),
        ]
      : [];
  return bill.requests > 0 ? [`bill    ${heading}`, ...basisOf(bill), ...net, ...tables] : [];
}

/** `inputOnly` is the bill of the requests that have no price, at a price of 1 for input and none for output. */
export function describeBill(bill: Bill, inputOnly: Bill, preset: Preset): string {
  const source = bill.estimated === 0 ? ", from their recorded usage" : "";
  const known = `${dollars(bill.dollars)} for ${counted(bill.requests, "request")}${source}`;
  const unknown = `unknown for ${counted(inputOnly.requests, "request")}; these are shares of the cost of their input alone`;
  return [
    sectionOf(known, bill, preset, (amount) => dollars(amount, bill.dollars)),
    [...unpricedOf(bill), ...sectionOf(unknown, inputOnly, preset, noMoney)],
  ]
    .flatMap((lines) => lines.join("\n") || [])
    .join("\n\n");
}
