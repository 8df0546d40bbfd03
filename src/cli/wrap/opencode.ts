// opencode. It merges a dozen sources of settings, some of them remote, so it is asked for the result.
import { text } from "node:stream/consumers";
import spawn from "cross-spawn";
import { parse } from "jsonc-parser";
import { RECALL_TOOL_NAME } from "../../recall/tool.js";
import { type Client, type Family, parseSettings, SERVER, type Session, type Settings } from "./client.js";

/** The AI SDK's packages whose requests the proxy reads. */
const FAMILIES: Readonly<Record<string, Family>> = {
  "@ai-sdk/anthropic": "anthropic",
  "@ai-sdk/google": "gemini",
  "@ai-sdk/openai": "openai",
  "@ai-sdk/openai-compatible": "openai",
  "@openrouter/ai-sdk-provider": "openai",
};

/** Providers with no address in the catalogue: their package has a default, which may come from a variable. */
const MAKERS: Readonly<Record<string, { family: Family; version: string; variable?: string }>> = {
  anthropic: { family: "anthropic", version: "/v1", variable: "ANTHROPIC_BASE_URL" },
  openai: { family: "openai", version: "", variable: "OPENAI_BASE_URL" },
  google: { family: "gemini", version: "/v1beta" },
};

/** If it cannot run, starting it in earnest says why. */
function ask(...args: string[]): Promise<string> {
  return text(spawn("opencode", args, { stdio: ["ignore", "pipe", "ignore"] }).on("error", () => {}).stdout!);
}

/** The one value that a list repeats, if it does. */
const only = <Value>(values: Value[]): Value | undefined => (new Set(values).size === 1 ? values[0] : undefined);

/** A provider whose models have several addresses or wire formats cannot have one base URL, and is left alone. */
async function baseUrlOf(id: string, own: string | undefined, models: Settings[], route: Session["route"]) {
  const apis = models.filter(({ providerID }) => providerID === id).map(({ api }) => api);
  const maker = MAKERS[id];
  const family = maker?.family ?? only(apis.map(({ npm }) => FAMILIES[npm]));
  const upstream = own || only(apis.map(({ url }) => url)) || (maker?.variable && process.env[maker.variable]);
  if (!family || upstream?.includes("${")) return undefined;
  if (upstream) return route(family, upstream);
  return maker && (await route(family)) + maker.version;
}

export const opencode: Client = async ({ args, mcp, route }) => {
  // One after the other, since its first start sets up a database.
  const configured: Settings = parse(await ask("debug", "config"))?.provider ?? {};
  const models = ((await ask("models", "--verbose")).match(/^\{$.*?^\}$/gms) ?? []).map(
    (json): Settings => parse(json),
  );
  const inline = parseSettings(process.env.OPENCODE_CONFIG_CONTENT ?? "", "OPENCODE_CONFIG_CONTENT");
  const provider: Settings = { ...inline.provider };
  for (const id of new Set<string>([...models.map(({ providerID }) => providerID), ...Object.keys(MAKERS)])) {
    const baseURL = await baseUrlOf(id, (configured[id] ?? provider[id])?.options?.baseURL, models, route);
    if (baseURL) provider[id] = { ...provider[id], options: { ...provider[id]?.options, baseURL } };
  }
  const permission = typeof inline.permission === "string" ? { "*": inline.permission } : inline.permission;
  const config = {
    ...inline,
    provider,
    mcp: { ...inline.mcp, [SERVER]: { type: "local", command: [mcp.command, ...mcp.args] } },
    permission: { ...permission, [`${SERVER}_${RECALL_TOOL_NAME}`]: "allow" },
  };
  return { args, env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(config) } };
};
