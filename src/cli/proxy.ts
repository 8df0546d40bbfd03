import { type Command, usageError } from "./command.js";
import { localProxy, PROXY_FLAGS } from "./local/index.js";
import { tally } from "./local/tally.js";
import { say } from "./output.js";

const DEFAULT_PORT = 7401;

function readPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 2 ** 16) return Number(text);
  throw usageError("--port", `expected a whole number from 0 to 65535, got ${JSON.stringify(text)}`);
}

export const proxyCommand: Command = {
  name: "proxy",
  usage: "",
  summary: "serve the proxy and the API on this machine",
  arguments: [0, 0],
  flags: {
    port: { value: "N", help: `the port on 127.0.0.1; 0 takes any free one (default: ${DEFAULT_PORT})` },
    verbose: { help: "log a line for each request, to stderr" },
    ...PROXY_FLAGS,
  },
  examples: ["pinfold proxy --window 200k", "OPENAI_UPSTREAM=http://localhost:11434/v1 pinfold proxy --port 8080"],
  async run(_, given) {
    const port = readPort(String(given.port ?? DEFAULT_PORT));
    const { summary, ...hearing } = tally((warning) => say(`pinfold: warning: ${warning}`));
    const log = (line: object): void => void (given.verbose && say(JSON.stringify(line)));
    const { origin, close } = await localProxy(given, { ...hearing, log }).listen(port);
    const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
    console.log(`pinfold is listening on ${origin}
Give a client its base URL:
  ANTHROPIC_BASE_URL=${origin}/proxy/anthropic
  OPENAI_BASE_URL=${origin}/proxy/openai
  GOOGLE_GEMINI_BASE_URL=${origin}/proxy/gemini`);
    await stopped;
    close();
    say(`pinfold: ${await summary()}`);
  },
};
