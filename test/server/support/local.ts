// Runs the built `pinfold proxy`, with a home folder of its own and no way to a real provider.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export interface LocalOptions {
  /** The environment. It must name the upstreams. */
  vars: Record<string, string>;
  flags?: string[];
  home?: string;
  /** Another build of the command. */
  cli?: string;
}

export type Local = Awaited<ReturnType<typeof startLocal>>;

export async function startLocal({ vars, flags = [], home, cli = "dist/cli.js" }: LocalOptions) {
  const HOME = home ?? mkdtempSync(join(tmpdir(), "pinfold-home-"));
  const child = spawn(process.execPath, [cli, "proxy", "--port", "0", ...flags], { env: { HOME, ...vars } });
  const closed = once(child, "close");
  const logs: string[] = [];
  createInterface(child.stderr).on("line", (line) => logs.push(line));
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), closed]);
  const direct = /http:\S+/.exec(line)?.[0];
  if (!direct) throw new Error(`the proxy did not start: ${logs.join("\n")}`);

  const call = (path: string, init: RequestInit & { duplex?: "half" } = {}) => fetch(direct + path, init);
  return {
    direct,
    process: child,
    logs,
    call,
    post: (path: string, body: unknown, headers: Record<string, string> = {}) =>
      call(path, { method: "POST", headers, body: JSON.stringify(body) }),
    async stop() {
      child.kill();
      await closed;
      if (!home) rmSync(HOME, { recursive: true, force: true });
    },
  };
}
