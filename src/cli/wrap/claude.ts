// Claude Code. The `env` of its settings goes over the environment, so the proxy's address is given in both.
import { writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { RECALL_TOOL_NAME } from "../../recall/tool.js";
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

function isTrusted(args: readonly string[]): boolean {
  const { projects } = readSettings(join(process.env.CLAUDE_CONFIG_DIR ?? homedir(), ".claude.json"));
  const asksNothing = args.includes("-p") || args.includes("--print");
  return asksNothing || foldersUp().some((folder) => projects?.[folder]?.hasTrustDialogAccepted);
}

/** The variables that Claude Code would run with. */
function environmentOf(args: readonly string[], flagged: Settings): Record<string, string | undefined> {
  const files: Record<string, string> = {
    user: join(process.env.CLAUDE_CONFIG_DIR ?? join(homedir(), ".claude"), "settings.json"),
    project: resolve(".claude", "settings.json"),
    local: resolve(".claude", "settings.local.json"),
  };
  const sources = takeFlag(args, "--setting-sources").values.at(-1);
  const layers = Object.entries(files).map(([source, file]) => {
    const { env } = (sources ?? source).includes(source) ? readSettings(file) : { env: {} };
    if (env?.ANTHROPIC_BASE_URL && file !== files.user && !isTrusted(args)) throw untrusted(file, "ANTHROPIC_BASE_URL");
    return env;
  });
  return Object.assign({}, process.env, ...layers, flagged.env);
}

export const claude: Client = async ({ args, mcp, route, scratch }) => {
  // It takes one --settings, so the user's own are carried along.
  const { values, rest } = takeFlag(args, "--settings");
  const given = values.at(-1) ?? "{}";
  const own = given.trimStart().startsWith("{") ? parseSettings(given, "--settings") : readSettings(given);
  const { ANTHROPIC_BASE_URL: upstream, ENABLE_TOOL_SEARCH } = environmentOf(args, own);
  const env = {
    ANTHROPIC_BASE_URL: await route("anthropic", upstream),
    // With another base URL it would stop deferring tools, and put every one in every request.
    ...(!upstream && ENABLE_TOOL_SEARCH === undefined && { ENABLE_TOOL_SEARCH: "true" }),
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
