// `npm run bench:edge [-- load | first | memory | streams] [--request FILE]`: the Worker in workerd, on loopback. Linux only.
// It exits with 1 if a request fails, or if one at the body limit would not fit in an isolate.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { MAX_BODY_BYTES, MB } from "../../src/server/limits.js";
import { measureFirst } from "./first.js";
import { loads, measureLoad, type Row } from "./load.js";
import { BUFFERS, measureMemory } from "./memory.js";
import { ISOLATE_MB, type Start, withService } from "./runtime.js";
import { measureStreams, STREAMS } from "./streams.js";

const printRow = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);
const printHead = (...names: string[]): void =>
  console.log(`\n| ${names.join(" | ")} |\n${"|---".repeat(names.length)}|`);

async function printLoad(start: Start, file: string | undefined): Promise<void> {
  const rows = await measureLoad(start, loads(file ? JSON.parse(readFileSync(file, "utf8")) : undefined));
  const rate = ({ requests, seconds }: Row): number => requests / seconds;
  printHead("Route", "Requests a second", "Ratio", "CPU ms a request", "Errors", "Resident MB by turn, warm-up first");
  for (const row of rows) {
    const { load, errors, residentMB } = row;
    printRow(
      load.name,
      rate(row).toFixed(0),
      (rate(row) / rate(rows[0]!)).toFixed(2),
      (row.cpuMs / row.requests).toFixed(1),
      [errors.length, ...new Set(errors)].join(" "),
      residentMB.map(Math.round).join(", "),
    );
    if (errors.length > 0) process.exitCode = 1;
  }
}

async function printMemory(start: Start): Promise<void> {
  const bodyMB = MAX_BODY_BYTES / MB;
  printHead("Route", `${bodyMB} MB of`, "Least heap, MB", "With buffers, MB");
  for await (const { route, shape, heapMB } of measureMemory(start)) {
    const total = heapMB + BUFFERS * bodyMB;
    printRow(route, shape, heapMB, total);
    if (total > ISOLATE_MB) process.exitCode = 1;
  }
}

const { values, positionals } = parseArgs({ options: { request: { type: "string" } }, allowPositionals: true });
const PARTS = ["load", "first", "memory", "streams"];
const parts = positionals.length > 0 ? positionals : PARTS;
const unknown = parts.find((part) => !PARTS.includes(part));
if (unknown) throw new Error(`no part is called "${unknown}"; there are ${PARTS.join(", ")}`);

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`);
await withService(async (start) => {
  if (parts.includes("load")) await printLoad(start, values.request);
  if (parts.includes("first"))
    console.log(`\nA new isolate's requests take ${(await measureFirst(start)).map(Math.round).join(", ")} ms of CPU.`);
  if (parts.includes("memory")) await printMemory(start);
  if (parts.includes("streams")) {
    console.log(
      `\n${STREAMS} streams to /v1/cap at once take ${Math.round(await measureStreams(start))} MB more than one.`,
    );
  }
});
