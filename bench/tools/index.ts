// npm run bench:tools: what lazy tools save with the real definitions of three MCP servers. Tokens are counted by
// o200k_base and the cache is worked out here, from the requests alone, so no figure comes from pinfold's own report.
import { compact, type Options, RECALL_PENDING } from "../../src/index.js";
import { messagesOf, partsOf, unmarked } from "../../test/support/parts.js";
import { checkRequest } from "../../test/support/provider.js";
import { type FormatName, render } from "../../test/support/render.js";
import type { Turn } from "../../test/support/story.js";
import { isDeferred, namesShown, RECALL, toolsIn, toolsShown } from "../../test/support/tools.js";
import { realTokens } from "../quality/count.js";
import { columns } from "../speed/table.js";
import { SYSTEM, scriptedTurns, TASK } from "./run.js";
import { mcpTools } from "./servers.js";

/** Prices are multiples of the input price. Only a cache that needs no markers keeps any prefix of an earlier request. */
const TARGETS = [
  { name: "Claude", format: "anthropic", model: "claude-sonnet-4-5", read: 0.1, write: 1.25, keepsAnyPrefix: false },
  { name: "Responses", format: "openai-responses", model: "gpt-5.4", read: 0.1, write: 1, keepsAnyPrefix: true },
  { name: "Chat", format: "openai-chat", model: "gpt-5.4", read: 0.1, write: 1, keepsAnyPrefix: true },
] as const;
const OUTPUT_PRICE = 5;
const MESSAGE_TOKENS = 4;
const SMALL_WINDOW = 16_000;
const LAZY: Options = { tools: { "*": { lazy: true } }, cache: { mark: true } };

const tools = await mcpTools();
const script = scriptedTurns();
const counts = new Map<string, number>();
const count = (text: string): number => counts.get(text) ?? counts.set(text, realTokens(text)).get(text)!;
const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);
const tokensOfTools = (shown: readonly object[]): number => sum(shown.map((tool) => count(unmarked(tool))));

/** A request as the cache sees it: the front, and then each message. Definitions that a message loads come at the end. */
function piecesOf(format: FormatName, body: unknown): { key: string; tokens: number }[] {
  const front = toolsIn(body).filter((tool) => !isDeferred(tool));
  const parts = partsOf(format, body);
  const messages = messagesOf(body).map((message, index) => {
    const key = unmarked(message);
    const loads = toolsShown(body).filter(({ name }) =>
      key.includes(message.tools ? `"name":"${name}"` : `"tool_name":"${name}"`),
    );
    const texts = parts.filter((part) => part.message === index).map(({ text }) => count(text));
    return { key, tokens: MESSAGE_TOKENS + sum(texts) + tokensOfTools(loads) };
  });
  return [
    { key: unmarked(front), tokens: tokensOfTools(front) + (format === "openai-chat" ? 0 : count(SYSTEM)) },
    ...messages,
  ];
}

/** Without options the run goes without pinfold. The agent loads a tool, in a request of its own, when it is not shown. */
function play({ format, model, read, write, keepsAnyPrefix }: (typeof TARGETS)[number], options?: Options) {
  const declared = options ? [...tools, RECALL] : tools;
  const turns: Turn[] = [];
  const earlier: string[][] = [];
  const run = { requests: 0, cost: 0, firstTools: 0, largest: 0, folds: 0, fits: true, keepsWords: true };

  function send(): unknown {
    const truth = render(format, { model, system: SYSTEM, task: TASK, tools: declared, maxTokens: 1024, turns });
    const { body, report } = options ? compact(truth, options) : { body: truth, report: undefined };
    checkRequest(format, body);
    const pieces = piecesOf(format, body);
    const shared = earlier.map((keys) => {
      const differs = keys.findIndex((key, at) => key !== pieces[at]?.key);
      return differs < 0 ? keys.length : keepsAnyPrefix ? differs : 0;
    });
    const tokens = sum(pieces.map((piece) => piece.tokens));
    const cached = sum(pieces.slice(0, Math.max(0, ...shared)).map((piece) => piece.tokens));
    earlier.push(pieces.map(({ key }) => key));
    const said = partsOf(format, body).flatMap(({ kind, text }) => (kind === "user" ? text : []));
    run.firstTools ||= tokensOfTools(toolsShown(body));
    run.requests++;
    run.cost += read * cached + write * (tokens - cached);
    run.largest = Math.max(run.largest, tokens);
    run.folds = report?.folds.length ?? 0;
    run.fits &&= report?.fits ?? true;
    run.keepsWords &&= [TASK, ...turns.flatMap(({ user }) => user ?? [])].every((words) => said.includes(words));
    return body;
  }

  function take(turn: Turn): unknown {
    turns.push(turn);
    run.cost += OUTPUT_PRICE * count(JSON.stringify([turn.text, turn.calls!.map(({ name, input }) => [name, input])]));
    return send();
  }

  let sent = send();
  for (const turn of script) {
    const { name } = turn.calls![0]!;
    if (!namesShown(sent).includes(name)) {
      const load = { name: "pinfold_recall", input: { tools: [name] }, result: RECALL_PENDING };
      sent = take({ text: "I will load the tool for that first.", calls: [load] });
    }
    if (!namesShown(sent).includes(name)) throw new Error(`${name} was not loaded`);
    sent = take(turn);
  }
  return run;
}

const share = (part: number, whole: number): string =>
  `${Math.round(part).toLocaleString("en-US")} (${((100 * part) / whole).toFixed(1)}%)`;
const rows = TARGETS.flatMap((target) => {
  const plain = play(target);
  const small = { window: SMALL_WINDOW };
  const runs = {
    "no pinfold": plain,
    pinfold: play(target, { cache: LAZY.cache }),
    "lazy tools": play(target, LAZY),
    "pinfold in 16,000": play(target, { ...small, cache: LAZY.cache }),
    "lazy tools in 16,000": play(target, { ...small, ...LAZY }),
  };
  return Object.entries(runs).map(([name, run], at) => [
    at === 0 ? target.name : "",
    name,
    share(run.firstTools, plain.firstTools),
    share(run.cost, plain.cost),
    share(run.largest, plain.largest),
    ...[run.requests, run.folds].map(String),
    ...[run.fits, run.keepsWords].map((holds) => (holds ? "yes" : "NO")),
  ]);
});
console.log(
  `${tools.length} tools, ${script.length} steps. The cost is in tokens at the input price, with the cache and with output.\n`,
);
console.log(
  columns([["", "", "first tools", "cost", "largest request", "requests", "folds", "fits", "user's words"], ...rows]),
);
