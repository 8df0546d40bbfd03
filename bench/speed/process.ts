// What needs a process of its own, on the built package: start-up and memory.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { logOf } from "./inputs.js";
import { figure, median, race, ratioOf, spell } from "./race.js";

const megabytes = (bytes: number): string => `${figure(bytes / 1e6)} MB`;

function printed(code: string, ...flags: string[]): number[] {
  return JSON.parse(
    execFileSync(process.execPath, [...flags, "--input-type=module", "-e", code], { encoding: "utf8" }),
  );
}

export function startUp(): string {
  // The first import of any file also starts Node's own loader, which a program has paid for already.
  const code = `await import("./build/wasm-text.js");
    const log = ${JSON.stringify(logOf(10_000))};
    const start = performance.now();
    const { cap } = await import("./dist/index.js");
    const imported = performance.now();
    cap(log);
    console.log(JSON.stringify([imported - start, performance.now() - start, start]));`;
  const runs = Array.from({ length: 15 }, () => printed(code));
  const [imported, first, node] = [0, 1, 2].map((at) => figure(median(runs.map((run) => run[at]!))));
  return `From import to a first cap of 10 KB: ${first} ms, of which the import is ${imported}; Node itself starts in ${node} (medians of 15)`;
}

/** `against` is the dist folder of another build, such as the last release's. */
export function commandStart(against?: string): string {
  const input = logOf(10_000);
  const run = (dist: string) => () => execFileSync(process.execPath, [join(dist, "cli.js"), "cap"], { input });
  const times = race({ own: run("dist"), ...(against && { other: run(against) }) });
  const ratio = times.other ? `; times as fast as ${against}: ${spell(ratioOf(times.other, times.own!))}` : "";
  return `pinfold cap on 10 KB, from start to exit: ${figure(median(times.own!))} ms${ratio}`;
}

async function gigabyte(): Promise<string> {
  const atExit = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";
  // On Linux a process inherits the peak of the one that forked it, so a small one stands between.
  const between = `process.exitCode = require("node:child_process")
    .spawnSync(process.execPath, ${JSON.stringify(["--import", atExit, "dist/cli.js", "cap"])}, { stdio: "inherit" }).status`;
  const child = spawn(process.execPath, ["-e", between]);
  const block = Buffer.from(logOf(4e6));
  const [peak, capped, [status]] = await Promise.all([
    text(child.stderr),
    text(child.stdout),
    once(child, "exit"),
    pipeline(Readable.from(new Array(250).fill(block)), child.stdin),
  ]);
  if (status !== 0 || !capped.includes("FAIL")) throw new Error(`pinfold cap failed: ${peak}`);
  return `1 GB through pinfold cap: at most ${megabytes(Number(peak) * 1024)} resident`;
}

export async function memory(): Promise<string> {
  const code = `import { cap, compact } from "./dist/index.js";
    import { logOf, runOf } from "./bench/speed/inputs.ts";
    const sizes = [];
    const note = async () => {
      for (let pass = 0; pass < 3; pass++) await new Promise((done) => setTimeout(done, 50, gc()));
      const { heapUsed, external } = process.memoryUsage();
      sizes.push(heapUsed + external);
    };
    for (let seed = 1; seed <= 10_000; seed++) {
      compact(runOf(12, seed), { window: 8000 });
      if (seed === 1000 || seed === 10_000) await note();
    }
    (() => cap(logOf(1e8)))();
    cap(logOf(1e4));
    await note();
    console.log(JSON.stringify(sizes));`;
  const [early, late, afterHuge] = printed(code, "--expose-gc", "--import=tsx").map(megabytes);
  return [
    await gigabyte(),
    `Heap and WASM memory after 1,000 different conversations: ${early}; after 10,000: ${late}`,
    `The same after a cap of 100 MB and then a small one: ${afterHuge}`,
  ].join("\n");
}
