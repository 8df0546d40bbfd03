// npm run bench -- [PART...] [--all] [--node PATH]... [--job NAME]... [--up-to BYTES] [--chart FILE] [--against DIST]
//
//   summary                  the public calls against the pure-JS twin, a split with a regex, and JSON
//   node, chromium, workerd  each kernel and call against the twin, from 1 KB up; past 1 MB only two jobs, unless --all
//   kinds, query             each kind of result, and queries of 100,000 rows, against htmlparser2 or JSON.parse
//   scaling                  ten times the steps, and ten times a log of awkward shape
//   start, memory            the time to a first result; memory for a 1 GB stream and 10,000 conversations
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { chartOf } from "./speed/chart.js";
import { kinds } from "./speed/kinds.js";
import { entriesUpTo, JOBS, type Row } from "./speed/plan.js";
import { commandStart, memory, startUp } from "./speed/process.js";
import { query } from "./speed/query.js";
import { type Runtime, startChromium, startNode, startWorkerd } from "./speed/runtimes.js";
import { scaling } from "./speed/scaling.js";
import { summary } from "./speed/summary.js";
import { tableOf } from "./speed/table.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    all: { type: "boolean", default: false },
    node: { type: "string", multiple: true, default: [] },
    job: { type: "string", multiple: true, default: [...JOBS] },
    "up-to": { type: "string", default: "1e8" },
    against: { type: "string" },
    chart: { type: "string", default: "build/speed.svg" },
  },
});
const jobs = JOBS.filter((job) => values.job.includes(job));
const largest = Number(values["up-to"]);
const rows: Row[] = [];

async function raceIn(runtime: Runtime): Promise<string> {
  console.error(`Racing in ${runtime.name}…`);
  const first = rows.length;
  try {
    for (const entry of entriesUpTo(Math.min(largest, runtime.largest), jobs, values.all)) {
      rows.push({ ...entry, runtime: runtime.name, times: await runtime.measure(entry) });
    }
  } finally {
    await runtime.stop();
  }
  return tableOf(rows.slice(first));
}

const PARTS: Record<string, readonly (() => string | Promise<string>)[]> = {
  summary: [summary],
  node: [process.execPath, ...values.node].map((path) => async () => raceIn(await startNode(path))),
  chromium: [async () => raceIn(await startChromium())],
  workerd: [async () => raceIn(await startWorkerd())],
  kinds: [kinds],
  scaling: [scaling],
  query: [query],
  start: [startUp, () => commandStart(values.against)],
  memory: [memory],
};

const parts = positionals.length > 0 ? positionals : Object.keys(PARTS);
if (!parts.every((part) => Object.hasOwn(PARTS, part)) || jobs.length < values.job.length || !(largest >= 1e3)) {
  console.error(
    `The parts are ${Object.keys(PARTS).join(", ")}; the jobs are ${JOBS.join(", ")}; --up-to is 1000 or more.`,
  );
  process.exit(2);
}
console.log(
  "A ratio is how many times as fast WASM is, unless it says otherwise: the median of its rounds, then the least and the most.\n",
);
for (const run of parts.flatMap((part) => PARTS[part]!)) console.log(`${await run()}\n`);
if (rows.length > 0 && largest >= 1e6) {
  writeFileSync(values.chart, chartOf(rows));
  console.log(`The chart is in ${values.chart}.`);
}
