// The app of docs/kit.md, as it is printed there, and `pinfold/worker` by itself, from the packed file.
import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import type { Browser, Page } from "playwright-core";
import * as vite from "vite";
import { beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import webpack from "webpack";
import { compact, estimateTokens } from "../../src/index.js";
import { launchChromium, openPage } from "../browser/support/chromium.js";
import { serve } from "../browser/support/serve.js";
import { mockApi } from "../support/mock-api.js";
import { type Part, refsIn } from "../support/parts.js";
import { seeded } from "../support/random.js";
import { webPage } from "../support/texts.js";
import { exec, install, log, options, request } from "./install.js";

const root = join(inject("scratch"), "kit");
const pageOf = (script: string) =>
  `<!doctype html><div id="root"></div><script type="module" src="${script}"></script>`;

let browser: Browser;
beforeAll(async () => {
  await install(inject("tarball"), root);
  for (const name of ["ai", "@ai-sdk", "@types", "react", "react-dom", "zod"])
    symlinkSync(resolve("node_modules", name), join(root, "node_modules", name));
  browser = await launchChromium();
  return () => browser.close();
});

function project(name: string, main: string, code: string) {
  const folder = join(root, name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, main), code);
  writeFileSync(join(folder, "index.html"), pageOf(`/${main}`));
  return folder;
}

