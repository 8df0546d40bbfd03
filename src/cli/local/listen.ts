// The app on a loopback port. It has no key, so it must tell this machine's programs from a web page in its browser.
import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Env, originsIn } from "../../server/env.js";
import { errorResponse, ServiceError } from "../../server/errors.js";
import { usageError } from "../command.js";

const ADDRESS = "127.0.0.1";
const LOOPBACK = /^(?:127\.0\.0\.1|localhost|\[::1\])(?::\d+)?$/i;

export interface Listener {
  readonly origin: string;
  close(): void;
}

function refusalOf({ headers }: Request, env: Env): ServiceError | undefined {
  const [host, origin] = [headers.get("host") ?? "", headers.get("origin")];
  // A page can make its own name resolve to this machine, but the name stays in the header.
  if (!LOOPBACK.test(host)) return new ServiceError("forbidden", `call this proxy as ${ADDRESS} or localhost`);
  if (origin !== null && ![`http://${host}`, ...originsIn(env)].some((own) => own === origin || own === "*")) {
    return new ServiceError("forbidden", "this origin may not call the proxy; list it in PINFOLD_ORIGINS");
  }
  // A browser sends no origin for a page's picture, script or link, but it says whose page that is.
  if (origin === null && /^(?:cross|same)-site$/.test(headers.get("sec-fetch-site") ?? "")) {
    return new ServiceError(
      "forbidden",
      "another site's page may call the proxy only with an origin in PINFOLD_ORIGINS",
    );
  }
  // Over a WebSocket a client sends only what is new, which leaves nothing to compact. On 426, Codex turns to HTTP.
  const isWebSocket = headers.get("upgrade")?.toLowerCase() === "websocket";
  return isWebSocket ? new ServiceError("no_websocket", "this proxy takes no WebSocket; use HTTP") : undefined;
}

/** Hono's own writer prints a stack trace when an answer is cut, and under `wrap` that would land on a client's screen. */
async function answer({ status, headers, body }: Response, outgoing: ServerResponse): Promise<void> {
  outgoing.writeHead(status, [...headers].flat()).flushHeaders();
  const reader = body?.getReader();
  outgoing.on("close", () => reader?.cancel().catch(() => {}));
  try {
    for (let read = await reader?.read(); read && !read.done; read = await reader?.read()) {
      await new Promise((resolve) => outgoing.write(read.value, resolve));
    }
    outgoing.end();
  } catch {
    outgoing.destroy();
  }
}

/** Port 0 is any free one. */
export async function listen(
  serve: (request: Request) => Promise<Response>,
  port: number,
  env: Env,
): Promise<Listener> {
  const listener = getRequestListener(
    async (request, { outgoing }) => {
      const refusal = refusalOf(request, env);
      await answer(refusal ? errorResponse(refusal) : await serve(request), outgoing as ServerResponse);
      // A client may look for the answer only once it has sent all of its body.
      if (request.body && !request.body.locked) await request.body.pipeTo(new WritableStream()).catch(() => {});
      return RESPONSE_ALREADY_SENT;
    },
    { overrideGlobalObjects: false, autoCleanupIncoming: false },
  );
  // A client that reuses a connection just as it is closed for idleness sees a failure, so none is.
  const server = createServer({ keepAliveTimeout: 0 }, listener).listen(port, ADDRESS);
  await once(server, "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw usageError("--port", `${port} ${code === "EADDRINUSE" ? "is in use" : `cannot be used (${code})`}`);
  });
  return {
    origin: `http://${ADDRESS}:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
