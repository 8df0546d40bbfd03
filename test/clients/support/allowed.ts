// All that may differ between a client by itself and under `wrap`. docs/cli.md has the same table, and a test holds it so.

/** `facts` matches lines of traffic.ts, each led by the only side that has it. */
export const ALLOWED: { who: string; says: string; facts: RegExp }[] = [
  {
    who: "All",
    says: "The recall tool is declared.",
    facts: /^wrapped: \S+ \S+ \w+ body\S*\.(?:mcp__pinfold|(?:pinfold_)?pinfold_recall)/,
  },
  {
    who: "All",
    says: "The headers for length, compression and keep-alive are the proxy's.",
    facts: /^\w+: \S+ \S+ header (?:content-length|content-encoding|accept-encoding|connection) = /,
  },
  {
    who: "claude",
    says: "It leaves out the betas for side queries and for system messages that expire, and names its entry point in `metadata`.",
    facts:
      /^direct: .* anthropic-beta = (?:mid-conversation-system-clear-at|claude-code-side-query)-|^\w+: \S+ \S+ \w+ body\.metadata\.user_id = \{"device_id":"\*","account_uuid":"","session_id":"\*"(?:,"cc_entrypoint":"sdk-cli")?\}$/,
  },
  {
    who: "claude, with an API key",
    says: "It asks for no start-up data, fast mode, metrics setting or cyber verification status, and its feature flags and telemetry go without the key. `wrap` asks for the settings in its place.",
    facts:
      /^direct: GET \S+\/api\/(?:claude_cli\/bootstrap|claude_code_penguin_mode|claude_code\/organizations\/metrics_enabled)|^direct: POST \S+\/api\/eval\S+ header x-api-key |^direct: .* anthropic-beta = cyber-verification-status-|^\w+: GET \S+\/claude_code\/settings header (?:accept|user-agent|cache-control|pragma) /,
  },
  {
    who: "codex",
    says: "It uses HTTP in place of WebSocket, and sends no header with its installation's id.",
    facts: /^direct: (?:websocket |POST \S+ header x-codex-installation-id )/,
  },
  {
    who: "codex, with an API key",
    says: "It does not refresh its list of models.",
    facts: /^direct: GET chatgpt\.com\/backend-api\/codex\/models\?/,
  },
  {
    who: "codex, with a subscription",
    says: "The second Codex, which is asked for the region, repeats the start-up requests under its own name.",
    facts: /^\w+: GET \S+ header (?:originator|user-agent) = /,
  },
  {
    who: "opencode",
    says: "It is first run twice to ask for its settings, which may put off its lookup of its plugin package.",
    facts: /^\w+: GET [^/ ]+\/@opencode-ai%2fplugin/,
  },
];
