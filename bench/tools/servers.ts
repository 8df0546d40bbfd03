// The tools of three MCP servers, as the servers themselves list them. Each runs with an empty home folder, a made-up
// key and no network, which takes Linux's network namespaces. The list is kept in build/ for the next run.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export interface McpTool {
  readonly name: string;
  readonly description: string;
  readonly schema: object;
}

const FOLDER = resolve("build/servers");
const SERVERS = [
  { prefix: "playwright", from: "@playwright/mcp", version: "0.0.86", bin: "playwright-mcp", args: ["--headless"] },
  {
    prefix: "files",
    from: "@modelcontextprotocol/server-filesystem",
    version: "2026.8.31",
    bin: "mcp-server-filesystem",
    args: ["."],
  },
  { prefix: "notion", from: "@notionhq/notion-mcp-server", version: "2.5.2", bin: "notion-mcp-server", args: [] },
];

async function listedBy({ prefix, bin, args }: (typeof SERVERS)[number]): Promise<McpTool[]> {
  const home = mkdtempSync(join(tmpdir(), "pinfold-server-"));
  const env = { HOME: home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, NOTION_TOKEN: "ntn_made_up" };
  const command = ["-rn", join(FOLDER, "node_modules/.bin", bin), ...args];
  const client = new Client({ name: "bench", version: "1" });
  try {
    await client.connect(
      new StdioClientTransport({ command: "unshare", args: command, cwd: home, env, stderr: "ignore" }),
    );
    const { tools } = await client.listTools();
    return tools.map(({ name, description = "", inputSchema }) => ({
      name: `${prefix}__${name}`,
      description,
      schema: inputSchema,
    }));
  } finally {
    await client.close();
    rmSync(home, { recursive: true, force: true });
  }
}

export async function mcpTools(): Promise<McpTool[]> {
  const kept = join(FOLDER, `tools-${SERVERS.map(({ version }) => version).join("-")}.json`);
  if (!existsSync(kept)) {
    mkdirSync(FOLDER, { recursive: true });
    const dependencies = Object.fromEntries(SERVERS.map(({ from, version }) => [from, version]));
    writeFileSync(join(FOLDER, "package.json"), JSON.stringify({ private: true, dependencies }));
    const flags = ["--no-package-lock", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"];
    execFileSync("npm", ["install", ...flags], { cwd: FOLDER, stdio: ["ignore", "ignore", "inherit"] });
    writeFileSync(kept, JSON.stringify((await Promise.all(SERVERS.map(listedBy))).flat()));
  }
  return JSON.parse(readFileSync(kept, "utf8"));
}
