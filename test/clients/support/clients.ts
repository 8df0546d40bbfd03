// For each client: how a user would set it up for a gateway of their own, and what its tools are called.
import { MOCK } from "./machine.js";
import { anthropic, codeAssist, gemini, type Move, responses, type Wire } from "./wires.js";

export const SECRET = "made-up-secret";
export const GATEWAY = "/gateway";
const BASE = MOCK + GATEWAY;
export const TASK = "Find out why the tests fail.";

export interface Setup {
  client: string;
  logIn: string;
  wire: Wire;
  args: string[];
  env: Record<string, string>;
  /** In the home folder. */
  files: Record<string, string>;
  /** Where it keeps its log, if `pinfold recall` reads that. */
  log?: RegExp;
  read(path: string): Move;
  run(command: string): Move;
  recall(query: object): Move;
}

export const claude: Setup = {
  client: "claude",
  logIn: "an API key",
  wire: anthropic,
  args: ["-p", TASK, "--model", "claude-opus-5-5", "--permission-mode", "default", "--allowedTools", "Bash"],
  env: { ANTHROPIC_API_KEY: SECRET },
  files: { ".claude/settings.json": JSON.stringify({ env: { ANTHROPIC_BASE_URL: BASE } }) },
  log: /projects.*\.jsonl$/,
  read: (file_path) => ({ name: "Read", input: { file_path } }),
  run: (command) => ({ name: "Bash", input: { command } }),
  recall: (input) => ({ name: "mcp__pinfold__pinfold_recall", input }),
};

const exec = (cmd: string): Move => ({
  name: "exec",
  input: `text((await tools.exec_command(${JSON.stringify({ cmd })})).output)`,
});

export const codex: Setup = {
  client: "codex",
  logIn: "an API key",
  wire: responses,
  args: ["exec", "--skip-git-repo-check", "-c", "model_reasoning_effort=low", TASK],
  env: { GATEWAY_KEY: SECRET },
  files: {
    ".codex/config.toml": `model_provider = "gateway"

[model_providers.gateway]
name = "Gateway"
base_url = "${BASE}/v1" # ours
env_key = "GATEWAY_KEY"
`,
  },
  log: /sessions.*\.jsonl(\.zst)?$/,
  read: (path) => exec(`cat ${path}`),
  run: exec,
  recall: (input) => ({ name: "pinfold_recall", namespace: "mcp__pinfold", input }),
};

export const opencode: Setup = {
  client: "opencode",
  logIn: "an API key",
  wire: anthropic,
  args: ["run", "--model", "anthropic/claude-opus-5-5", TASK],
  env: { ANTHROPIC_API_KEY: SECRET },
  files: {
    ".config/opencode/opencode.jsonc": `{
  "$schema": "https://opencode.ai/config.json",
  // Ours
  "provider": { "anthropic": { "options": { "baseURL": "${BASE}/v1" } } },
  "permission": { "*": "ask", "bash": "allow", "read": "allow" },
}`,
  },
  read: (filePath) => ({ name: "read", input: { filePath } }),
  run: (command) => ({ name: "bash", input: { command } }),
  recall: (input) => ({ name: "pinfold_pinfold_recall", input }),
};

export const geminiCli: Setup = {
  client: "gemini",
  logIn: "an API key",
  wire: gemini,
  args: ["--skip-trust", "--model", "gemini-3-pro-preview", "-p", TASK],
  env: { GEMINI_API_KEY: SECRET },
  files: {
    ".gemini/.env": `GOOGLE_GEMINI_BASE_URL=${BASE}\n`,
    ".gemini/settings.json": '{\n  // Ours\n  "tools": { "allowed": ["run_shell_command"] }\n}\n',
  },
  read: (file_path) => ({ name: "read_file", input: { file_path } }),
  run: (command) => ({ name: "run_shell_command", input: { command } }),
  recall: (input) => ({ name: "pinfold_recall", input }),
};

const claims = {
  exp: 4_000_000_000,
  "https://api.openai.com/auth": { chatgpt_plan_type: "plus", chatgpt_account_id: "a" },
};
const tokens = {
  id_token: `e30.${Buffer.from(JSON.stringify(claims)).toString("base64url")}.x`,
  access_token: SECRET,
  refresh_token: SECRET,
  account_id: "a",
};

export const codexWithChatGpt: Setup = {
  ...codex,
  logIn: "a subscription",
  env: {},
  files: {
    ".codex/config.toml": `openai_base_url = "${BASE}"\n`,
    ".codex/auth.json": JSON.stringify({ auth_mode: "chatgpt", tokens, last_refresh: new Date() }),
  },
};

export const geminiWithGoogle: Setup = {
  ...geminiCli,
  logIn: "a subscription",
  wire: codeAssist,
  env: { GOOGLE_GENAI_USE_GCA: "true", GOOGLE_CLOUD_ACCESS_TOKEN: SECRET, CODE_ASSIST_ENDPOINT: BASE },
};

export const SETUPS: Setup[] = [
  claude,
  codex,
  opencode,
  geminiCli,
  { ...claude, logIn: "a subscription", env: { CLAUDE_CODE_OAUTH_TOKEN: SECRET, ANTHROPIC_BASE_URL: BASE }, files: {} },
  codexWithChatGpt,
  geminiWithGoogle,
];

/** The same user with no gateway, whose client calls its maker. */
export function withoutBaseUrl(setup: Setup): Setup {
  const env = Object.entries(setup.env).filter(([, value]) => value !== BASE);
  const files = Object.entries(setup.files).filter(([, text]) => !text.includes(BASE));
  return { ...setup, env: Object.fromEntries(env), files: Object.fromEntries(files) };
}
