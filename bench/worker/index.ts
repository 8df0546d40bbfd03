// `npm run bench:worker`: how long a 1 MB page keeps Chromium's main thread busy, with `pinfold/worker` and without.
// It reads the thread's own processor time, which counts posting and receiving too, and which other programs hardly move.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { build } from "esbuild";
import { launchChromium } from "../../test/browser/support/chromium.js";

const ROUNDS = 5;
/** The first page finds the code cold, and starts the worker. */
const PAGES = ["first", "second", "third"];
/** The share of the time that `compact` in the worker may leave on the main thread. */
const TARGET = 0.2;

const { outputFiles } = await build({
  entryPoints: ["bench/worker/page.ts"],
  bundle: true,
  minify: true,
  format: "esm",
  write: false,
  logLevel: "error",
});
const FILES: Record<string, string> = {
  "/": '<!doctype html><script type="module" src="page.js"></script>',
  "/page.js": outputFiles[0]!.text,
  "/pinfold-worker.js": readFileSync("dist/pinfold-worker.js", "utf8"),
};
const server = createServer(({ url = "/" }, response) => {
  response.setHeader("content-type", url === "/" ? "text/html" : "text/javascript").end(FILES[url]);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await launchChromium();

/** Milliseconds for each page that a new tab is given. */
async function measure(name: string, isOff: boolean): Promise<number[]> {
  const context = await browser.newContext();
  const page = await context.newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  const session = await context.newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async (): Promise<number> =>
    (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")!.value * 1000;
  async function timed(expression: string): Promise<number> {
    const before = await busy();
    await session.send("Runtime.evaluate", { expression, awaitPromise: true }).then(({ exceptionDetails }) => {
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description);
    });
    return (await busy()) - before;
  }
  const times: number[] = [];
  for (const _ of PAGES) {
    await timed("bench.prepare()");
    await session.send("HeapProfiler.collectGarbage");
    // Asking costs the thread some time too, which belongs to neither side.
    const idle = await timed("Promise.resolve()");
    times.push((await timed(`bench.act("${name}", ${isOff})`)) - idle);
  }
  await context.close();
  return times;
}

const median = (rounds: number[][], at: number): number =>
  rounds.map((times) => times[at]!).sort((a, b) => a - b)[ROUNDS >> 1]!;

console.log(`Chromium ${browser.version()}, medians of ${ROUNDS}\n`);
console.log("| Call | Page | Without, ms | With the worker, ms | Ratio |\n|---|---|---|---|---|");
for (const name of ["compact", "generateText", "meter"]) {
  const [on, off]: [number[][], number[][]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    on.push(await measure(name, false));
    off.push(await measure(name, true));
  }
  for (const [at, page] of PAGES.entries()) {
    const [without, left] = [median(on, at), median(off, at)];
    console.log(`| ${name} | ${page} | ${without.toFixed(1)} | ${left.toFixed(1)} | ${(left / without).toFixed(2)} |`);
    if (name === "compact" && left > TARGET * without) process.exitCode = 1;
  }
}
await browser.close();
server.close();
