// Seeded conversations that grow a turn at a time, as an agent's does, and the options to compact them with.
import { compact, type Options, RECALL_PENDING, type Report, recall } from "../../src/index.js";
import { countMessage } from "./count.js";
import { png } from "./media.js";
import { partsOf, refsIn, unmarked } from "./parts.js";
import { type Random, seeded, times } from "./random.js";
import { type FormatName, optionsFor, render } from "./render.js";
import { type Call, edit, read, run, type Story, type Turn } from "./story.js";
import {
  article,
  code,
  diff,
  FORGERIES,
  hits,
  listing,
  log,
  name,
  numbered,
  records,
  sentence,
  snapshot,
  table,
  webPage,
} from "./texts.js";
import { CRM, RECALL, toolNamed } from "./tools.js";

export interface Request {
  readonly story: Story;
  readonly truth: any;
  readonly view: any;
  readonly report: Report;
  /** The option `times`, which grows from request to request. */
  readonly times?: readonly number[];
}

export interface Conversation {
  readonly format: FormatName;
  readonly options: Options<any>;
  /** The model refuses thinking whose history has changed. */
  readonly binds: boolean;
  /** Its text holds no lone surrogate. */
  readonly wellFormed: boolean;
  /** Most of its tools are lazy, and it asks for cache markers. */
  readonly isLazy?: boolean;
  readonly requests: Request[];
}

const PATHS = ["src/cart.ts", "src/coupon.ts", "lib/ledger.py", "README.md"];

function callMaker(random: Random, scale: number, wellFormed: boolean) {
  const files = new Map(PATHS.map((path) => [path, code(random, 5 + random.size(scale))]));
  const past: Call[] = [];
  const size = () => random.size(scale);
  const links = times(20 + size(), () => sentence(random, 3));
  const makers: (() => Call)[] = [
    () => run("npm test", log(random, size()), { failed: random.chance(0.3) }),
    () => run(`make ${name(random)}`, log(random, size()).replaceAll("\n", random.pick(["\n", "\r\n"]))),
    () => run("ls", random.pick(["", "ok", "\n", "a\nb"])),
    () => run("git diff", diff(random, size())),
    () => run("curl localhost/bundle.js", sentence(random, size() * 4)),
    () =>
      run("./dump", `${log(random, size())}\n${(wellFormed ? "🙂 주문" : "\ud83d half \udc00").repeat(size())}\ndone`),
    () => ({ name: "grep", input: { pattern: name(random) }, result: hits(random, size()) }),
    () => ({ name: "list_orders", input: { page: random.int(1, 99) }, result: records(random, size() >> 2) }),
    () => ({ name: "fetch", input: { id: name(random) }, result: { path: "a.ts", content: code(random, size()) } }),
    () => ({ name: "screenshot", input: {}, result: random.pick(["", "Taken."]), image: png(random.int(9, 900), 400) }),
    () => ({ name: "mystery", input: { q: name(random) }, result: times(size(), () => sentence(random)).join("\n") }),
    () => ({ name: "todo_write", input: { todo: name(random) }, result: sentence(random, 80) }),
    () => run("find packages", listing(random, size())),
    () => run("kubectl get pods", table(random, size())),
    () => run("gh api orders", JSON.stringify(records(random, size() >> 2), null, 2)),
    () => ({
      name: "web_fetch",
      input: { url: `https://${name(random)}.example` },
      result: random.pick([article, webPage])(random, size() >> 1),
    }),
    ...times(2, () => () => {
      links[random.int(0, links.length - 1)] = sentence(random, 3);
      return { name: "browser_click", input: { ref: `e${random.int(2, 20)}` }, result: snapshot(links) };
    }),
    () =>
      run("./check", `${random.pick(FORGERIES)}\n${log(random, size())}\n${random.pick(FORGERIES)}`, {
        failed: random.chance(0.5),
      }),
    // One of Codex's scripts: a header, then a part for each command.
    () => {
      const path = random.pick(PATHS);
      const outputs = { [`cat ${path}`]: files.get(path)!, "npm test": `${log(random, size())}\ndone` };
      const calls = Object.keys(outputs).map((cmd) => `text((await tools.exec_command({cmd: "${cmd}"})).output);\n`);
      const parts = ["Script completed\nWall time 0.5 seconds\nOutput:\n", ...Object.values(outputs)];
      return { name: "exec", input: { code: calls.join("") }, script: calls.join(""), parts, result: parts.join("\n") };
    },
    ...times(3, () => () => {
      const path = random.pick(PATHS);
      return random.chance(0.5) ? read(path, numbered(files.get(path)!)) : run(`cat ${path}`, files.get(path));
    }),
    () => {
      const [path, added] = [random.pick(PATHS), code(random, random.int(1, 30))];
      files.set(path, `${added}\n${files.get(path)}`);
      return edit(path, "", added, `The file ${path} has been updated.\n${numbered(added)}`);
    },
    // The same call again, with the same output or a little more.
    ...times(3, () => () => {
      const again = past.length > 0 ? random.pick(past.slice(-6)) : run("true", "");
      const grows = typeof again.result === "string" && random.chance(0.4);
      return grows ? { ...again, parts: undefined, result: `${again.result}\n${log(random, 8)}` } : again;
    }),
  ];
  const inLines = () => times(9, () => sentence(random, 10)).join(random.pick([" ", "\n"]));
  const rare: (() => Call)[] = [
    () => ({ name: "ask_user", input: { question: name(random) }, result: `ANSWER ${inLines()}` }),
    () => edit("a.ts", "a", name(random), `The user rejected this edit. REFUSAL ${inLines()}`),
  ];
  return (): Call => {
    const call = random.pick(random.chance(0.02) ? rare : makers)();
    past.push(call);
    return {
      ...call,
      failed: call.failed && Boolean(String(call.result).trim()),
      shape: random.pick([undefined, undefined, "blocks", "mcp"] as const),
    };
  };
}

