// Where a ChatGPT workspace's requests belong. Codex sends them to the workspace's region only when it has no base URL, so
// under `wrap` the proxy must. A second Codex, without that base URL, is asked: it alone knows its organisation's rules.
import { createInterface } from "node:readline";
import spawn from "cross-spawn";
import { usageError } from "../command.js";
import type { Detour } from "../local/detour.js";
import { version } from "../version.js";
import type { Settings } from "./client.js";

const CHATGPT = "https://chatgpt.com/backend-api/codex";
const REGION_HEADER = "x-openai-account-routing-override";
/** Codex gives up on its own lookup after 15 seconds, and says why. */
const PATIENCE_MS = 30_000;

const unknownRegion = (reason: string): Error =>
  usageError(
    "",
    `Codex was stopped, since it did not say which region its workspace must stay in (${reason}); try again, or run it without wrap`,
  );

/** The result of each method of Codex's app server, in turn. */
async function ask(overrides: readonly string[], methods: readonly string[]): Promise<Settings[]> {
  const args = [...overrides.flatMap((override) => ["-c", override]), "app-server"];
  const server = spawn("codex", args, { stdio: ["pipe", "pipe", "ignore"], timeout: PATIENCE_MS }).on(
    "error",
    () => {},
  );
  const input = server.stdin!.on("error", () => {});
  const send = (id: number, method: string, params: object) =>
    input.write(`${JSON.stringify({ id, method, params })}\n`);
  send(0, "initialize", { clientInfo: { name: "pinfold", version }, capabilities: { experimentalApi: true } });
  const results: Settings[] = [];
  try {
    for await (const line of createInterface(server.stdout!)) {
      const { id, method, result, error } = line.startsWith("{") ? JSON.parse(line) : { method: "a log line" };
      if (method) continue;
      if (error) throw unknownRegion(error.message);
      if (id > 0) results.push(result);
      if (id === methods.length) return results;
      send(id + 1, methods[id]!, {});
    }
    throw unknownRegion("codex app-server gave no answer");
  } finally {
    input.end();
    server.kill();
  }
}

/** `own` is the user's base URL, and `overrides` their settings for the second Codex. */
export function byWorkspace(
  own: string | undefined,
  overrides: readonly string[],
): (request: Request) => Promise<Detour> {
  const asked = new Map<string, Promise<Settings[]>>();
  return async ({ url, headers }) => {
    // The log-in may be in a keyring, or change on the way, but each request names its workspace.
    const account = headers.get("chatgpt-account-id");
    if (!account) return {};
    if (!asked.has(account)) asked.set(account, ask(overrides, ["config/read", "account/read"]));
    const [{ config } = {}, { workspaceRouting: routing } = {}] = await asked.get(account)!;
    const upstream: string = own ?? config?.openai_base_url ?? CHATGPT;
    if (!routing || new URL(url).pathname.endsWith("/models")) return { upstream };
    if (routing.chatgptAccountId !== account) throw unknownRegion("it is logged in to another one now");

    // As in Codex, a gateway of the user's own keeps its address.
    const { origin, pathname, search } = new URL(upstream);
    const isChatGpt = [config?.chatgpt_base_url ?? CHATGPT, routing.backendOrigin].some(
      (base) => new URL(base).origin === origin,
    );
    if (upstream !== CHATGPT && !isChatGpt) return { upstream };
    const region: string = routing.accountRoutingOverride;
    return {
      upstream: routing.backendOrigin + pathname + search,
      ...(region !== "NO_CONSTRAINT" && { headers: { [REGION_HEADER]: region } }),
    };
  };
}
