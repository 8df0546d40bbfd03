// The app of src/server/ on this machine, for `pinfold proxy` and `pinfold wrap`.
import { rememberUpTo } from "../../plan/index.js";
import { createApp } from "../../server/app.js";
import type { Bytes } from "../../server/body.js";
import { type Env, keepsLedger } from "../../server/env.js";
import type { Host } from "../../server/host.js";
import { MB } from "../../server/limits.js";
import { tapped } from "../../server/proxy/meter.js";
import { aShare, readVariable } from "../../server/settings.js";
import { type Flags, type Given, numberFlag, usageError } from "../command.js";
import { decompress } from "../compressed.js";
import { OPTION_FLAGS, readOptions } from "../options.js";
import { version } from "../version.js";
import { ledgerFolder, openLedger } from "./ledger-file.js";
import { type Listener, listen } from "./listen.js";
import { marksPath, openMarks } from "./marks-file.js";
import { recentBodies } from "./recent-bodies.js";
import { decode, send } from "./send.js";
import type { Tally } from "./tally.js";

/** At its peak a body takes ten times its size, and Node's heap holds 2 to 4 GB. */
const DEFAULT_BODY_MB = 128;
/** Just under the longest string that V8 can hold. */
const MOST_BODY_MB = 500;

/** Plans for some 100 MB of conversations, so that a team of agents does not make each other's be replayed. */
const REMEMBERED_TOKENS = 32_000_000;

const UPSTREAMS = {
  OPENAI_UPSTREAM: "https://api.openai.com/v1",
  ANTHROPIC_UPSTREAM: "https://api.anthropic.com",
  GEMINI_UPSTREAM: "https://generativelanguage.googleapis.com",
} as const satisfies Env;

/** These describe one request, and a proxy serves many. */
const OF_ONE_REQUEST = ["format", "model", "overhead", "pin", "fold-at", "times"];

export const PROXY_FLAGS: Flags = {
  ...Object.fromEntries(Object.entries(OPTION_FLAGS).filter(([flag]) => !OF_ONE_REQUEST.includes(flag))),
  shadow: { help: "measure what would be saved, and send requests unchanged" },
  holdout: { value: "SHARE", help: "leave this share of conversations uncompacted, as in 0.2, for pinfold stats" },
  "no-ledger": { help: "keep no record of each request's usage" },
  "max-body": { value: "MB", help: `past this, a client is told to summarise (default: ${DEFAULT_BODY_MB})` },
};

export interface LocalProxy {
  /** Where requests go unless they are told otherwise. */
  readonly upstreams: Readonly<Record<string, string>>;
  /** `upstreams` go over the usual ones. */
  fetch(request: Request, upstreams?: Env): Promise<Response>;
  /** Serves `fetch`, or a function in front of it. */
  listen(port: number, serve?: (request: Request) => Promise<Response>): Promise<Listener>;
}

function maxBytesIn(given: Given): number {
  const megabytes = numberFlag(given, "max-body") ?? DEFAULT_BODY_MB;
  if (megabytes > 0 && megabytes <= MOST_BODY_MB) return Math.ceil(megabytes * MB);
  throw usageError("--max-body", `expected more than 0 and at most ${MOST_BODY_MB}, got ${megabytes}`);
}

/** PINFOLD_OPTIONS, with the flags over the options of every model. */
function optionsIn(given: Given): Record<string, object> {
  const holdout = numberFlag(given, "holdout");
  aShare(holdout ?? 0, "--holdout");
  const flags = {
    ...readOptions(given),
    ...(given.shadow && { shadow: true }),
    ...(holdout !== undefined && { holdout }),
  };
  try {
    const table = [["", {}] as const, ...readVariable(process.env.PINFOLD_OPTIONS ?? "")];
    return Object.fromEntries(table.map(([prefix, settings]) => [prefix, { ...settings, ...flags }]));
  } catch (error) {
    throw usageError("", (error as Error).message);
  }
}

export function localProxy(
  given: Given,
  { warn, count, ...hearing }: Pick<Host, "log" | "observe"> & Pick<Tally, "warn" | "count">,
): LocalProxy {
  const upstreams = Object.fromEntries(
    Object.entries(UPSTREAMS).map(([name, usual]) => [name, process.env[name] || usual]),
  );
  const { PINFOLD_ORIGINS } = process.env;
  const env: Env = { ...upstreams, PINFOLD_ORIGINS, PINFOLD_OPTIONS: optionsIn(given) };
  const maxBytes = maxBytesIn(given);
  const decoders = (["gzip", "zstd"] as const).map(
    (how) => [how, (bytes: Bytes, limit: number) => decompress(bytes, how, limit, "body")] as const,
  );
  const append = given["no-ledger"] || !keepsLedger(process.env) ? undefined : openLedger(ledgerFolder(), warn);
  rememberUpTo(REMEMBERED_TOKENS);
  const app = createApp({
    ...hearing,
    version,
    needsKey: false,
    intake: { maxBytes, takesTurns: false, decoders: new Map(decoders) },
    keptBytes: maxBytes,
    marks: openMarks(marksPath(), warn),
    keepsTimes: true,
    parse: recentBodies(),
    send,
    decode,
    tap: (answer, tap) => new Response(tapped(answer.body!, tap), answer),
    account(record) {
      append?.(record);
      count(record);
    },
  });
  const fetch: LocalProxy["fetch"] = async (request, own) => app.fetch(request, { ...env, ...own });
  return { upstreams, fetch, listen: (port, serve = fetch) => listen(serve, port, env) };
}
