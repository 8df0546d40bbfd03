// Reads the usage out of an answer as it passes. Each piece goes on to the client before it is looked at.
import { Answer } from "../../ledger/answer.js";
import { joined } from "../body.js";
import type { Host, Tap, WaitUntil } from "../host.js";

const decoder = new TextDecoder();
const textOf = (bytes: Uint8Array): string => decoder.decode(bytes);

function once(work: () => unknown): () => unknown {
  let isDone = false;
  return () => {
    if (isDone) return undefined;
    isDone = true;
    return work();
  };
}

/** For pieces that are whole events. */
export function eventMeter(done: (answer: Answer) => void): Tap {
  const answer = new Answer();
  return { piece: (bytes) => void answer.readText(textOf(bytes)), end: once(() => done(answer)) };
}

/** For any other body, which is kept until it ends. One that is larger than the host keeps goes unmeasured. */
function bodyMeter({ headers }: Response, host: Host, done: (answer: Answer) => void): Tap {
  const pieces: Uint8Array[] = [];
  let size = 0;
  const finish = (text: string): void => done(new Answer().readText(text));
  return {
    piece(bytes) {
      size += bytes.length;
      if (size > host.keptBytes) pieces.length = 0;
      else pieces.push(bytes);
    },
    end: once(() => {
      if (!headers.has("content-encoding")) return finish(textOf(joined(pieces)));
      const decoded = new Response(host.decode(new Response(joined(pieces), { headers })));
      return decoded.text().then(finish, () => finish(""));
    }),
  };
}

/** The same response, with its headers and its encoding as they are. */
export function metered(
  upstream: Response,
  host: Host,
  done: (answer: Answer) => void,
  waitUntil: WaitUntil,
): Response {
  const tap = bodyMeter(upstream, host, done);
  if (!upstream.body) tap.end();
  return upstream.body ? host.tap(upstream, tap, waitUntil) : upstream;
}

export function tapped(body: ReadableStream<Uint8Array>, tap: Tap): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  const source: UnderlyingDefaultSource<Uint8Array> = {
    async pull(controller) {
      const { value } = await reader.read().catch((error) => {
        tap.end();
        throw error;
      });
      if (value) {
        controller.enqueue(value);
        tap.piece(value);
      } else {
        // A Worker may be stopped as soon as its response has ended.
        await tap.end();
        controller.close();
      }
    },
    cancel(reason) {
      tap.end();
      return reader.cancel(reason);
    },
  };
  return new ReadableStream(source, { highWaterMark: 0 });
}
