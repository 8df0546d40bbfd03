// Calls to providers. Node's own `fetch` would decode an answer and leave its Content-Encoding, give up on a model that
// thinks for five minutes, and ignore HTTPS_PROXY.
import { Duplex, Readable } from "node:stream";
import { createBrotliDecompress, createGunzip } from "node:zlib";
import { EnvHttpProxyAgent, request } from "undici";
import type { Outgoing } from "../../server/host.js";

const ONE_HOP = /^(connection|keep-alive|transfer-encoding|upgrade|http2-settings)$/;
const HAS_NO_BODY = [204, 205, 304];

/** NO_PROXY, with this machine in it: a company's proxy cannot reach what listens here. */
export function noProxy(): string {
  const given = process.env.no_proxy ?? process.env.NO_PROXY;
  return given === "*" ? given : [given, "127.0.0.1", "localhost"].filter(Boolean).join(",");
}

/** How long to wait is the client's decision. */
const dispatcher = new EnvHttpProxyAgent({ headersTimeout: 0, bodyTimeout: 0, noProxy: noProxy() });

export async function send(url: URL, { method, headers, body, signal }: Outgoing): Promise<Response> {
  // Only what `decode` can read is asked for.
  const accepted = headers.get("accept-encoding")?.match(/\b(?:gzip|br)\b[^,]*/g);
  headers.set("accept-encoding", accepted?.join(", ") ?? "identity");
  const answer = await request(url, {
    dispatcher,
    method,
    signal,
    headers: [...headers].filter(([name]) => !ONE_HOP.test(name)).flat(),
    body: body instanceof ReadableStream ? Readable.from(body, { objectMode: false }) : body,
  });
  const given = Object.entries(answer.headers).filter(([name]) => !ONE_HOP.test(name));
  const status = answer.statusCode;
  if (HAS_NO_BODY.includes(status)) await answer.body.dump();
  return new Response(HAS_NO_BODY.includes(status) ? null : (Readable.toWeb(answer.body) as ReadableStream), {
    status,
    headers: given.flatMap(([name, values = []]) => [values].flat().map((value): [string, string] => [name, value])),
  });
}

export function decode({ headers, body }: Response): ReadableStream<Uint8Array> | null {
  const encoding = headers.get("content-encoding") ?? "identity";
  if (!body || encoding === "identity") return body;
  if (encoding !== "gzip" && encoding !== "br") return null;
  const decoder = Duplex.toWeb(encoding === "br" ? createBrotliDecompress() : createGunzip());
  return body.pipeThrough(decoder as ReadableWritablePair<Uint8Array, Uint8Array>);
}
