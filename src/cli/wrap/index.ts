import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PROVIDERS } from "../../server/proxy/providers.js";
import { type Command, usageError } from "../command.js";
import { type LocalProxy, localProxy, PROXY_FLAGS } from "../local/index.js";
import type { Listener } from "../local/listen.js";
import { noProxy } from "../local/send.js";
import { tally } from "../local/tally.js";
import { say } from "../output.js";
import { claude } from "./claude.js";
import type { Client, Session } from "./client.js";
import { codex } from "./codex.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";
import { runClient } from "./run.js";

const CLIENTS = new Map<string, Client>(Object.entries({ claude, codex, opencode, gemini }));

/** By full paths, since under npx or in a project pinfold is not on the client's PATH. */
const MCP = {
  command: process.execPath,
  args: [join(dirname(createRequire(import.meta.url).resolve("pinfold/package.json")), "dist", "cli.js"), "mcp"],
};

/** Each upstream gets a port of its own, since a client may call several providers that speak alike. */
function router(proxy: LocalProxy, listeners: Listener[]): Session["route"] {
  return async (family, upstream) => {
    if (typeof upstream === "string" && upstream && !/^https?:\/\//i.test(upstream.trim())) {
      throw usageError("", `the client's own base URL, ${JSON.stringify(upstream)}, does not begin with https://`);
    }
    const listener = await proxy.listen(0, (request) => {
      const own = typeof upstream === "function" ? upstream(request) : upstream;
      return own ? { [PROVIDERS[family]!.variable]: own } : {};
    });
    listeners.push(listener);
    return `${listener.origin}/proxy/${family}`;
  };
}

export const wrapCommand: Command = {
  name: "wrap",
  usage: "CLIENT [-- ARGS]",
  summary: `run ${[...CLIENTS.keys()].join(", ")} behind the proxy, with recall`,
  arguments: [1, Number.POSITIVE_INFINITY],
  flags: PROXY_FLAGS,
  hint: "the client's own flags go after --",
  examples: ["pinfold wrap claude", 'pinfold wrap codex --preset lean -- exec "Fix the failing test"'],
  async run([name, ...args], given) {
    const client = CLIENTS.get(name!);
    if (!client) {
      throw usageError("", `unknown client "${name}"; give ${[...CLIENTS.keys()].join(", ")}, or use pinfold proxy`);
    }
    // The client has the screen, so warnings wait for its end.
    const warnings: string[] = [];
    const { warn, observe, summary } = tally((warning) => warnings.push(warning));
    const listeners: Listener[] = [];
    const route = router(localProxy(given, { warn, observe, log() {} }), listeners);
    const scratch = mkdtempSync(join(tmpdir(), "pinfold-wrap-"));
    try {
      const launch = await client({ args, mcp: MCP, route, scratch });
      const env = { ...process.env, NO_PROXY: noProxy(), no_proxy: noProxy(), ...launch.env };
      const { status, failure } = await runClient(name!, launch.args, env);
      process.exitCode = status;
      launch.finish?.();
      for (const line of [failure ?? summary(), ...warnings.map((text) => `warning: ${text}`)]) say(`pinfold: ${line}`);
    } finally {
      for (const listener of listeners) listener.close();
      rmSync(scratch, { recursive: true, force: true });
    }
  },
};