/** A counter that differs from the estimate, and like a real one gives the same for a message wherever the cache marker is. */
export const countByLength = (message: unknown) => Math.ceil(unmarked(message).length / 3);

function randomOptions(random: Random, steps: number): Options<any> {
  const maybe = <Value>(share: number, ...values: Value[]) => (random.chance(share) ? random.pick(values) : undefined);
  return {
    window: maybe(0.9, 400, 1500, 3000, 5000, 5000, 8000, 8000, 20_000),
    preset: maybe(0.25, "safe", "lean"),
    pack: maybe(0.15, false),
    cutPasted: maybe(0.2, true),
    reserve: maybe(0.3, 0, 300),
    overhead: maybe(0.1, 200),
    capTokens: maybe(0.7, 30, 120, 300, 600),
    maxFileTokens: maybe(0.5, 30, 300, 1200, Number.POSITIVE_INFINITY),
    keepSteps: maybe(0.4, 0, 1, 2, 6),
    tools: maybe(
      0.2,
      { mystery: { kind: "log" } },
      { grep: { protect: true } },
      { bash: { capTokens: 90 } },
      { fetch: { kind: "search" } },
      { bash: { kind: "json" } },
      { "browser_*": { capTokens: 200 } },
    ),
    pin: maybe<Options["pin"]>(0.15, [random.int(2, 30), random.int(2, 30)], (_, index) => index % 17 === 9),
    failures: maybe(0.1, ["refund ledger"]),
    fold: maybe(0.25, "pressure", "pressure", "never"),
    foldAt: maybe(0.25, [random.int(0, steps)], [random.int(1, steps), random.int(1, steps)]),
    cache: maybe<Options["cache"]>(0.3, false, { read: 0.5, write: 1 }, { read: 0 }),
    thinking: maybe(0.1, "strip"),
    tokenScale: maybe(0.2, 0.7, 1.37),
    countTokens: maybe(0.2, countByLength, countMessage),
    score: maybe<Options["score"]>(
      0.1,
      ({ step }) => -step,
      ({ tokens }) => tokens % 7,
    ),
  };
}

function deepFreeze<Value>(value: Value): Value {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value) || Object.isFrozen(value)) return value;
  for (const inner of Object.values(value)) deepFreeze(inner);
  return Object.freeze(value);
}

