import type { Command } from "./command.js";

function columns(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}

const examples = (lines: readonly string[]): string => `Examples:\n${lines.map((line) => `  ${line}`).join("\n")}`;

export function overview(commands: readonly Command[]): string {
  return [
    "pinfold makes an LLM agent's request smaller, and keeps what the agent needs next.",
    "Usage: pinfold COMMAND [FLAGS]",
    columns(commands.map(({ name, usage, summary }) => [`${name} ${usage}`, summary])),
    "Without a FILE it reads standard input. pinfold COMMAND --help lists the flags. Bad input exits with 2.",
    examples(commands.flatMap((command) => command.examples.slice(0, 1))),
  ].join("\n\n");
}

export function helpFor({ name, usage, summary, flags, examples: lines }: Command): string {
  const rows = Object.entries(flags).map(([flag, { value, help }]) => [`--${flag} ${value ?? ""}`, help] as const);
  if (rows.length === 0) return `Usage: pinfold ${name}\n  ${summary}\n\n${examples(lines)}`;
  // What follows `--` is not the command's own.
  const call = `${name} ${usage}`.trim().replace(/(?= \[--)|$/, " [FLAGS]");
  return [`Usage: pinfold ${call}\n  ${summary}`, `Flags:\n${columns(rows)}`, examples(lines)].join("\n\n");
}
