import manifest from "../package.json" with { type: "json" };
import { EDGE_INTAKE, parseBody } from "../src/server/body.js";
import { keepsLedger } from "../src/server/env.js";
import type { Host } from "../src/server/host.js";
import { LARGE_BYTES } from "../src/server/limits.js";
import { recentMarks } from "../src/server/proxy/timeline.js";
import { tap } from "./tap.js";

/** An isolate marks only the folds that stale thinking forced. One that has not heard of a fold makes its own. */
const REMEMBERED_FOLDS = 1000;
/** In workerd, reading a body undoes these encodings, and leaves any other as it is. */
const DECODED = /^(|identity|gzip|br)$/;

export const host: Host = {
  version: manifest.version,
  needsKey: true,
  intake: EDGE_INTAKE,
  keptBytes: LARGE_BYTES,
  marks: recentMarks(REMEMBERED_FOLDS),
  keepsTimes: false,
  parse: parseBody,
  send: (url, request) => fetch(url, { ...request, redirect: "manual" }),
  decode: ({ headers, body }) => (DECODED.test(headers.get("content-encoding") ?? "") ? body : null),
  tap,
  log: (line) => console.log(JSON.stringify(line)),
  account: (record, env) => void (keepsLedger(env) && console.log(JSON.stringify(record))),
};
