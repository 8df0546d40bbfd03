// The built `pinfold/worker` in Chromium. test/web-worker has the odd values, and test/package the bundlers.
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import type { Browser } from "playwright-core";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { converse } from "../support/generate.js";
import { png } from "../support/media.js";
import { FORMATS } from "../support/render.js";
import { launchChromium, openPage } from "./support/chromium.js";
import { serve } from "./support/serve.js";

const PAGE = `
  import * as main from "pinfold";
  import * as worker from "pinfold/worker";
  const started = [];
  globalThis.Worker = class extends Worker {
    constructor(...given) { super(...given); started.push(this); }
  };
  const spelt = (value) => JSON.stringify(value, (_, inner) => (typeof inner === "bigint" ? inner + "n" : inner));
  const objectsIn = (value) => (typeof value === "object" && value ? [value, ...Object.values(value).flatMap(objectsIn)] : []);
  /** Asks both threads, and gives the report if the bytes agree, and the caller's objects are in the same places. */
  async function both(truth, options) {
    const there = await worker.compact(truth, options);
    const here = main.compact(truth, options);
    const own = new Set(objectsIn(truth));
    const theirs = objectsIn(there.body);
    if (spelt(there) !== spelt(here)) throw new Error("the views differ");
    if (objectsIn(here.body).some((part, at) => own.has(part) && part !== theirs[at])) throw new Error("it is a copy");
    const query = { ref: here.report.changes.at(-1)?.ref, lines: [2, 40] };
    if (spelt(await worker.recall(truth, query, options)) !== spelt(main.recall(truth, query, options)))
      throw new Error("the recalls differ");
    return here.report;
  }
  const outcome = () => worker.compact([{ role: "user", content: "Hi." }]).then(() => "done", (error) => error.code + " " + error.message);
  Object.assign(globalThis, { main, worker, started, both, outcome });`;

let browser: Browser;
let folder: string;
beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), "pinfold-worker-"));
  const stdin = { contents: PAGE, resolveDir: "." };
  await build({ stdin, bundle: true, format: "esm", outfile: join(folder, "page.js"), logLevel: "error" });
  copyFileSync("dist/pinfold-worker.js", join(folder, "pinfold-worker.js"));
  writeFileSync(join(folder, "index.html"), '<!doctype html><script type="module" src="page.js"></script>');
  browser = await launchChromium();
  return async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  };
});

async function visit(policy = "default-src 'self' 'wasm-unsafe-eval'") {
  const { page } = await openPage(browser, await serve(folder, policy));
  onTestFinished(() => page.context().close());
  return page;
}

test("conversations of every format, all under way at once, get the main thread's bytes", async () => {
  const seeds = Array.from({ length: Number(process.env.SEEDS ?? 1) * FORMATS.length }, (_, at) => at);
  const page = await visit();
  const actions = new Set();
  while (seeds.length > 0) {
    const conversations = FORMATS.map((format) => {
      const seed = seeds.shift()!;
      const { options, requests } = converse(format, seed, 16, true, seed % 2 === 0 && !/plain|text-/.test(format));
      const plain = Object.fromEntries(Object.entries(options).filter(([, value]) => typeof value !== "function"));
      return requests.map(({ truth, times }) => [JSON.stringify(truth), { ...plain, times }]);
    });
    const done = await page.evaluate(async (all) => {
      const taken: string[] = [];
      async function follow(requests) {
        for (const [json, options] of requests)
          for (const { action } of (await globalThis.both(JSON.parse(json), options)).changes) taken.push(action);
      }
      await Promise.all(all.map(follow));
      return [...new Set(taken)];
    }, conversations);
    for (const action of done) actions.add(action);
  }
  expect([...actions]).toEqual(expect.arrayContaining(["capped", "elided", "dropped"]));
  expect(page.workers()).toHaveLength(1);
});

