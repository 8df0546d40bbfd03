// The example Worker in workerd, and the client's side of `useAgentChat` without React: the same chat, over the same transport.
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { WebSocket } from "undici";
import { expect, onTestFinished, test } from "vitest";
import { unstable_startWorker } from "wrangler";
import { environmentFor, exampleScript, expectAnswered } from "../adapters/example-script.js";
import { mockApi } from "../support/mock-api.js";
import { APP } from "./setup.js";

test("a chat agent sends views, answers a recall, and stores the truth and the times", async () => {
  let turns = 0;
  const url = await mockApi((parts) => {
    turns = parts.filter(({ kind }) => kind === "user").length;
    return exampleScript(parts);
  });
  const config = join(APP, "wrangler.json");
  writeFileSync(
    config,
    JSON.stringify({
      name: "chat",
      main: "examples/frameworks/cloudflare-agents.ts",
      compatibility_date: "2026-04-01",
      compatibility_flags: ["nodejs_compat"],
      durable_objects: { bindings: [{ name: "ChatAgent", class_name: "ChatAgent" }] },
      migrations: [{ tag: "v1", new_sqlite_classes: ["ChatAgent"] }],
      vars: environmentFor(url),
    }),
  );
  const server = { hostname: "127.0.0.1", port: 0 };
  const worker = await unstable_startWorker({
    config,
    dev: { server, inspector: false, watch: false, persist: false, logLevel: "warn" },
  });
  onTestFinished(() => worker.dispose());

  const address = new URL("/agents/chat-agent/one", await worker.url).href;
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
