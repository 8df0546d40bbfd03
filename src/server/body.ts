// Request bodies, read within their limits.
import { PinfoldError } from "../errors.js";
import { type ParsedJson, parseJson } from "../json.js";
import { ServiceError } from "./errors.js";
import { LARGE_BYTES, MAX_BODY_BYTES, MB } from "./limits.js";
import { withRoom } from "./room.js";

export type Bytes = Uint8Array<ArrayBuffer>;

function checkSize(bytes: number, limit: number): void {
  if (bytes > limit) throw new ServiceError("body_too_large", `the body is over the limit of ${limit / MB} MB`);
}

/** `undefined` for a chunked body. The runtime holds a client to the length that it declares. */
export function declaredLength(request: Request): number | undefined {
  const length = request.body ? request.headers.get("content-length") : 0;
  return length === null ? undefined : Number(length);
}

/** The body to pass on unread. A GET that declares a length of 0 has an empty one, which `fetch` would refuse. */
export function bodyToForward({ method, body }: Request): Request["body"] {
  return method === "GET" || method === "HEAD" ? null : body;
}

export function isCompressed(request: Request): boolean {
  return !/^(identity)?$/i.test(request.headers.get("content-encoding") ?? "");
}

/** Refuses what the headers alone rule out. */
export function checkHeaders(request: Request, limit: number): void {
  if (isCompressed(request)) throw new ServiceError("unsupported_encoding", "send the body without Content-Encoding");
  checkSize(declaredLength(request) ?? 0, limit);
}

/** The body as a stream that fails as soon as it passes `limit`. */
export function streamBody(request: Request, limit: number): ReadableStream<Uint8Array> {
  checkHeaders(request, limit);
  const reader = (request.body ?? new Blob().stream()).getReader();
  let size = 0;
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await reader.read();
      if (done) return controller.close();
      size += value.length;
      checkSize(size, limit);
      controller.enqueue(value);
    },
  });
}

async function withChunked<Result>(request: Request, use: (bytes: Bytes) => Promise<Result>): Promise<Result> {
  const reader = request.body!.getReader();
  const chunks: Bytes[] = [];
  let size = 0;
  async function endsWithin(bytes: number): Promise<boolean> {
    while (size <= bytes) {
      const { done, value } = await reader.read();
      if (done) return true;
      chunks.push(value);
      size += value.length;
    }
    return false;
  }
  function joined(): Bytes {
    const bytes = new Uint8Array(size);
    let at = 0;
    for (const chunk of chunks.splice(0)) {
      bytes.set(chunk, at);
      at += chunk.length;
    }
    return bytes;
  }

  if (await endsWithin(LARGE_BYTES)) return use(joined());
  return withRoom(MAX_BODY_BYTES, async () => {
    await endsWithin(MAX_BODY_BYTES);
    checkSize(size, MAX_BODY_BYTES);
    return use(joined());
  });
}

/** Gives the whole body to `use`, and counts it against the isolate's memory until `use` is done. */
export async function withBody<Result>(request: Request, use: (bytes: Bytes) => Promise<Result>): Promise<Result> {
  checkHeaders(request, MAX_BODY_BYTES);
  const length = declaredLength(request);
  if (length === undefined) return withChunked(request, use);
  return withRoom(length, async () => use(new Uint8Array(await request.arrayBuffer())));
}

function decode(bytes: Bytes): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new PinfoldError("invalid_json", "", "not JSON: the body is not UTF-8");
  }
}

export function parseBody(bytes: Bytes): ParsedJson {
  return parseJson(decode(bytes), "");
}

export function jsonResponse(json: string): Response {
  return new Response(json, { headers: { "content-type": "application/json" } });
}