test("bytes, URLs and BigInts cross, and a change in place is noticed", async () => {
  const page = await visit();
  const pictures = [png(100, 100), png(900, 900)].map((picture) => [...Buffer.from(picture, "base64")]);
  const sizes = await page.evaluate(async ([small, large]) => {
    const image = new Uint8Array(small);
    const value = Array.from({ length: 1500 }, (_, at) => ({
      id: 2n ** 63n + BigInt(at),
      url: new URL(`https://example.com/${at}`),
    }));
    const call = { toolCallId: "c1", toolName: "rows" };
    const messages = [
      {
        role: "user",
        content: [image, new URL("https://example.com/a.png")].map((image) => ({ type: "image", image })),
      },
      { role: "assistant", content: [{ type: "tool-call", ...call, input: { after: 5n } }] },
      { role: "tool", content: [{ type: "tool-result", ...call, output: { type: "json", value } }] },
    ];
    const sizes = [];
    for (const change of [() => {}, () => image.set(large), () => (value[700].url.hash = "a/long/way/down/the/page")]) {
      change();
      sizes.push((await globalThis.both(messages, {})).tokensBefore);
    }
    return sizes;
  }, pictures);
  expect(new Set(sizes).size).toBe(3);
});

test("an error keeps its class, code, path and words, and the worker goes on", async () => {
  const page = await visit();
  const [here, there] = await page.evaluate(async () => {
    const { main, worker } = globalThis as any;
    const failures = [];
    for (const { compact } of [main, worker]) {
      try {
        await compact([{ role: "user", content: "Hi." }], { window: "large" });
      } catch (error) {
        failures.push([error instanceof main.PinfoldError, error.code, error.path, error.message]);
      }
    }
    return failures;
  });
  expect(there).toEqual(here);
  expect(there.slice(0, 3)).toEqual([true, "invalid_option", "options.window"]);
  expect(await page.evaluate("outcome().then((said) => [said, started.length])")).toEqual(["done", 1]);
});

test.each([
  ["is missing", { status: 404 }, "its script did not load"],
  ["is a page", { contentType: "text/html", body: "<!doctype html>" }, "its script did not load"],
  ["throws", { contentType: "text/javascript", body: "throw new Error('no memory')" }, "it failed: .*no memory"],
])("where the script %s, each waiting call is refused, and the next starts anew", async (_, answer, cause) => {
  const page = await visit();
  await page.context().route("**/pinfold-worker.js", (route) => route.fulfill(answer), { times: 1 });
  const refusal = expect.stringMatching(`^backend_unavailable worker: ${cause}`);
  expect(await page.evaluate("Promise.all([outcome(), outcome()])")).toEqual([refusal, refusal]);
  expect(await page.evaluate("outcome()")).toBe("done");
});

test("a CSP that bars workers is named", async () => {
  const page = await visit("default-src 'self'; worker-src 'none'");
  expect(await page.evaluate("outcome()")).toMatch(/^backend_unavailable worker: .*CSP/);
});

test("a worker that is ended leaves no call waiting", async () => {
  const page = await visit();
  expect(await page.evaluate("outcome()")).toBe("done");
  await expect
    .poll(() => page.evaluate("navigator.locks.query().then(({ pending }) => pending.length)"), { timeout: 30_000 })
    .toBe(1);
  expect(await page.evaluate("started[0].terminate(), outcome()")).toBe("backend_unavailable worker: it was ended");
  expect(await page.evaluate("outcome()")).toBe("done");
});

test("nor does one that never answers", async () => {
  const page = await visit();
  await page
    .context()
    .route("**/pinfold-worker.js", (route) => route.fulfill({ contentType: "text/javascript", body: "" }));
  await page.clock.install();
  await page.evaluate("void (globalThis.waiting = outcome())");
  await page.clock.runFor(121_000);
  expect(await page.evaluate("waiting")).toBe("backend_unavailable worker: it gave no answer in 120 s");
});
