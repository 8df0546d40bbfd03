// A stand-in for a model, so that the page works with no key. Like a real one, it knows only what its request shows.
import { generateId, type LanguageModel, simulateReadableStream } from "ai";
import { BROKEN_LINE, FIXED_LINE } from "../checkout/shop.js";

type Model = Extract<LanguageModel, { specificationVersion: "v3" }>;
type Request = Parameters<Model["doStream"]>[0];
type Chunk = Awaited<ReturnType<Model["doStream"]>>["stream"] extends ReadableStream<infer Part> ? Part : never;
type Reply = [words: string, tool?: string, input?: object];

/** A tool's result, with its call's input and the words that the call came with. */
interface Result {
  tool: string;
  input: object;
  words: string;
  text: string;
  failed: boolean;
}

export const SUGGESTIONS = [
  "Fix the failing test.",
  "Add up the paid orders by country.",
  "How long did the refunds/export tests take?",
];

const COUPONS = "src/coupons.ts";
const RECALL = "pinfold_recall";

function resultsIn(prompt: Request["prompt"]): Result[] {
  let [words, input] = ["", {}];
  return prompt.flatMap(({ content }) =>
    (typeof content === "string" ? [] : content).flatMap((part) => {
      if (part.type === "text") words = part.text;
      if (part.type === "tool-call") input = Object(part.input);
      if (part.type !== "tool-result" || !("value" in part.output)) return [];
      const { value, type } = part.output;
      return { tool: part.toolName, input, words, text: String(value), failed: type === "error-text" };
    }),
  );
}

/** The ref in the marker of a tool's latest result. */
const refOf = (tool: string, results: readonly Result[]): string | undefined =>
  /ref (r\d+-\w+)/.exec(results.findLast((result) => result.tool === tool)?.text ?? "")?.[1];

function fix(last: Result | undefined): Reply {
  if (last?.tool === "edit_file") return ["Running the tests again.", "run_tests"];
  if (last?.tool === "read_file") {
    if (!last.text.includes(BROKEN_LINE)) return ["The tests fail, but not by the one bug that my script knows."];
    const edit = { path: COUPONS, old_string: BROKEN_LINE, new_string: FIXED_LINE };
    return ["The code is lower-cased, but the keys are upper case.", "edit_file", edit];
  }
  if (last?.tool !== "run_tests") return ["I'll run the tests.", "run_tests"];
  const failure = /^FAIL (.*)/m.exec(last.text)?.[1];
  if (failure) return [`A test fails: ${failure}. I'll read the coupon code.`, "read_file", { path: COUPONS }];
  const passed = /^Tests: \d+ passed.*/m.exec(last.text)?.[0];
  return [passed ? `Nothing fails now. ${passed}` : "I cannot tell from this log whether the tests passed."];
}

function addUpOrders(asked: string, last: Result | undefined, results: Result[], declared: string[]): Reply {
  if (last?.tool === RECALL && "stats" in last.input) {
    const groups = Array.from(last.text.matchAll(/^(.+?): rows (\d+);.*? sum ([\d.]+)/gm));
    if (groups.length === 0) return [`The query gave no sums: ${last.text}`];
    const lines = groups.map(([, name, rows, sum]) => `${name}: €${sum} from ${rows} orders`);
    const all = Number(/in (\d+) groups/.exec(last.text)?.[1] ?? groups.length);
    return [[groups.length < all ? `The largest ${groups.length} of ${all}:` : "They add up to:", ...lines].join("\n")];
  }
  if (!declared.includes("export_orders"))
    return ["I'll load the tool for that.", RECALL, { tools: ["export_orders"] }];
  const ref = refOf("export_orders", results);
  if (!ref && last?.tool === "export_orders") return ["My script only adds up a table that was cut."];
  if (!ref) return ["I'll export the orders.", "export_orders"];
  const status = /\b(paid|open|refunded)\b/.exec(asked)?.[1];
  const group = /\bby (\w+)/.exec(asked)?.[1] ?? "status";
  const query = {
    ref,
    where: status ? [{ column: "status", op: "=", value: status }] : [],
    groupBy: group === "month" ? "month(day)" : group,
    stats: "total",
  };
  return ["I see only a few rows, so I'll query them all.", RECALL, query];
}

