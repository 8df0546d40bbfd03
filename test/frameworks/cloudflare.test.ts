// The example Worker in workerd, and the client's side of `useAgentChat` without React: the same chat, over the same transport.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Miniflare } from "miniflare";
import { WebSocket } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { environmentFor, exampleScript, expectAnswered } from "../adapters/example-script.js";
import { exec } from "../package/install.js";
import { mockApi } from "../support/mock-api.js";
import { APP } from "./setup.js";

test("a chat agent sends views, answers a recall, and stores the truth and the times", async () => {
  let turns = 0;
  const url = await mockApi((parts) => {
    turns = parts.filter(({ kind }) => kind === "user").length;
    return exampleScript(parts);
  });
  const wrangler = resolve("node_modules/wrangler/bin/wrangler.js");
  await exec(APP, process.execPath, wrangler, "deploy", "--dry-run", "--config", "wrangler.json", "--outdir", "worker");
  const worker = new Miniflare({
    modules: [
      { type: "ESModule", path: join(APP, "worker/cloudflare-agents.js") },
      ...readdirSync(join(APP, "worker")).flatMap((name) =>
        name.endsWith(".wasm") ? { type: "CompiledWasm" as const, path: join(APP, "worker", name) } : [],
      ),
    ],
    compatibilityDate: "2026-04-01",
    compatibilityFlags: ["nodejs_compat"],
    durableObjects: { ChatAgent: { className: "ChatAgent", useSQLite: true } },
    bindings: environmentFor(url),
    cf: false,
  });
  onTestFinished(() => worker.dispose());

  const address = new URL("/agents/chat-agent/one", await worker.ready).href;
  const socket = new WebSocket(address.replace("http", "ws"));
  onTestFinished(() => socket.close());
  await new Promise((opened, failed) => Object.assign(socket, { onopen: opened, onerror: failed }));
  const { chatOver } = await import(pathToFileURL(resolve(APP, "chat.js")).href);
  const chat = chatOver(socket);
  for (const text of ["Run the tests.", "Say it again."]) {
    await chat.sendMessage({ text });
    expect(chat.error).toBeUndefined();
    expectAnswered(chat.lastMessage.parts.findLast(({ type }: any) => type === "text").text);
  }
  expect(turns).toBe(2);

  const stored = await (await fetch(`${address}/get-messages`)).text();
  expect(stored).toContain("case 600 (");
  expect(new Set(stored.match(/"requestedAt":\d+/g)).size).toBeGreaterThanOrEqual(4);
});
