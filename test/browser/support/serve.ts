import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** Serves a folder under a CSP until the test ends, and gives its URL. */
export async function serve(folder: string, policy: string) {
  const server = createServer(async ({ url }, response) => {
    const path = url === "/" ? "index.html" : url!;
    const type = path.endsWith(".js") ? "text/javascript" : "text/html";
    const file = await readFile(join(folder, path)).catch(() => undefined);
    response
      .writeHead(file ? 200 : path === "/favicon.ico" ? 204 : 404, {
        "content-type": type,
        "content-security-policy": policy,
      })
      .end(file);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
