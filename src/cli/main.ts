#!/usr/bin/env node
import { parseArgs } from "node:util";
import { PinfoldError } from "../errors.js";
import { type Command, type Given, usageError } from "./command.js";
import { helpFor, overview } from "./help.js";
import { say } from "./output.js";

/** Each is loaded when it is called, so that `cap` in a pipe does not wait for the server's libraries. */
const COMMANDS = new Map<string, () => Promise<Command>>([
  ["wrap", async () => (await import("./wrap/index.js")).wrapCommand],
  ["proxy", async () => (await import("./proxy.js")).proxyCommand],
  ["mcp", async () => (await import("./mcp.js")).mcpCommand],
  ["compact", async () => (await import("./compact.js")).compactCommand],
  ["cap", async () => (await import("./cap.js")).capCommand],
  ["recall", async () => (await import("./recall.js")).recallCommand],
  ["tokens", async () => (await import("./tokens.js")).tokensCommand],
  ["audit", async () => (await import("./audit.js")).auditCommand],
  ["stats", async () => (await import("./stats/index.js")).statsCommand],
  ["verify", async () => (await import("./verify/index.js")).verifyCommand],
  ["select", async () => (await import("./select.js")).selectCommand],
]);

function parse({ name, flags, hint }: Command, args: string[]): { values: Given; positionals: string[] } {
  const options = Object.fromEntries(
    Object.entries(flags).map(([flag, { value, repeats = false }]) => [
      flag,
      { type: value ? ("string" as const) : ("boolean" as const), multiple: repeats },
    ]),
  );
  try {
    return parseArgs({ args, options: { ...options, help: { type: "boolean", short: "h" } }, allowPositionals: true });
  } catch (error) {
    const advice = [(error as Error).message.split(/\.\s/)[0], hint, `see pinfold ${name} --help`];
    throw usageError("", advice.filter(Boolean).join("; "));
  }
}

async function main([name = "--help", ...rest]: string[]): Promise<void> {
  if (["--help", "-h", "help"].includes(name)) {
    return console.log(overview(await Promise.all([...COMMANDS.values()].map((load) => load()))));
  }
  if (name === "--version") return console.log((await import("./version.js")).version);
  const command = await COMMANDS.get(name)?.();
  if (!command) throw usageError("", `unknown command "${name}"; the commands are ${[...COMMANDS.keys()].join(", ")}`);
  const { values, positionals } = parse(command, rest);
  if (values.help) return console.log(helpFor(command));
  const [least, most] = command.arguments;
  if (positionals.length < least || positionals.length > most) {
    throw usageError(
      "",
      `too ${positionals.length < least ? "few" : "many"} arguments; usage: pinfold ${name} ${command.usage}`,
    );
  }
  await command.run(positionals, values);
}

/** The library names an option as `options.capTokens`; here the user typed `--cap-tokens`. */
function inFlags({ code, message }: PinfoldError): string {
  if (code === "unknown_option") return message;
  return message.replace(
    /^(?:options|query)\.(\w+)/,
    (_, option: string) => `--${option.replace(/[A-Z]/g, "-$&").toLowerCase()}`,
  );
}

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

main(process.argv.slice(2)).catch((error: unknown) => {
  if (!(error instanceof PinfoldError)) throw error;
  say(`pinfold: ${inFlags(error).replace(/\s*\n\s*/g, " ")}`);
  process.exitCode = 2;
});
