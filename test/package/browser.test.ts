import { copyFileSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";
import type { Browser } from "playwright-core";
import * as vite from "vite";
import { beforeAll, describe, expect, inject, onTestFinished, test } from "vitest";
import { launchChromium, openPage } from "../browser/support/chromium.js";
import { serve } from "../browser/support/serve.js";
import { expected } from "./expected.js";

const app = inject("app");

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
  return () => browser.close();
});

async function withEsbuild(outdir: string) {
  const entryPoints = ["page.js", "web-worker.js"];
  const { warnings } = await esbuild.build({
    absWorkingDir: app,
    entryPoints,
    outdir,
    bundle: true,
    minify: true,
    format: "esm",
  });
  expect(warnings).toEqual([]);
  copyFileSync(join(app, "index.html"), join(outdir, "index.html"));
}

const withVite = (outDir: string) => vite.build({ root: app, logLevel: "warn", build: { outDir } });

/** What the page and its Web Worker came to. */
async function visit(url: string) {
  const { page, problems } = await openPage(browser, url);
  return { outcomes: await page.evaluate("globalThis.outcomes"), problems };
}

describe.each([
  ["esbuild", withEsbuild],
  ["Vite", withVite],
])("bundled by %s, in a page and in a Web Worker", (name, bundle) => {
  const folder = join(app, `built-by-${name}`);
  beforeAll(async () => void (await bundle(folder)));

  test("it runs on WASM", async () => {
    const url = await serve(folder, "default-src 'self' 'wasm-unsafe-eval'");
    expect(await visit(url)).toEqual({ outcomes: [expected("wasm"), expected("wasm")], problems: [] });
  });

  test("under a CSP without wasm-unsafe-eval it falls back to JS, and the report says so", async () => {
    const url = await serve(folder, "default-src 'self'");
    expect(await visit(url)).toEqual({ outcomes: [expected("js"), expected("js")], problems: [] });
  });
});

test("it runs on WASM under Vite's development server", async () => {
  const server = await vite.createServer({ root: app, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  onTestFinished(() => server.close());
  await server.listen();
  expect((await visit(server.resolvedUrls!.local[0]!)).outcomes).toEqual([expected("wasm"), expected("wasm")]);
});