/** Each request is frozen, so a change to the input throws. With `pauses`, some runs pass `times`. With `isLazy`, tools are loaded. */
export function converse(format: FormatName, seed: number, steps = 24, pauses = false, isLazy = false): Conversation {
  const random = seeded(seed);
  const options = { ...randomOptions(random, steps), ...optionsFor(format) };
  const wellFormed = random.chance(0.85);
  const binds = random.chance(0.5);
  const [thinks, talks] = [random.pick([0, 0.4, 1]), random.pick([0, 0.15, 0.6])];
  const makeCall = callMaker(random, random.pick([60, 250, 500]), wellFormed);
  let story: Story = {
    model: binds && !/openai|gemini/.test(format) ? "claude-opus-5-5" : undefined,
    system: random.chance(0.8) ? `SYSTEM ${sentence(random)}` : undefined,
    task: `TASK 0 ${sentence(random)}`,
    reminder: random.chance(0.3) ? `SYSTEM 0 ${sentence(random)}` : undefined,
    tools: [{ name: "bash", description: "Runs a command.", schema: { type: "object" } }],
    maxTokens: random.pick([undefined, 100]),
    cacheMarkers: random.chance(0.5),
    turns: [],
  };
  const requests: Request[] = [];
  // A source of its own, so that these leave the rest of a seed's conversation as it is.
  const rare = seeded(seed + 1_000_000);
  if (isLazy) {
    // The last two are called without being loaded.
    const lazy = [...CRM, toolNamed("web_fetch", "Gets a page."), toolNamed("browser_click", "Clicks.")];
    const model = format === "openai-responses" && rare.chance(0.7) ? "gpt-5.6" : story.model;
    story = { ...story, model, tools: [...story.tools!, RECALL, ...lazy], cacheMarkers: rare.chance(0.2) };
    options.tools = { ...options.tools, "crm_*": { lazy: true }, web_fetch: { lazy: true }, "*_click": { lazy: true } };
    options.cache = { ...options.cache, mark: true };
    options.window &&= options.window + 2500;
  }
  let clock: number[] | undefined = pauses && random.chance(0.4) ? [0] : undefined;

  function makeRecall({ truth, view }: Request): Call {
    const refs = partsOf(format, view).flatMap(({ text }) => refsIn(text));
    const query = { ref: refs.length > 0 ? random.pick(refs) : "r1-000000" };
    return {
      name: "pinfold_recall",
      input: query,
      result: random.chance(0.5) ? RECALL_PENDING : recall(truth, { ...query, maxTokens: 500 }, options).text,
    };
  }

  function makeLoad(): Call {
    const { name } = rare.pick(CRM);
    if (rare.chance(0.25)) return { name, input: {}, result: records(rare, 3) };
    const tools = rare.pick([
      [name],
      [name],
      [name, rare.pick(CRM).name],
      ["one refund"],
      ["crm_*"],
      ["zebra"],
      ["bash"],
    ]);
    return { name: "pinfold_recall", input: { tools }, result: RECALL_PENDING };
  }

  function makeTurn(number: number): Turn {
    const speaks = format !== "text-protocol" && random.chance(talks);
    const count =
      speaks && random.chance(0.6) ? 0 : format !== "text-protocol" && random.chance(0.25) ? random.int(2, 5) : 1;
    return {
      thinking: random.chance(thinks) ? `THINKING ${number} ${sentence(random, random.size(200))}` : undefined,
      text: count === 0 || random.chance(0.5) ? `REPLY ${number} ${sentence(random, random.size(100))}` : undefined,
      calls: times(count, (at) => {
        const call =
          isLazy && rare.chance(0.2) ? makeLoad() : random.chance(0.06) ? makeRecall(requests.at(-1)!) : makeCall();
        // The description makes each call one of a kind, without changing what it asks.
        const input = { ...call.input, description: `call ${number}.${at}` };
        return { ...call, input, byProgram: call.name !== "pinfold_recall" && rare.chance(0.04) };
      }),
      user: speaks
        ? `USER ${number} ${sentence(random, random.size(300))}${random.chance(0.1) ? `\n${article(random, random.size(120))}` : ""}`
        : undefined,
      served: random.chance(0.06) ? `SERVED ${number} ${log(random, random.size(30))}` : undefined,
      system: random.chance(0.1) ? `SYSTEM ${number}` : undefined,
      fleeting: rare.chance(0.5),
      userImage: speaks && random.chance(0.1) ? png(200, 100) : undefined,
    };
  }

  for (let number = 0; number <= steps; number++) {
    if (number > 0) story = { ...story, turns: [...story.turns, makeTurn(number)] };
    const rendered = render(format, story);
    // As the adapter names a model of the AI SDK's own provider for Claude.
    if (isLazy && format === "ai-sdk" && seed % 3 > 0)
      rendered.model = { modelId: rendered.model, provider: "anthropic.messages" };
    const truth = deepFreeze(rendered);
    if (clock && number > 0) clock = [...clock, clock.at(-1)! + (random.chance(0.15) ? 2 * 86_400_000 : 5000)];
    const { body: view, report } = compact(truth, { ...options, times: clock });
    requests.push({ story, truth, view, report, times: clock });
  }
  return { format, options, binds, wellFormed, isLazy, requests };
}
