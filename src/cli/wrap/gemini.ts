// Gemini CLI. It runs in the user's own home folder, and is told all that it needs by variables.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { isatty } from "node:tty";
import { parseEnv } from "node:util";
import { type Client, foldersUp, readIfThere, readSettings, type Settings, takeFlag, untrusted } from "./client.js";
import { withRecall } from "./gemini-recall.js";

const CODE_ASSIST = "https://cloudcode-pa.googleapis.com";
const BASE_URLS = ["GOOGLE_GEMINI_BASE_URL", "CODE_ASSIST_ENDPOINT"];

const SYSTEM_FOLDERS: Readonly<Record<string, string>> = {
  darwin: "/Library/Application Support/GeminiCli",
  win32: "C:\\ProgramData\\gemini-cli",
};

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

function systemDefaults(): Settings {
  const { GEMINI_CLI_SYSTEM_DEFAULTS_PATH: defaults, GEMINI_CLI_SYSTEM_SETTINGS_PATH: settings } = process.env;
  const folder = settings ? dirname(settings) : (SYSTEM_FOLDERS[process.platform] ?? "/etc/gemini-cli");
  return readSettings(defaults || join(folder, "system-defaults.json"));
}

/**
 * The way of logging in that its variables imply. Where none was ever chosen and it cannot ask, it would take the base
 * URL for a gateway's, and refuse to start.
 */
function impliedLogIn(
  env: Record<string, string | undefined>,
  settings: Settings,
  args: readonly string[],
): string | undefined {
  const canAsk = isatty(0) && isatty(1) && takeFlag(args, "-p", "--prompt").values.length === 0;
  if (canAsk || [settings, systemDefaults()].some(({ security }) => security?.auth?.selectedType)) return undefined;
  if ([env.GOOGLE_GENAI_USE_GCA, env.GOOGLE_GENAI_USE_VERTEXAI].includes("true")) return undefined;
  if (env.GEMINI_API_KEY) return "gemini-api-key";
  return [env.CLOUD_SHELL, env.GEMINI_CLI_USE_COMPUTE_ADC].includes("true") ? "compute-default-credentials" : undefined;
}

export const gemini: Client = async ({ args, given, route }) => {
  const home = process.env.GEMINI_CLI_HOME || homedir();
  const settings = readSettings(join(home, ".gemini", "settings.json"));
  const own = environmentOf(home, settings, args);
  const logIn = impliedLogIn(own, settings, args);
  const detour = given.shadow ? undefined : async (request: Request) => ({ body: await withRecall(request) });
  const env = {
    GOOGLE_GEMINI_BASE_URL: await route("gemini", own.GOOGLE_GEMINI_BASE_URL, detour),
    CODE_ASSIST_ENDPOINT: await route("gemini", own.CODE_ASSIST_ENDPOINT ?? CODE_ASSIST, detour),
    ...(logIn && { GEMINI_CLI_AUTH_OVERRIDE: logIn }),
  };
  return { args, env };
};
