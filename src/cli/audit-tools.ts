// What is sent every time, for people: tools that nothing called, and the bill with lazy tools and cache markers.
import type { Bill } from "../audit/bill/index.js";
import { sumOf } from "../audit/totals.js";
import { change, counted, inOneLine, type Money, table } from "./audit-text.js";
import { number } from "./report.js";

/** The other tools are one row. */
const LISTED_TOOLS = 10;

function unusedTable({ tools, dollars: whole }: Bill, money: Money): string[] {
  const unused = Object.entries(tools.unused).sort(([, a], [, b]) => b.dollars - a.dollars);
  if (unused.length === 0) return [];
  const row = (name: string, some: typeof unused): string[] => {
    const cost = sumOf(some, ([, { dollars }]) => dollars);
    return [
      `  ${name}`,
      number(sumOf(some, ([, { tokens }]) => tokens)),
      money(cost),
      `${((100 * cost) / whole).toFixed(1)}%`,
    ];
  };
  const rest = unused.slice(LISTED_TOOLS);
  return [
    "",
    ...table([
      ["declared, and never called in its run", "tokens sent", "", ""],
      ...unused.slice(0, LISTED_TOOLS).map((tool) => row(inOneLine(tool[0]).slice(0, 60), [tool])),
      ...(rest.length > 0 ? [row(`${number(rest.length)} more`, rest)] : []),
      ...(unused.length > 1 ? [row(`all ${counted(unused.length, "tool")}`, unused)] : []),
    ]),
  ];
}

function optionsTable({ tools, savings, dollars }: Bill, money: Money): string[] {
  const saved: [string, number][] = [
    ["lazy tools (--lazy)", tools.lazy],
    ["cache markers (--mark-cache)", savings.cache],
    ["both", tools.lazy && savings.cache && savings.cache + tools.lazyAfterMarkers],
  ];
  const rows = saved
    .filter(([, amount]) => amount !== 0)
    .map(([name, amount]) => [`  ${name}`, money(dollars - amount), change(dollars, dollars - amount, 1)]);
  return rows.length > 0 ? ["", ...table([["the bill with nothing cut, but with", "", ""], ...rows])] : [];
}

export const describeTools = (bill: Bill, money: Money): string[] => [
  ...unusedTable(bill, money),
  ...optionsTable(bill, money),
];
