// The output of a Responses shell call: `{ stdout, stderr, outcome }` for each command. Outcomes always stay.
import { type Fields, isFields } from "../check.js";
import { eachAt, stringAt } from "./fault.js";
import type { Replacement } from "./format.js";
import { printed, reparsed } from "./printed.js";

const STREAMS = ["stdout", "stderr"] as const;

/** Where only one stream has text, that is the result; several are cut as JSON, so that each keeps its own lines. */
export function readShellOutput(output: unknown): { text: string; printed?: true; failed: boolean } {
  const texts: string[] = [];
  let failed = false;
  eachAt(output, "output", (command) => {
    for (const stream of STREAMS) if (stringAt(command[stream] ?? "", stream)) texts.push(command[stream] as string);
    failed ||= isFields(command.outcome) && (command.outcome.exit_code ?? command.outcome.exitCode) !== 0;
  });
  return texts.length > 1
    ? { text: printed(output, "output"), printed: true, failed }
    : { text: texts[0] ?? "", failed };
}

export function replaceShellOutput(output: unknown, { text }: Replacement): Fields[] {
  const commands = output as Fields[];
  const filled = commands.flatMap((command, at) =>
    STREAMS.flatMap((stream) => (command[stream] ? { at, stream } : [])),
  );
  const cut = filled.length > 1 ? reparsed(text) : undefined;
  if (Array.isArray(cut) && cut.length === commands.length && cut.every(isFields)) {
    return commands.map((command, at) => ({ ...command, stdout: cut[at]!.stdout, stderr: cut[at]!.stderr }));
  }
  const { at: place, stream } = filled[0]!;
  return commands.map((command, at) => ({
    ...command,
    stdout: "",
    stderr: "",
    ...(at === place && { [stream]: text }),
  }));
}
