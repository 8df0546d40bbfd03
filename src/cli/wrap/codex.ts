// Codex. Its provider keeps its name, under which sessions are listed for resuming, and gets another address.
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "smol-toml";
import { usageError } from "../command.js";
import { type Client, readIfThere, SERVER, type Settings, takeFlag } from "./client.js";
import { byWorkspace } from "./codex-workspace.js";

function readConfig(path: string): Settings {
  try {
    return parse(readIfThere(path));
  } catch (error) {
    throw usageError(path, (error as Error).message.split("\n")[0]!);
  }
}

/** `key=value`, where a value that is not TOML is a string. */
function readOverride(text: string): Settings {
  try {
    return parse(text);
  } catch {
    const [, key = "", value = ""] = /^([\w.-]+)\s*=(.*)$/s.exec(text) ?? [];
    return key ? parse(`${key}=${JSON.stringify(value.trim())}`) : {};
  }
}

/** Each goes over those before it. A project's own file may not choose a provider. */
function layersOf(args: readonly string[], overrides: readonly string[]): Settings[] {
  const home = process.env.CODEX_HOME || join(homedir(), ".codex");
  const profiles = takeFlag(args, "-p", "--profile").values.map((name) => `${name}.config.toml`);
  const own = args.includes("--ignore-user-config") ? [] : ["config.toml", ...profiles];
  const files = ["/etc/codex/config.toml", ...own.map((name) => join(home, name))];
  return [...files.map(readConfig), ...overrides.map(readOverride)];
}

export const codex: Client = async ({ args, mcp, route }) => {
  // Overrides after a subcommand would take the place of those before it, so all go in front.
  const { values: overrides, rest } = takeFlag(args, "-c", "--config");
  const layers = layersOf(args, overrides);
  const setting = (read: (layer: Settings) => string | undefined) => layers.map(read).findLast(Boolean);
  const provider = setting((layer) => layer.model_provider) ?? "openai";
  const isBuiltIn = provider === "openai";
  const own = setting((layer) => (isBuiltIn ? layer.openai_base_url : layer.model_providers?.[provider]?.base_url));
  // The second Codex takes no profile, and tells a workspace's region only for the built-in provider.
  const backend = setting((layer) => layer.chatgpt_base_url);
  const forAsking = [
    ...overrides,
    'model_provider="openai"',
    ...(backend ? [`chatgpt_base_url=${JSON.stringify(backend)}`] : []),
  ];
  const isConfigured = isBuiltIn || layers.some((layer) => layer.model_providers?.[provider]);

  const ours = {
    ...(isConfigured && {
      [isBuiltIn ? "openai_base_url" : `model_providers.${provider}.base_url`]: await route(
        "openai",
        own,
        byWorkspace(own, forAsking),
      ),
    }),
    [`mcp_servers.${SERVER}.command`]: mcp.command,
    [`mcp_servers.${SERVER}.args`]: mcp.args,
    [`mcp_servers.${SERVER}.default_tools_approval_mode`]: "approve",
    // It would otherwise send its first request without a server that is slow to start.
    [`mcp_servers.${SERVER}.required`]: true,
    // A tool of its own: otherwise the model would have to search for it, and call it from a script.
    [`mcp_servers.${SERVER}.omit_tools_from`]: ["deferred", "code_mode"],
  };
  const all = [...overrides, ...Object.entries(ours).map(([key, value]) => `${key}=${JSON.stringify(value)}`)];
  return { args: [...all.flatMap((override) => ["-c", override]), ...rest], env: {} };
};
