// Each kind of result through a cold `compact`: what 1 MB costs, what ten times the size costs, and two kinds beside
// the parser that they cannot do without.
import { Parser } from "htmlparser2";
import type { Report } from "../../src/index.js";
import { coldCompact } from "./jobs.js";
import { figure, median, race, ratioOf, spell } from "./race.js";
import { RESULTS, type Result } from "./results.js";
import { columns } from "./table.js";

const LENGTH = 1e6;
/** Too small for the smaller size too, so that a kind which is cut only to the window is cut at both. */
const WINDOW = 20_000;

const PARSERS: Record<string, readonly [name: string, parse: (text: string) => unknown]> = {
  page: ["htmlparser2", (text) => new Parser({}).end(text)],
  json: ["JSON.parse", JSON.parse],
};

export function cutterOf({ tool, input, text }: Result): () => Report {
  const call = { id: "a", type: "function", function: { name: tool, arguments: JSON.stringify(input) } };
  const messages = [
    { role: "user", content: "How long is the refund of a coupon kept?" },
    { role: "assistant", content: null, tool_calls: [call] },
    { role: "tool", tool_call_id: "a", content: text },
  ];
  return () => (coldCompact({ messages }, WINDOW) as { report: Report }).report;
}

export function kinds(): string {
  const rows = Object.entries(RESULTS).map(([name, make]) => {
    const result: Result = make(LENGTH);
    const [parser, parse] = PARSERS[name] ?? [];
    const large = cutterOf(result);
    const times = race({
      small: cutterOf(make(LENGTH / 10)),
      large,
      ...(parse && { parse: () => parse(result.text) }),
    });
    return [
      name,
      large().changes[0]?.kind ?? "not cut",
      figure(median(times.large!)),
      spell(ratioOf(times.large!, times.small!)),
      parser ? `${spell(ratioOf(times.large!, times.parse!))} of ${parser}` : "",
    ];
  });
  return columns([["A result", "taken for", "ms for 1 MB", "times the time of 100 KB", "times the time"], ...rows]);
}