function addUpTimes(area: string, last: Result | undefined, results: Result[]): Reply {
  if (last?.tool !== RECALL) {
    const ref = refOf("run_tests", results);
    if (ref) return ["Those lines are not in my view. I'll recall them.", RECALL, { ref, search: area }];
    return last ? ["My script only recalls from a log that was cut."] : ["I need a test run for that.", "run_tests"];
  }
  // The sums so far go in its own words, since earlier pages may leave the view.
  const [, counted = 0, summed = 0] = /^So far (\d+) tests, (\d+) ms/.exec(last.words) ?? [];
  const times = Array.from(last.text.matchAll(/\((\d+) ms\)$/gm), ([, ms]) => Number(ms));
  const count = Number(counted) + times.length;
  const total = times.reduce((sum, ms) => sum + ms, Number(summed));
  // One marker counts a search's hits. Any other stands for text that is not here.
  const gaps = last.text.match(/\[pinfold:[^\]]*\]/g)?.filter((marker) => !marker.endsWith(" match]")) ?? [];
  const offset = gaps.length === 1 && Number(/again with offset (\d+)/.exec(gaps[0]!)?.[1]);
  if (offset) return [`So far ${count} tests, ${total} ms. I'll get the next page.`, RECALL, { ...last.input, offset }];
  if (count === 0) return [`I found no tests of ${area}.`];
  if (gaps.length > 0) return [`Only a part of the list is in my view: ${count} tests, which took ${total} ms.`];
  return [`I recalled ${count} tests of ${area}. They took ${total} ms in all.`];
}

function replyTo({ prompt, tools = [] }: Request): Reply {
  const said = prompt.flatMap((message) => (message.role === "user" ? message.content : []));
  const texts = said.flatMap((part) => (part.type === "text" ? part.text.toLowerCase() : []));
  const asked = texts.findLast((text) => !text.startsWith("[pinfold:")) ?? "";
  const results = resultsIn(prompt);
  const last = prompt.at(-1)!.role === "tool" ? results.at(-1) : undefined;
  const area = /\b[a-z]+\/[a-z]+\b/.exec(asked)?.[0];
  const declared = tools.map(({ name }) => name);

  if (last?.failed) return [`I had to stop, as ${last.tool} could not run: ${last.text}`];
  if (/how long/.test(asked) && area) return addUpTimes(area, last, results);
  if (/add up .*orders/.test(asked)) return addUpOrders(asked, last, results, declared);
  if (/\b(fix|tests?)\b/.test(asked)) return fix(last);
  return ["I am a script, not a model. Try one of the suggestions, or connect a real model."];
}

export const scripted: Model = {
  specificationVersion: "v3",
  provider: "pinfold",
  modelId: "scripted",
  supportedUrls: {},
  doGenerate: () => Promise.reject(new Error("the script only streams")),
  async doStream(request) {
    const [words, toolName, input = {}] = replyTo(request);
    const chunks: Chunk[] = [
      { type: "text-start", id: "words" },
      { type: "text-delta", id: "words", delta: words },
      { type: "text-end", id: "words" },
    ];
    if (toolName) chunks.push({ type: "tool-call", toolCallId: generateId(), toolName, input: JSON.stringify(input) });
    chunks.push({
      type: "finish",
      finishReason: { unified: toolName ? "tool-calls" : "stop", raw: undefined },
      usage: {
        inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 0, text: 0, reasoning: 0 },
      },
    });
    // The delay is long enough to watch the steps arrive.
    return { stream: simulateReadableStream({ chunks, initialDelayInMs: 300 }) };
  },
};
