// Claude Code. The `env` of its settings goes over the environment, so the proxy's address is given in both.
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { RECALL_TOOL_NAME } from "../../recall/tool.js";
import { usageError } from "../command.js";
import { AS_IF_DIRECT, firstRequestCheck, isAnthropic } from "./claude-direct.js";
import {
  type Client,
  foldersUp,
  parseSettings,
  readSettings,
  SERVER,
  type Settings,
  takeFlag,
  untrusted,
} from "./client.js";

const MANAGED: Readonly<Record<string, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

const ownFolder = (): string => process.env.CLAUDE_CONFIG_DIR ?? join(homedir(), ".claude");
const readState = (): Settings => readSettings(join(process.env.CLAUDE_CONFIG_DIR ?? homedir(), ".claude.json"));

/** An organisation's settings go over all others, so with a base URL in them the client never calls the proxy. */
function hasManagedBaseUrl(): boolean {
  const folder = MANAGED[process.platform] ?? "/etc/claude-code";
  const more = join(folder, "managed-settings.d");
  const names = existsSync(more) ? readdirSync(more).filter((name) => name.endsWith(".json")) : [];
  const files = [
    join(ownFolder(), "remote-settings.json"),
    join(folder, "managed-settings.json"),
    ...names.map((name) => join(more, name)),
  ];
  return files.some((file) => readSettings(file).env?.ANTHROPIC_BASE_URL);
}

function isTrusted(args: readonly string[]): boolean {
  const { projects } = readState();
  const asksNothing = args.includes("-p") || args.includes("--print");
  return asksNothing || foldersUp().some((folder) => projects?.[folder]?.hasTrustDialogAccepted);
}

/** The variables that Claude Code would run with. */
function environmentOf(args: readonly string[], flagged: Settings): Record<string, string | undefined> {
  const files: Record<string, string> = {
    user: join(ownFolder(), "settings.json"),
    project: resolve(".claude", "settings.json"),
    local: resolve(".claude", "settings.local.json"),
  };
  const sources = takeFlag(args, "--setting-sources").values.at(-1);
  const layers = Object.entries(files).map(([source, file]) => {
    const { env } = (sources ?? source).includes(source) ? readSettings(file) : { env: {} };
    if (env?.ANTHROPIC_BASE_URL && file !== files.user && !isTrusted(args)) throw untrusted(file, "ANTHROPIC_BASE_URL");
    return env;
  });
  return Object.assign({}, process.env, readState().env, ...layers, flagged.env);
}

export const claude: Client = async ({ args, given, mcp, route, usualUpstream, scratch }) => {
  if (hasManagedBaseUrl())
    throw usageError(
      "",
      "your organisation's settings set ANTHROPIC_BASE_URL, so Claude Code cannot use the proxy; run it without wrap",
    );
  // It takes one --settings, so the user's own are carried along.
  const { values, rest } = takeFlag(args, "--settings");
  const flagged = values.at(-1) ?? "{}";
  const own = flagged.trimStart().startsWith("{") ? parseSettings(flagged, "--settings") : readSettings(flagged);
  const { ANTHROPIC_BASE_URL: upstream, ENABLE_TOOL_SEARCH } = environmentOf(args, own);
  // With the variable the client signs each request anew, which would spoil the cache of any other upstream.
  const isDirect = isAnthropic(upstream || usualUpstream("anthropic")) && !given["as-gateway"];
  const env = {
    ANTHROPIC_BASE_URL: await route("anthropic", upstream, isDirect ? firstRequestCheck() : undefined),
    ...(isDirect && { [AS_IF_DIRECT]: "1" }),
    // Behind a gateway it would stop deferring tools, and put every one in every request.
    ...(!isDirect && !upstream && ENABLE_TOOL_SEARCH === undefined && { ENABLE_TOOL_SEARCH: "true" }),
  };
  const allow = [...(own.permissions?.allow ?? []), `mcp__${SERVER}__${RECALL_TOOL_NAME}`];
  // In a file, since the user's may hold a key, and anyone on the machine can read a command line.
  const settings = join(scratch, "settings.json");
  writeFileSync(
    settings,
    JSON.stringify({ ...own, env: { ...own.env, ...env }, permissions: { ...own.permissions, allow } }),
  );
  // --mcp-config takes every word up to the next flag.
  return {
    args: ["--mcp-config", JSON.stringify({ mcpServers: { [SERVER]: mcp } }), "--settings", settings, ...rest],
    env,
  };
};
