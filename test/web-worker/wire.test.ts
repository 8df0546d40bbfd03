// What crosses between a page and its worker, with both ends in this thread. test/browser has the real worker.
import { createAnthropic } from "@ai-sdk/anthropic";
import { jsonSchema, tool } from "ai";
import { expect, test } from "vitest";
import { z } from "zod";
import { compact } from "../../src/index.js";
import { flatten } from "../../src/web-worker/flatten.js";
import * as worker from "../../src/web-worker/index.js";
import { Sent } from "../../src/web-worker/pieces.js";
import { rebuild } from "../../src/web-worker/rebuild.js";
import { serve } from "../../src/web-worker/serve.js";
import { work } from "../faults/view.js";
import { converse } from "../support/generate.js";
import { png } from "../support/media.js";
import { FORMATS, render } from "../support/render.js";
import { run, step, story } from "../support/story.js";
import { passingLog } from "../support/texts.js";

function connect(maxHeld?: number) {
  const [sent, held] = [new Sent(maxHeld), new Map()];
  return {
    held,
    compact(body, options = {}) {
      const flat = flatten([body, options]);
      const job = structuredClone({ name: "compact", ...sent.pack(flat) });
      const reply = structuredClone(serve(job as any, held)) as any;
      if (!reply.result) return reply;
      const crossed = { there: JSON.stringify(job.added, noBigInt), back: JSON.stringify(reply, noBigInt) };
      return { ...(rebuild(reply.result, flat.originals) as any), ...crossed };
    },
  };
}
const noBigInt = (_, value) => (typeof value === "bigint" ? `${value}n` : value);

/** The same values and classes, keys in the same order, and the caller's own objects in the same places. */
function expectSame(there, body, options) {
  const here = compact(body, options);
  expect(there.report).toStrictEqual(here.report);
  expect(there.body).toStrictEqual(here.body);
  const own = new Set(flatten([body]).originals);
  const shapeOf = (view) => flatten([view]).originals.map((part) => (own.has(part) ? part : Object.keys(part)));
  const [ours, theirs] = [shapeOf(here.body), shapeOf(there.body)];
  expect(theirs.filter((part, at) => (own.has(ours[at]) ? part !== ours[at] : `${part}` !== `${ours[at]}`))).toEqual(
    [],
  );
}

test.each(FORMATS)("%s: each request of a conversation comes back as compact gives it", (format) => {
  const wire = connect(60_000);
  for (const seed of [1, 2, 3]) {
    const lazy = seed === 3 && !/plain|text-protocol/.test(format);
    const { options, requests } = converse(format, seed, 14, true, lazy);
    const plain = Object.fromEntries(Object.entries(options).filter(([, value]) => typeof value !== "function"));
    for (const { truth, times } of requests)
      expectSame(wire.compact(truth, { ...plain, times }), truth, { ...plain, times });
  }
});

test("LangChain's messages stay of their classes, and a notice gets the user's", () => {
  const body = render("langchain", story(work(40)));
  const there = connect().compact(body, { window: 1500 });
  expect(there.report.changes.map(({ action }) => action)).toContain("dropped");
  expectSame(there, body, { window: 1500 });
  expect(JSON.stringify(there.body)).toBe(JSON.stringify(compact(body, { window: 1500 }).body));
});

const LOG = passingLog(3000, "first");

test("only what is new goes there, whatever objects hold it, and only what differs comes back", () => {
  const wire = connect();
  const tools = [{ name: "bash", description: "Runs a command in the shell.", schema: { type: "object" } }];
  const turns = [step(run("npm test", LOG)), step(run("ls", "alpha.ts"))];
  const first = wire.compact(render("ai-sdk", story(turns, { tools, system: "Be careful." })));
  for (const text of ["first/case1500", "alpha.ts", "in the shell", "Be careful."]) expect(first.there).toContain(text);
  const next = render("ai-sdk", story([...turns, step(run("pwd", "/srv/shop"))], { tools, system: "Be careful." }));
  const { there, back } = wire.compact(JSON.parse(JSON.stringify(next)));
  expect(there).toContain("/srv/shop");
  expect(there).not.toMatch(/first.case|alpha|in the shell|Be careful/);
  expect(back).toContain("[pinfold:");
  expect(back).not.toMatch(/first.case1500|alpha|shop|in the shell|Be careful/);
  expect(wire.compact(render("anthropic", story(turns))).there).not.toContain("first/case");
});

