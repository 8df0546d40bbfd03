// Gemini CLI. No flag or variable adds an MCP server, and it reads system settings only from root. So it gets a home
// folder of links to the user's own, in which only its settings are a copy.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseEnv } from "node:util";
import { applyEdits, type JSONPath, modify } from "jsonc-parser";
import {
  type Client,
  foldersUp,
  parseSettings,
  readIfThere,
  readSettings,
  SERVER,
  type Settings,
  untrusted,
} from "./client.js";
import { overlayHome } from "./overlay.js";

const CODE_ASSIST = "https://cloudcode-pa.googleapis.com";
const BASE_URLS = ["GOOGLE_GEMINI_BASE_URL", "CODE_ASSIST_ENDPOINT"];

const edited = (json: string, path: JSONPath, value: unknown): string =>
  applyEdits(json, modify(json, path, value, {}));

function isTrusted(home: string, settings: Settings, args: readonly string[]): boolean {
  if (args.includes("--skip-trust") || process.env.GEMINI_CLI_TRUST_WORKSPACE === "true") return true;
  if (settings.security?.folderTrust?.enabled === false) return true;
  const rules = Object.entries(readSettings(join(home, ".gemini", "trustedFolders.json")));
  const byFolder = new Map(rules.map(([path, rule]) => [resolve(path, rule === "TRUST_PARENT" ? ".." : "."), rule]));
  const nearest = foldersUp().find((folder) => byFolder.has(folder));
  return nearest !== undefined && byFolder.get(nearest) !== "DO_NOT_TRUST";
}

/** The variables that Gemini CLI would run with: it fills in those that are missing from the nearest .env. */
function environmentOf(home: string, settings: Settings, args: readonly string[]): Record<string, string | undefined> {
  const filesIn = (folder: string): string[] => [join(folder, ".gemini", ".env"), join(folder, ".env")];
  const ignoresLocal = settings.advanced?.ignoreLocalEnv || args.includes("--ignore-env");
  const file = [
    ...foldersUp().flatMap((folder) => filesIn(folder).slice(0, ignoresLocal ? 1 : 2)),
    ...filesIn(home),
  ].find(existsSync);
  const env = { ...(file && parseEnv(readIfThere(file))), ...process.env };
  const fromFile = BASE_URLS.find((name) => env[name] !== process.env[name]);
  if (fromFile && !filesIn(home).includes(file!) && !isTrusted(home, settings, args)) throw untrusted(file!, fromFile);
  return env;
}

export const gemini: Client = async ({ args, mcp, route, scratch }) => {
  const home = process.env.GEMINI_CLI_HOME || homedir();
  const path = join(home, ".gemini", "settings.json");
  const text = readIfThere(path);
  const settings = parseSettings(text, path);
  const own = environmentOf(home, settings, args);
  const env = {
    GOOGLE_GEMINI_BASE_URL: await route("gemini", own.GOOGLE_GEMINI_BASE_URL),
    CODE_ASSIST_ENDPOINT: await route("gemini", own.CODE_ASSIST_ENDPOINT ?? CODE_ASSIST),
    GEMINI_CLI_HOME: scratch,
  };

  const server = ["mcpServers", SERVER];
  let copy = edited(text, server, { ...mcp, trust: true });
  // Where no way of logging in is chosen, it would take the base URL for a gateway's, and pass over the key.
  const usesKey = own.GEMINI_API_KEY && own.GOOGLE_GENAI_USE_GCA !== "true" && own.GOOGLE_GENAI_USE_VERTEXAI !== "true";
  if (usesKey && !settings.security?.auth?.selectedType)
    copy = edited(copy, ["security", "auth", "selectedType"], "gemini-api-key");
  const restore = (changed: string): string => edited(changed, server, settings.mcpServers?.[SERVER]);
  return { args, env, finish: overlayHome(home, scratch, { folder: ".gemini", name: "settings.json", copy, restore }) };
};
