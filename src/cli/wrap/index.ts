import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { errorResponse, ServiceError } from "../../server/errors.js";
import { PROVIDERS } from "../../server/proxy/providers.js";
import { type Command, usageError } from "../command.js";
import { changed } from "../local/detour.js";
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

/** By full paths, since in a clone or a project pinfold is not on the client's PATH. */
const MCP = {
  command: process.execPath,
  args: [join(dirname(createRequire(import.meta.url).resolve("pinfold/package.json")), "dist", "cli.js"), "mcp"],
};

/** A client caches no one-off question, such as for a title, and rightly. The advice is for people who write requests. */
const ASKS_FOR_NO_CACHE = "asks for no prompt cache";

/** Each upstream gets a port of its own, since a client may call several providers that speak alike. */
function router(proxy: LocalProxy, listeners: Listener[], stop: AbortController): Session["route"] {
  return async (family, own, detourOf) => {
    if (own && !/^https?:\/\//i.test(own.trim())) {
      throw usageError("", `the client's own base URL, ${JSON.stringify(own)}, does not begin with https://`);
    }
    const listener = await proxy.listen(0, async (request) => {
      const detour = (await detourOf?.(request).catch((error) => stop.abort(error))) ?? {};
      if (stop.signal.aborted) return errorResponse(new ServiceError("forbidden", "pinfold is stopping this client"));
      const upstream = detour.upstream ?? own;
      return proxy.fetch(changed(request, detour), upstream ? { [PROVIDERS[family]!.variable]: upstream } : {});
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
  flags: {
    ...PROXY_FLAGS,
    "as-gateway": { help: "let Claude Code take the proxy for a gateway, and so skip its organisation's settings" },
  },
  hint: "the client's own flags go after --",
  examples: ["pinfold wrap claude", 'pinfold wrap codex --preset lean -- exec "Fix the failing test"'],
  async run([name, ...args], given) {
    const client = CLIENTS.get(name!);
    if (!client) {
      throw usageError("", `unknown client "${name}"; give ${[...CLIENTS.keys()].join(", ")}, or use pinfold proxy`);
    }
    // The client has the screen, so warnings wait for its end.
    const warnings: string[] = [];
    const { summary, ...hearing } = tally((warning) => warning.includes(ASKS_FOR_NO_CACHE) || warnings.push(warning));
    const listeners: Listener[] = [];
    const proxy = localProxy(given, { ...hearing, log() {} });
    const stop = new AbortController();
    const route = router(proxy, listeners, stop);
    const usualUpstream: Session["usualUpstream"] = (family) => proxy.upstreams[PROVIDERS[family]!.variable]!;
    const scratch = mkdtempSync(join(tmpdir(), "pinfold-wrap-"));
    try {
      const launch = await client({ args, given, mcp: MCP, route, usualUpstream, scratch });
      const env = { ...process.env, NO_PROXY: noProxy(), no_proxy: noProxy(), ...launch.env };
      const { status, failure } = await runClient(name!, launch.args, env, stop.signal);
      stop.signal.throwIfAborted();
      process.exitCode = status;
      for (const line of [failure ?? (await summary()), ...warnings.map((text) => `warning: ${text}`)])
        say(`pinfold: ${line}`);
    } finally {
      for (const listener of listeners) listener.close();
      rmSync(scratch, { recursive: true, force: true });
    }
  },
};
