// Each kind of result through a cold `compact`: what 1 MB costs, what ten times the size costs, and two kinds beside
// the parser that they cannot do without. It races the built package, whose tokenizer is not the one that src/ imports.
import { Parser } from "htmlparser2";
import type * as Pinfold from "../../src/index.js";
import { coldOptions } from "./jobs.js";
import { figure, median, race, ratioOf, spell } from "./race.js";
import { RESULTS, type Result } from "./results.js";
import { columns } from "./table.js";

const { compact }: typeof Pinfold = await import(new URL("../../dist/index.js", import.meta.url).href);

const LENGTH = 1e6;
/** Too small for the smaller size too, so that a kind which is cut only to the window is cut at both. */
const WINDOW = 20_000;

const PARSERS: Record<string, readonly [name: string, parse: (text: string) => unknown]> = {
  page: ["htmlparser2", (text) => new Parser({}).end(text)],
  json: ["JSON.parse", JSON.parse],
};

function cutterOf({ tool, input, text }: Result): () => Pinfold.Report {
  const call = { id: "a", type: "function", function: { name: tool, arguments: JSON.stringify(input) } };
  const messages = [
    { role: "user", content: "How long is the refund of a coupon kept?" },
    { role: "assistant", content: null, tool_calls: [call] },
    { role: "tool", tool_call_id: "a", content: text },
  ];
  return () => compact({ messages }, coldOptions(WINDOW)).report;
}

export function kinds(): string {
  const rows = Object.entries(RESULTS).map(([name, make]) => {
    const result: Result = make(LENGTH);
    const [parser, parse] = PARSERS[name.split(",")[0]!] ?? [];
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
