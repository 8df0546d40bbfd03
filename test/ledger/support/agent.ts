// A scripted agent, whose model acts on what it is shown: it recalls what it needs and cannot see.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { onTestFinished } from "vitest";
import { RECALL_PENDING } from "../../../src/index.js";
import { recallSpec } from "../../../src/recall/tool.js";
import { type Part, refsIn } from "../../support/parts.js";
import { render } from "../../support/render.js";
import type { Story, Turn } from "../../support/story.js";
import { lines, passingLog } from "../../support/texts.js";
import { type Api, MODELS, type Move, type Provider, pathOf } from "./biller.js";

export interface Job {
  /** Each command, and its output. */
  commands: [command: string, output: string][];
  /** The model must read every line of an output. */
  readsAll?: boolean;
}

export const GAIN: Job = {
  commands: Array.from({ length: 14 }, (_, at) =>
    at % 2 ? [`git status ${at}`, "nothing to commit"] : [`npm test ${at}`, passingLog(300 + 9 * at, `part${at}`)],
  ),
};

const rows = lines(
  1500,
  (at) => `${at + 1},customer ${(at * 7919) % 1000},${["open", "paid", "late"][at % 3]},${(at * 37) % 911}.50`,
);
export const LOSS: Job = {
  commands: [
    ["ls", "orders.csv"],
    ["psql --csv -c 'select * from orders'", `id,customer,status,amount\n${rows}`],
    ["git status", "clean"],
  ],
  readsAll: true,
};

export const modelFor =
  ({ commands, readsAll }: Job) =>
  (parts: Part[]): Move => {
    const results = parts.filter(({ kind }) => kind === "result");
    const newest = results.at(-1)?.text ?? "";
    const isPage = parts.findLast(({ kind }) => kind === "call")?.text.startsWith("pinfold_recall");
    const [ref, offset] = [results.flatMap(({ text }) => refsIn(text)).at(-1), /offset:? (\d+)/.exec(newest)?.[1]];
    if (readsAll && (isPage ? offset : refsIn(newest)[0]))
      return { name: "pinfold_recall", input: { ref, offset: Number(offset ?? 0) } };
    const last = parts.findLast(({ kind, text }) => kind === "call" && text.startsWith("bash"))?.text;
    const [command] = commands[commands.findIndex(([done]) => last?.includes(JSON.stringify(done))) + 1] ?? [];
    return command ? { name: "bash", input: { command } } : "Done.";
  };

const BASH = {
  name: "bash",
  description: "Runs a command.",
  schema: { type: "object", properties: { command: { type: "string" } } },
};
export const SYSTEM = lines(90, (at) => `Rule ${at}: be careful with the files of the project, and say what you did.`);

export function requestOf(api: Api, turns: Turn[], more: Partial<Story> = {}, hasRecall = false) {
  const tools = hasRecall ? [BASH, recallSpec()] : [BASH];
  const told = {
    model: MODELS[api],
    system: SYSTEM,
    task: "Check the project.",
    tools,
    cacheMarkers: true,
    maxTokens: 1000,
    turns,
    ...more,
  };
  return { model: told.model, ...render(api, told) };
}

/** Runs the job against the provider, or a proxy before it, and gives the last request. */
export async function runAgent(
  api: Api,
  job: Job,
  provider: Provider,
  proxy?: string,
  headers: Record<string, string> = {},
) {
  const turns: Turn[] = [];
  for (;;) {
    const request = { ...requestOf(api, turns, {}, proxy !== undefined), stream_options: { include_usage: true } };
    const response = await fetch((proxy ? `${proxy}/proxy` : provider.url) + pathOf(api), {
      method: "POST",
      headers: { ...headers, ...(turns.length % 2 && { "x-stream": "1" }) },
      body: JSON.stringify(request),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(text);
    const { move } = provider.seen.at(-1)!;
    if (typeof move === "string") return request;
    const input = move.input as { command: string };
    turns.push({
      calls: [{ name: move.name, input, result: new Map(job.commands).get(input.command) ?? RECALL_PENDING }],
    });
  }
}

export function folder() {
  const made = mkdtempSync(join(tmpdir(), "pinfold-ledger-"));
  onTestFinished(() => rmSync(made, { recursive: true }));
  return made;
}

/** The built command, with this home folder and nothing else of the environment. */
export function pinfold(home: string, args: string[], env: Record<string, string> = {}) {
  let child!: ReturnType<typeof execFile>;
  const ended = new Promise<{ stdout: string; stderr: string; status: number | null }>((done) => {
    const options = { cwd: home, env: { HOME: home, ...env }, maxBuffer: 1e8 };
    child = execFile(process.execPath, [resolve("dist/cli.js"), ...args], options, (_, stdout, stderr) =>
      done({ stdout, stderr, status: child.exitCode }),
    );
  });
  return Object.assign(ended, { child });
}
