// What recall's queries of 100,000 rows cost, beside a JSON.parse of the same data.
import { compact, type RecallQuery, recall } from "../../src/index.js";
import { flat } from "./inputs.js";
import { race, ratioOf, spell } from "./race.js";
import { columns } from "./table.js";

const ROWS = 100_000;

const QUERIES: Record<string, Omit<RecallQuery, "ref">> = {
  "the top five": { sort: "amount desc", limit: 5 },
  "two conditions": {
    where: [
      { column: "region", op: "=", value: "APAC" },
      { column: "amount", op: ">", value: 2650 },
    ],
  },
  "sums by group": { groupBy: "region", stats: "amount" },
  "since a date": { where: [{ column: "day", op: ">=", value: "2024-09-01" }], stats: "qty" },
};

export function query(): string {
  const orders = Array.from({ length: ROWS }, (_, at) => ({
    id: 10_001 + at,
    day: `2024-0${1 + (at % 9)}-${10 + (at % 17)}`,
    region: ["EMEA", "APAC", "AMER"][at % 3]!,
    qty: 1 + (at % 7),
    amount: (2000 + ((at * 7919) % 3001) * 90) / 100,
  }));
  const json = flat(JSON.stringify(orders));
  const forms = {
    CSV: flat([Object.keys(orders[0]!), ...orders.map(Object.values)].join("\n")),
    JSON: json,
    "JSON lines": flat(orders.map((order) => JSON.stringify(order)).join("\n")),
  };
  const rows = Object.entries(forms).map(([form, content]) => {
    const truth = [
      { role: "user", content: "Look at the orders." },
      { role: "assistant", content: [{ type: "tool_use", id: "c1", name: "export_orders", input: {} }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "c1", content }] },
    ];
    const { ref } = compact(truth).report.changes[0]!;
    const ratios = Object.values(QUERIES).map((asked) => {
      const ask = () => recall(truth, { ref, ...asked });
      if (!ask().text.includes(`of ${ROWS} rows match`)) throw new Error(ask().text);
      const times = race({ ask, parse: () => JSON.parse(json) });
      return spell(ratioOf(times.ask!, times.parse!));
    });
    return [form, ...ratios];
  });
  return columns([["A query of 100,000 rows, times a JSON.parse", ...Object.keys(QUERIES)], ...rows]);
}
