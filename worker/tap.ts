// How a Worker hears an answer that is no stream of events, and leaves it as it is.
import type { Host } from "../src/server/host.js";
import { tapped } from "../src/server/proxy/meter.js";

declare const FixedLengthStream: new (length: number) => TransformStream<Uint8Array, Uint8Array>;

/** While a copy is read, a client's abort does not reach the provider. A whole answer comes well within this. */
const COPY_MS = 3000;

export const tap: Host["tap"] = (answer, hearer, waitUntil) => {
  // The runtime would compress anew a body that has been read, so the client gets the unread one.
  if (answer.headers.has("content-encoding")) {
    const copy = tapped(answer.clone().body!, hearer).getReader();
    const timer = setTimeout(() => copy.cancel().catch(() => {}), COPY_MS);
    const readAll = async (): Promise<void> => {
      while (!(await copy.read()).done);
    };
    waitUntil(
      readAll()
        .catch(() => {})
        .finally(() => clearTimeout(timer)),
    );
    return answer;
  }
  // It drops a declared length unless the stream has it too.
  const [body, length] = [tapped(answer.body!, hearer), answer.headers.get("content-length")];
  return new Response(length === null ? body : body.pipeThrough(new FixedLengthStream(Number(length))), answer);
};