const call = (toolCallId, input = {}) => ({
  role: "assistant",
  content: [{ type: "tool-call", toolCallId, toolName: "get", input }],
});
const result = (toolCallId, value) => ({
  role: "tool",
  content: [{ type: "tool-result", toolCallId, toolName: "get", output: { type: "json", value } }],
});

test("a change in place is noticed, in a text, in a number and in bytes", () => {
  const wire = connect();
  const bytes = new Uint8Array(Buffer.from(png(100, 100), "base64"));
  const rows = Array.from({ length: 2000 }, (_, id) => ({ id, total: id % 7 }));
  const text = { type: "text", text: "a ".repeat(600) };
  const messages = [
    { role: "user", content: [text, { type: "image", image: bytes, mediaType: "image/png" }] },
    call("c1"),
    result("c1", rows),
  ];
  const reports = new Set();
  for (const change of [
    () => {},
    () => (text.text = `${"a ".repeat(300)}${"ж".repeat(17)}${text.text.slice(617)}`),
    () => (rows[1500].total = 900),
    () => bytes.set(Buffer.from(png(900, 900), "base64")),
  ]) {
    change();
    const there = wire.compact(messages);
    expectSame(there, messages, {});
    reports.add(JSON.stringify(there.report));
  }
  expect(reports.size).toBe(4);
});

test("values that cannot be posted, or that posting would change, are read as they are here", () => {
  class Money {
    #cents = 1999;
    toJSON() {
      return `${this.#cents / 100} EUR`;
    }
  }
  const odd = (id: number) => ({
    id: 2n ** 63n + BigInt(id),
    at: new Date(id * 1e9),
    url: new URL(`https://example.com/${id}`),
    price: new Money(),
    own: { toJSON: () => "own" },
    vector: new Float32Array([0.5, id]),
    ...JSON.parse('{ "__proto__": { "a": 1 }, "constructor": -0 }'),
    skipped: () => {},
  });
  const loop: any = { name: "unknown to the format" };
  loop.self = [loop, loop];
  const again = { role: "user", content: "Go on." };
  const body = {
    model: createAnthropic({ apiKey: "made-up" })("claude-sonnet-4-5"),
    abortSignal: new AbortController().signal,
    loop,
    tools: {
      get: tool({ inputSchema: z.object({ path: z.string().describe("Where to look") }), execute: () => "" }),
      put: tool({ description: "Puts.", inputSchema: jsonSchema(z.toJSONSchema(z.object({ n: z.number() })) as any) }),
      pinfold_recall: tool({ inputSchema: z.object({}) }),
    },
    messages: [
      {
        role: "user",
        content: [{ type: "file", data: new URL("https://example.com/a.pdf"), mediaType: "application/pdf" }],
      },
      call("c1", odd(0)),
      result(
        "c1",
        Array.from({ length: 400 }, (_, id) => odd(id)),
      ),
      again,
      { ...again },
      again,
    ],
  };
  for (const options of [{}, { tools: { put: { lazy: true } }, cache: { mark: true } }]) {
    const there = connect().compact(body, options);
    expect(there.report.changes).toHaveLength(1);
    expectSame(there, body, options);
  }
});

test("what is refused here is refused there, in the same words", () => {
  const wire = connect();
  const self: any = {};
  self.self = self;
  let deep = {};
  for (let level = 0; level < 50_000; level++) deep = { deep };
  for (const [body, options] of [[7], [[], { windw: 1 }], [[call("c", self)]], [[call("c", deep)]]] as any) {
    const [code, path, cause] = wire.compact(body, options).refusal;
    const message = path ? `${path}: ${cause}` : cause;
    expect(() => compact(body, options)).toThrow(expect.objectContaining({ code, path, message }));
  }
});

test("the worker holds no more than its limit, even of one request that is larger", () => {
  const wire = connect(200_000);
  for (const lines of [1000, 1001, 1002, 1003, 1004, 9000, 9000, 1000]) {
    const body = render("anthropic", story([step(run("npm test", passingLog(lines)))]));
    expectSame(wire.compact(body), body, {});
    expect([...wire.held.values()].flat().join("").length).toBeLessThan(200_000);
  }
});

test("a function among the options is refused, and so is a place without Web Workers", async () => {
  await expect(worker.compact([], { score: () => 1 } as any)).rejects.toMatchObject({
    code: "invalid_option",
    message: expect.stringContaining("options.score: a function cannot run in the worker"),
  });
  await expect(worker.recall([], "r1-000000")).rejects.toThrow("there are no Web Workers here");
});
