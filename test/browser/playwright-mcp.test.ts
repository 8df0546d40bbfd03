// A scripted agent works through a page with the real Playwright MCP server, and sees nothing but pinfold's views.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, beforeAll, expect, test } from "vitest";
import { compact } from "../../src/index.js";
import { times } from "../support/random.js";
import { chromiumPath } from "./support/chromium.js";

const row = (at) =>
  `<tr><td>Parcel ${at}<td>${(at * 37) % 90} kg<td class="status">held<td><button aria-label="Send parcel ${at}">Send</button>`;
const PAGE = `<!doctype html><title>Depot</title><h1>Parcels</h1><table>${times(100, row).join("")}</table>
<script>
  document.querySelector("table").onclick = ({ target }) => {
    const dialog = document.body.appendChild(document.createElement("dialog"));
    dialog.innerHTML = "<p>Send it?</p><button>Confirm</button>";
    dialog.lastChild.onclick = () => {
      target.closest("tr").querySelector(".status").textContent = "sent";
      target.remove();
      dialog.remove();
    };
    dialog.show();
  };
</script>`;

const site = createServer((_, response) => response.setHeader("content-type", "text/html").end(PAGE));
const folder = mkdtempSync(join(tmpdir(), "pinfold-mcp-"));
const client = new Client({ name: "scripted", version: "1" });

beforeAll(async () => {
  await new Promise<void>((listening) => site.listen(0, "127.0.0.1", listening));
  const launchOptions = { executablePath: chromiumPath(), headless: true, chromiumSandbox: false };
  const config = { browser: { browserName: "chromium", isolated: true, launchOptions }, timeouts: { settle: 50 } };
  writeFileSync(join(folder, "config.json"), JSON.stringify(config));
  const args = [resolve("node_modules/@playwright/mcp/cli.js"), "--config", "config.json"];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: folder, env: { HOME: folder } }),
  );
});

afterAll(async () => {
  await client.close();
  site.close();
  rmSync(folder, { recursive: true });
});

/** The page as a reader of the view has it: the last snapshot in full, with the newest changes laid over it. */
function presentPage(messages) {
  const snapshots = messages.flatMap(({ role, content }) =>
    role === "tool" && content.includes("[ref=") ? content : [],
  );
  const newest = snapshots.at(-1);
  return newest.includes("omitted: unchanged")
    ? `${newest}\n${snapshots.findLast((text) => !text.includes("[pinfold:"))}`
    : newest;
}

test("every click finds its target in the view, which stays under a third of the truth", async () => {
  const request = {
    model: "gpt-5.4",
    messages: [{ role: "user", content: "Send every thirteenth parcel." }] as object[],
  };
  async function act(name, input = {}) {
    const id = `call_${request.messages.length}`;
    const { content, isError } = await client.callTool({ name, arguments: input });
    const text = (content as { text: string }[]).map((block) => block.text).join("\n");
    expect(isError, text).toBeFalsy();
    const call = { id, type: "function", function: { name, arguments: JSON.stringify(input) } };
    request.messages.push(
      { role: "assistant", content: null, tool_calls: [call] },
      { role: "tool", tool_call_id: id, content: text },
    );
    return text;
  }
  async function click(label) {
    await act("browser_snapshot");
    const page = presentPage(compact(request, { window: 200_000 }).body.messages);
    const target = new RegExp(`button "${label}"[^\\n]*\\[ref=(\\w+)\\]`).exec(page)?.[1];
    expect(target, `${label} is in view`).toBeDefined();
    await act("browser_click", { element: label, target });
  }

  await act("browser_navigate", { url: `http://127.0.0.1:${(site.address() as AddressInfo).port}/` });
  for (let parcel = 0; parcel < 100; parcel += 13) {
    await click(`Send parcel ${parcel}`);
    await click("Confirm");
  }
  expect((await act("browser_snapshot")).match(/cell "sent"/g)).toHaveLength(8);

  const { report } = compact(request, { window: 200_000 });
  expect(report.steps).toBeGreaterThanOrEqual(25);
  expect(report.tokensAfter).toBeLessThan(report.tokensBefore / 3);
}, 300_000);