async function devServer(folder: string) {
  const server = await vite.createServer({ root: folder, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  onTestFinished(() => server.close());
  await server.listen();
  return server.resolvedUrls!.local[0]!;
}

async function builtByVite(folder: string) {
  await vite.build({ root: folder, logLevel: "error" });
  return join(folder, "dist");
}

async function builtByWebpack(folder: string) {
  const path = join(folder, "webpack");
  const stats = await promisify<any, any>(webpack)({
    mode: "production",
    context: folder,
    entry: "./main.js",
    output: { path },
  });
  expect(stats.compilation.errors).toEqual([]);
  writeFileSync(join(path, "index.html"), '<!doctype html><script src="/main.js"></script>');
  return path;
}

describe("the app of the manual", () => {
  const code = () => /^```tsx\n([\s\S]*?)^```/m.exec(readFileSync("docs/kit.md", "utf8"))![1]!;
  const PAGE = webPage(seeded(1), 900).replace("</body>", "<p>The harbour code is 4471.</p></body>");

  test("compiles in a strict project", async () => {
    const flags = "--noEmit --strict --skipLibCheck --jsx react-jsx --target es2022 --module preserve --types react";
    const tsc = resolve("node_modules/typescript/bin/tsc");
    expect(
      await exec(project("chat", "main.tsx", code()), process.execPath, tsc, "main.tsx", ...flags.split(" ")),
    ).toBe("");
  });

  test.each([
    ["Vite's development server", devServer],
    [
      "Vite's build",
      async (folder: string) => serve(await builtByVite(folder), "default-src 'self' 'wasm-unsafe-eval'"),
    ],
  ])("runs under %s, and its meter and chat outlast a reload", async (_, host) => {
    const sent: Part[][] = [];
    const api = await mockApi((parts) => {
      const results = parts.filter(({ kind }) => kind === "result");
      sent.push(results);
      if (results.length === 0) return { name: "browse", input: { url: "/guide" } };
      if (results.length > 1) return `Answer ${sent.length}: ${/code is \d+/.exec(results[1]!.text)}`;
      return { name: "pinfold_recall", input: { ref: refsIn(results[0]!.text)[0], search: "harbour code" } };
    });
    const url = await host(project("chat", "main.tsx", code()));
    const { page, problems } = await openPage(browser, url);
    onTestFinished(() => page.context().close());
    page.setDefaultTimeout(90_000);
    await page.route("**/guide", (route) => route.fulfill({ body: PAGE }));
    await page.route("**/api/**", async (route) =>
      route.fulfill({ response: await route.fetch({ url: `${api}/messages` }) }),
    );
    const tokens = async () =>
      Number.parseInt(await page.locator("output", { hasText: /^\d+ of \d+/ }).innerText(), 10);
    const idle = () => page.locator("input:enabled").waitFor();
    const poll = (read: () => Promise<unknown>) => expect.poll(read, { timeout: 60_000 });

    const empty = await tokens();
    await page.getByLabel("Message").fill("What is in the guide?");
    await page.keyboard.press("Enter");
    await page.getByText("Answer 3: code is 4471").waitFor();
    await page.getByRole("button", { name: "Regenerate" }).click();
    await page.getByText("Answer 6: code is 4471").waitFor();
    await idle();
    await page.getByRole("button", { name: "tool-browse" }).click();
    await poll(() => page.locator("pre").textContent()).toBe(sent.at(-1)![0]!.text);
    expect(sent.at(-1)![0]!.text).toContain("the text of an HTML page");
    const full = await tokens();
    expect(full - empty).toBeGreaterThan(estimateTokens(sent.at(-1)![0]!.text));
    expect(full).toBeLessThan(estimateTokens(PAGE) / 2);
    expect(page.workers()).toHaveLength(1);

    const stored = await page.context().newPage();
    await poll(async () => {
      await stored.goto(page.url());
      await stored.locator("output").waitFor();
      return stored.locator("p").allInnerTexts();
    }).toEqual(["What is in the guide?", "Answer 6: code is 4471"]);
    // Zod tries `eval` unless it is told not to, and the CSP reports that. Nothing else may be reported.
    expect(problems.splice(0).filter((problem) => !problem.includes("script-src"))).toEqual([]);
    await page.addInitScript("globalThis.__zod_globalConfig = { jitless: true }");
    await page.reload();
    expect(await tokens()).toBe(full);
    expect(problems).toEqual([]);
  });

  describe("when it is interrupted", () => {
    let folder: string;
    beforeAll(async () => {
      // Two probes: each request's report, and the number of saves.
      const probed = code()
        .replace("worker };", "worker, onReport: (report) => (globalThis.sentReport = report) };")
        .replace("conversation.save(", "(globalThis.saves = (globalThis.saves ?? 0) + 1), $&");
      folder = await builtByVite(project("interrupted", "main.tsx", probed));
    });

    const poll = (read: () => Promise<unknown>) => expect.poll(read, { timeout: 20_000 });
    const shown = (page: Page) => page.locator("p").allInnerTexts();
    const idle = (page: Page) => page.locator("input:enabled").waitFor();
    async function say(page: Page, text: string) {
      await page.getByLabel("Message").fill(text);
      await page.keyboard.press("Enter");
    }

    /** The model opens a message that is a path, and repeats any other. `/slow` never loads. */
    async function start() {
      const sent: Part[][] = [];
      const api = await mockApi((parts) => {
        sent.push(parts);
        const { kind, text } = parts.at(-1)!;
        if (kind === "result") return "word ".repeat(50);
        return text.startsWith("/") ? { name: "browse", input: { url: text } } : `Re: ${text}`;
      });
      const { page } = await openPage(browser, await serve(folder, "default-src 'self' 'wasm-unsafe-eval'"));
      const context = page.context();
      onTestFinished(() => context.close());
      await context.route("**/slow", () => {});
      await context.route("**/quick", (route) => route.fulfill({ body: "Code 4471." }));
      await context.route("**/api/**", async (route) =>
        route.fulfill({ response: await route.fetch({ url: `${api}/messages` }) }),
      );
      /** The next reply that holds `until` comes one event at a time, and hangs after the last event that holds it. */
      const stall = (until: string) =>
        page.evaluate((until) => {
          const real = fetch;
          globalThis.fetch = async (...given) => {
            const response = await real(...given);
            const events = (await response.clone().text()).split(/(?<=\n\n)/);
            const at = events.findLastIndex((event) => event.includes(until));
            if (at < 0) return response;
            globalThis.fetch = real;
            const words = events[at].includes("word ") ? Array(50).fill(events[at].replace(/(word )+/, "$1")) : [];
            const queue = [...events.slice(0, at), ...words];
            async function pull(sink) {
              await new Promise((resolve) => queue.length > 0 && setTimeout(resolve, 10));
              sink.enqueue(new TextEncoder().encode(queue.shift()));
            }
            return new Response(new ReadableStream({ pull }), response);
          };
        }, until);
      async function newTab() {
        const tab = await context.newPage();
        await tab.goto(page.url());
        await idle(tab);
        return tab;
      }
      /** Waits until a new tab finds this in the stored chat. */
      const storedHas = (read: (tab: Page) => Promise<unknown>) =>
        poll(async () => {
          const tab = await newTab();
          return read(tab).finally(() => tab.close());
        });
      return { page, sent, stall, newTab, storedHas };
    }
    const callsIn = (page: Page) => page.getByRole("button", { name: "tool-browse" }).count();

    test.each([
      ["Stop", "a tool runs"],
      ["a reload", "a tool runs"],
      ["Stop", "a call is written"],
    ])("goes on after %s while %s, and the meter is that request's", async (how, when) => {
      const { page, sent, stall, storedHas } = await start();
      if (when === "a call is written") await stall("input_json_delta");
      await say(page, "/slow");
      await storedHas(callsIn).toBe(1);
      await (how === "Stop" ? page.getByRole("button", { name: "Stop" }).click() : page.reload());
      await idle(page);
      // A reply that had begun would count in the meter, as a message of its own.
      await stall("message_start");
      await say(page, "Go on");
      await poll(async () => sent.length).toBe(2);
      expect(sent[1]!.filter(({ kind }) => kind === "result")).toMatchObject([{ text: "Stopped.", failed: true }]);
      const { tokensAfter, budget } = await page.evaluate(() => globalThis.sentReport);
      await poll(() => page.locator("output").innerText()).toBe(`${tokensAfter} of ${budget} tokens`);
      await page.reload();
      await say(page, "And on");
      await page.getByText("Re: And on").waitFor();
    });

    test("keeps a finished step through a reload in the answer, and does not save each word", async () => {
      const { page, sent, stall } = await start();
      await stall("word ");
      await say(page, "/quick");
      await page.getByText("word ".repeat(50)).waitFor();
      expect(await page.evaluate(() => globalThis.saves)).toBeLessThan(10);
      await page.reload();
      await say(page, "Go on");
      await page.getByText("Re: Go on").waitFor();
      expect(sent.at(-1)!.filter(({ kind }) => kind === "result")).toMatchObject([{ text: "Code 4471." }]);
    });

    test("a tab that is behind another catches up, and replaces nothing", async () => {
      const { page, newTab, storedHas } = await start();
      const other = await newTab();
      const chat: string[] = [];
      for (const [tab, text] of [
        [page, "A"],
        [other, "B"],
        [page, "C"],
      ] as const) {
        await say(tab, text);
        chat.push(text, `Re: ${text}`);
        await storedHas(shown).toEqual(chat);
      }
      await other.getByRole("button", { name: "Regenerate" }).click();
      await other.getByText("another writer has changed").waitFor();
      await poll(() => shown(other)).toEqual(chat);
      await say(other, "D");
      await storedHas(shown).toEqual([...chat, "D", "Re: D"]);
    });
  });
});

describe.each([
  ["Vite", builtByVite],
  ["webpack", builtByWebpack],
])("pinfold/worker alone, built by %s", (_, build) => {
  const code = `
    import { compact, recall } from "pinfold/worker";
    globalThis.use = async (request, options) => {
      const { body, report } = await compact(request, options);
      return { body, report, text: (await recall(request, { ref: report.changes[0].ref, maxTokens: Infinity })).text };
    };`;
  let folder: string;
  beforeAll(async () => {
    folder = await build(project("alone", "main.js", code));
  });

  test.each([
    ["default-src 'self' 'wasm-unsafe-eval'", "wasm"],
    ["default-src 'self'", "js"],
  ] as const)("works under %s", async (policy, backend) => {
    const { page, problems } = await openPage(browser, await serve(folder, policy));
    onTestFinished(() => page.context().close());
    const there = await page.evaluate((given) => globalThis.use(...given), [request, options]);
    expect(there).toEqual({ ...compact(request, { ...options, backend }), text: log });
    expect(problems).toEqual([]);
  });

  test("leaves the compactor out of the page's script", () => {
    const scripts = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".js"));
    const sizes = scripts.map((name) => [/main|index/.test(name), statSync(join(folder, name)).size < 15_000]);
    expect(sizes.sort()).toEqual([
      [false, false],
      [true, true],
    ]);
  });
});
