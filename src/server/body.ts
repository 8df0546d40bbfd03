// Request bodies, read within their limits.
import { PinfoldError } from "../errors.js";
import { type ParsedJson, parseJson } from "../json.js";
import { ServiceError } from "./errors.js";
import { LARGE_BYTES, MAX_BODY_BYTES, MAX_STREAM_BYTES, MB, STREAM_FREE_BYTES, STREAM_HELD_BYTES } from "./limits.js";
import { turnFor } from "./room.js";
import { type Upload, watched } from "./upload.js";

export type Bytes = Uint8Array<ArrayBuffer>;

/** How a host takes bodies in. */
export interface Intake {
  /** Of a body that is held whole, once it is decoded. */
  readonly maxBytes: number;
  /** Whether memory is short and shared, so that large bodies take turns and a stalled one is given up. */
  readonly takesTurns: boolean;
  /** By `Content-Encoding`. Past `limit`, one throws `limit_exceeded`. */
  readonly decoders: ReadonlyMap<string, (bytes: Bytes, limit: number) => Promise<Bytes>>;
}

/** A compressed body would not tell how much room it needs. */
export const EDGE_INTAKE: Intake = { maxBytes: MAX_BODY_BYTES, takesTurns: true, decoders: new Map() };

export interface Incoming {
  readonly request: Request;
  readonly owner: string;
  /** Default: the edge's. */
  readonly intake?: Intake;
}

export interface Received {
  readonly bytes: Bytes;
  /** As it came, which may be compressed. */
  readonly raw: Bytes;
}

const tooLarge = (limit: number): ServiceError =>
  new ServiceError("body_too_large", `the body is over the limit of ${limit / MB} MB`);

/** `undefined` for a chunked body. The runtime holds a client to the length that it declares. */
export function declaredLength(request: Request): number | undefined {
  const length = request.body ? request.headers.get("content-length") : 0;
  return length === null ? undefined : Number(length);
}

/** The body to pass on unread. A GET that declares a length of 0 has an empty one, which `fetch` would refuse. */
export function bodyToForward({ method, body }: Request): Request["body"] {
  return method === "GET" || method === "HEAD" ? null : body;
}

const encodingOf = ({ headers }: Request): string => headers.get("content-encoding")?.toLowerCase() || "identity";

export function canDecode(request: Request, intake?: Intake): boolean {
  return encodingOf(request) === "identity" || (intake?.decoders.has(encodingOf(request)) ?? false);
}

/** Refuses what the headers alone rule out. Without `intake`, that is any compression. */
export function checkHeaders(request: Request, limit: number, intake?: Intake): void {
  if (!canDecode(request, intake)) {
    throw new ServiceError("unsupported_encoding", "send the body without Content-Encoding");
  }
  if ((declaredLength(request) ?? 0) > limit) throw tooLarge(limit);
}

/** It fails as soon as it passes `limit`. It needs room for `held` bytes at most, and if it is chunked, none for `free`. */
function open({ request, owner, intake = EDGE_INTAKE }: Incoming, limit: number, held: number, free: number): Upload {
  const reader = (request.body ?? new Blob().stream()).getReader();
  let size = 0;
  async function read(): Promise<Bytes | undefined> {
    const { value } = await reader.read();
    size += value?.length ?? 0;
    if (size > limit) throw tooLarge(limit);
    return value;
  }
  if (!intake.takesTurns) return { read, close() {} };
  const length = declaredLength(request);
  return watched(read, turnFor(owner, Math.min(length ?? held, held)), length === undefined ? free : 0);
}

/** Gives the body to `use` as a stream, for `capStream`. */
export async function withStream<Result>(
  incoming: Incoming,
  use: (stream: ReadableStream<Uint8Array>) => Promise<Result>,
): Promise<Result> {
  checkHeaders(incoming.request, MAX_STREAM_BYTES);
  const upload = open(incoming, MAX_STREAM_BYTES, STREAM_HELD_BYTES, STREAM_FREE_BYTES);
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    const chunk = await upload.read();
    if (chunk) controller.enqueue(chunk);
    else controller.close();
  };
  return use(new ReadableStream({ pull }, { highWaterMark: 0 })).finally(upload.close);
}

/** It empties `chunks`, so that they can be freed. */
export function joined(chunks: Uint8Array[]): Bytes {
  const bytes = new Uint8Array(chunks.reduce((size, { length }) => size + length, 0));
  let at = 0;
  for (const chunk of chunks.splice(0)) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

async function readWhole(upload: Upload): Promise<Bytes> {
  const chunks: Bytes[] = [];
  for (let chunk = await upload.read(); chunk; chunk = await upload.read()) chunks.push(chunk);
  return joined(chunks);
}

/** Gives the whole body to `use`, and counts it against the isolate's memory until `use` is done. */
export async function withBody<Result>(
  incoming: Incoming,
  use: (received: Received) => Promise<Result>,
): Promise<Result> {
  const { request, intake = EDGE_INTAKE } = incoming;
  const { maxBytes, decoders } = intake;
  checkHeaders(request, maxBytes, intake);
  const upload = open(incoming, maxBytes, maxBytes, LARGE_BYTES);
  try {
    const raw = await readWhole(upload);
    const decoded = await decoders
      .get(encodingOf(request))?.(raw, maxBytes)
      .catch((error: PinfoldError) => {
        throw error.code === "limit_exceeded" ? tooLarge(maxBytes) : error;
      });
    return await use({ bytes: decoded ?? raw, raw });
  } finally {
    upload.close();
  }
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
