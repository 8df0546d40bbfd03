// pinfold at several settings, and its rivals, each as a replay of a recorded run.
import { type AuditedRequest, type Counting, type Point, pointsOf, replay } from "../../src/audit/replay.js";
import type { Fields } from "../../src/check.js";
import { type Request, readRequest } from "../../src/formats/read.js";
import { compact, type Options } from "../../src/index.js";
import { PRESETS } from "../../src/options.js";
import { number } from "./figures.js";
import { type Neutral, neutralOf, toChat } from "./neutral.js";
import { clearToolUses, prune, type Rival, trimToWindow } from "./rivals.js";

export interface Recorded {
  readonly body: Fields;
  readonly request: Request;
  readonly counting: Counting;
  /** For each step, where the times of the requests were recorded. */
  readonly times: readonly number[] | undefined;
}

export interface Contender {
  readonly name: string;
  readonly window: number;
  replay(recorded: Recorded): Promise<AuditedRequest[]>;
}

/** Where a rival needs a trigger, it gets the one at which pinfold folds. */
const TRIGGER_SHARE = 0.85;
const LANGCHAIN_TRIGGER = 100_000;
export const PRUNE_KEEPS = 10;

function pinfold(window: number, options: Options = {}): Contender {
  const told = Object.entries(options).map(([key, value]) => `, \`${key}: ${JSON.stringify(value)}\``);
  return {
    name: `pinfold${told.join("")}`,
    window,
    async replay({ body, request, counting, times }) {
      const {
        format: { name: format },
        key,
        raw,
      } = request;
      const settings: Options = { format, window, reserve: 0, tokenScale: 1, thinking: "keep", ...options };
      const viewAt = ({ step, messages }: Point): unknown[] => {
        const sent = { ...body, [key]: raw.slice(0, messages) };
        return compact(sent, { times: times?.slice(0, step + 1), ...settings }).body[key] as unknown[];
      };
      return [...replay(request, viewAt, counting)];
    },
  };
}

function remembering<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}

function rival(name: string, window: number, start: Rival): Contender {
  return {
    name,
    window,
    async replay({ request: recorded, counting }) {
      const inProse = recorded.format.name === "text-protocol";
      const history = neutralOf(recorded);
      const written = remembering((message: Neutral) => toChat(message, inProse));
      const request = readRequest(history.map(written), { format: inProse ? "text-protocol" : "openai-chat" });
      const tokens = remembering((message: Neutral) => {
        const raw = written(message);
        return counting.message(request.format.readMessage(raw, { ...request, afterOpening: true }), raw);
      });
      const viewAt = start({ history, preamble: counting.preamble, tokens });
      const views = new Map<number, Fields[]>();
      for (const { messages } of pointsOf(request)) views.set(messages, (await viewAt(messages)).map(written));
      return [...replay(request, ({ messages }) => views.get(messages)!, counting)];
    },
  };
}

function rivalsAt(window: number): Contender[] {
  const trigger = Math.min(LANGCHAIN_TRIGGER, TRIGGER_SHARE * window);
  return [
    rival(
      "no compaction",
      window,
      ({ history }) =>
        async (length) =>
          history.slice(0, length),
    ),
    rival(`LangChain \`ClearToolUsesEdit\` at ${number(trigger)} tokens`, window, clearToolUses(trigger)),
    rival("LangChain `trimMessages` to the window", window, trimToWindow(window)),
    rival(`AI SDK \`pruneMessages\` at ${number(trigger)} tokens`, window, prune(PRUNE_KEEPS, trigger)),
  ];
}

export const HEADLINE: readonly Contender[] = PRESETS.map((preset) => pinfold(200_000, { preset }));

export const CONTENDERS: readonly Contender[] = [
  ...HEADLINE,
  { ...pinfold(200_000, { times: [] }), name: "pinfold, without `times`" },
  pinfold(200_000, { pack: false }),
  pinfold(200_000, { thinking: "strip" }),
  pinfold(200_000, { maxFileTokens: 2000 }),
  ...rivalsAt(200_000),
  rival("AI SDK `pruneMessages` on every request", 200_000, prune(PRUNE_KEEPS, 0)),
  pinfold(96_000),
  ...rivalsAt(96_000),
  pinfold(48_000),
  pinfold(48_000, { thinking: "strip" }),
  { ...pinfold(48_000, { score: ({ age }) => -age }), name: "pinfold, `score` by age alone" },
  ...rivalsAt(48_000),
];
