// Runs a client in the foreground, as the shell would have.
import { once } from "node:events";
import { constants } from "node:os";
import { isatty } from "node:tty";
import spawn from "cross-spawn";

const PASSED_ON = ["SIGINT", "SIGQUIT", "SIGTERM", "SIGHUP"] as const;
/** A terminal sends these to the client too, and a second Ctrl-C means more than the first. */
const FROM_THE_KEYBOARD: readonly string[] = ["SIGINT", "SIGQUIT"];

export interface Ending {
  /** By the shell's rules: 128 and its number for a signal, 127 or 126 where it did not start. */
  readonly status: number;
  /** Why it did not start. */
  readonly failure?: string;
}

export async function runClient(
  name: string,
  args: readonly string[],
  env: NodeJS.ProcessEnv,
  stop: AbortSignal,
): Promise<Ending> {
  const child = spawn(name, args, { stdio: "inherit", env });
  stop.addEventListener("abort", () => child.kill());
  const hasTerminal = [0, 1, 2].some(isatty);
  for (const signal of PASSED_ON) {
    process.on(signal, () => (hasTerminal && FROM_THE_KEYBOARD.includes(signal)) || child.kill(signal));
  }
  try {
    const [status, signal] = await once(child, "exit");
    return { status: status ?? 128 + constants.signals[signal as NodeJS.Signals] };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return { status: 127, failure: `${name} is not installed, or not on the PATH` };
    return { status: 126, failure: `${name} cannot be started (${code})` };
  }
}
