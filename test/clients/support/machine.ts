// A user's machine: an empty home folder, a project, and no network but a mock provider on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { inject, onTestFinished } from "vitest";
import { answerForEveryHost } from "./internet.js";

const PORT = 8400;
export const MOCK = `http://127.0.0.1:${PORT}`;

export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export async function machine(provider: RequestListener) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pinfold-client-")));
  const [home, project, temporary, socket] = ["home", "project", "tmp", "mock"].map((name) => join(root, name));
  /** Empties the user's folders. Their paths stay, since a client tells them to the model. */
  function reset() {
    for (const folder of [home, project, temporary]) {
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
      mkdirSync(folder);
    }
  }
  reset();
  const server = createServer(provider).listen(socket);
  const authority = answerForEveryHost(server, join(root, "certificates"));
  const network = { HTTPS_PROXY: MOCK, NODE_EXTRA_CA_CERTS: authority, SSL_CERT_FILE: authority };
  await once(server, "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
    rmSync(root, { recursive: true, force: true });
  });

  async function run(args: string[], variables: Record<string, string> = {}) {
    const PATH = [inject("bin"), dirname(process.execPath), "/usr/sbin:/usr/bin:/sbin:/bin"].join(":");
    const inside = [process.execPath, resolve("test/clients/support/inside.mjs"), socket, String(PORT)];
    const child = spawn("unshare", ["-rn", "sh", "-c", 'ip link set lo up && exec "$@"', "-", ...inside, ...args], {
      cwd: project,
      env: { PATH, HOME: home, TMPDIR: temporary, ...network, ...variables },
      stdio: ["ignore", "pipe", "pipe"],
    });
    onTestFinished(() => void child.kill());
    const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
    return { stdout, stderr, status };
  }

  /** The files in the home folder whose paths match. */
  const find = (pattern: RegExp) =>
    readdirSync(home, { recursive: true, encoding: "utf8" }).flatMap((path) =>
      pattern.test(path) ? join(home, path) : [],
    );
  const pinfold = (args: string[], variables?: Record<string, string>) => run(["pinfold", ...args], variables);
  return { home, project, reset, run, pinfold, find };
}
