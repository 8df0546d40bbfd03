// When a body fails halfway, workerd still ends the response as if it were whole, and some SDKs then take half an
// answer for all of it. So a stream of events that the provider cuts ends in that provider's own error event. An event
// is passed on only once it is whole: an SDK would throw a SyntaxError at half of one, and never come to the error.

import { jsonIn } from "../../check.js";
import { joined } from "../body.js";
import type { Host, Tap } from "../host.js";
import { reportingFull } from "./nearly-full.js";

const [LF, CR] = [10, 13];

/** The offset after the last blank line in `chunk`, or 0. `before` is the two bytes that came before the chunk. */
function endOfEvents(chunk: Uint8Array, before: readonly number[]): number {
  const byteAt = (at: number): number | undefined => (at < 0 ? before.at(at) : chunk[at]);
  for (let at = chunk.length - 1; at >= 0; at--) {
    const [last, previous] = [chunk[at], byteAt(at - 1)];
    if ((last === LF || last === CR) && previous === last) return at + 1;
    if (last === LF && previous === CR && byteAt(at - 2) === LF) return at + 1;
  }
  return 0;
}

/** A body of no declared length may be cut with no error. But some hosts only leave out the last event's blank line. */
function isHalfAnEvent(rest: Uint8Array): boolean {
  const lines = new TextDecoder().decode(rest).split(/\r\n?|\n/);
  if (!lines.some((line) => /^(?:event|data):/.test(line))) return false;
  const data = lines.flatMap((line) => (line.startsWith("data:") ? line.slice("data:".length) : [])).join("\n");
  return jsonIn(data) === undefined && data.trim() !== "[DONE]";
}

/** The bytes of `reader`, in pieces that end where an event does. It throws where the stream is cut. */
async function* wholeEvents(reader: ReadableStreamDefaultReader<Uint8Array>): AsyncGenerator<Uint8Array, void> {
  let held: Uint8Array[] = [];
  let before: number[] = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    const chunk = next.value;
    const end = endOfEvents(chunk, before);
    before = [...before, ...chunk.subarray(-2)].slice(-2);
    if (end > 0) {
      yield joined([...held, chunk.subarray(0, end)]);
      held = [];
    }
    if (end < chunk.length) held.push(chunk.subarray(end));
  }
  const rest = joined(held);
  if (isHalfAnEvent(rest)) throw new Error("the stream ended within an event");
  if (rest.length > 0) yield rest;
}

/** The same response, each event passed on as it ends; `undefined` if it is no stream of events. */
export function passEvents(
  upstream: Response,
  errorEvent: string,
  host: Host,
  nearlyFull = false,
  tap?: Tap,
): Response | undefined {
  const body = upstream.headers.get("content-type")?.startsWith("text/event-stream") && host.decode(upstream);
  if (!body) return undefined;

  const reader = body.getReader();
  const events = wholeEvents(reader);
  let isCut = false;
  const source: UnderlyingDefaultSource<Uint8Array> = {
    async pull(controller) {
      if (isCut) throw new Error("the provider's stream was cut");
      const next = await events.next().catch(() => undefined);
      isCut = !next;
      if (next?.done !== false) tap?.end();
      if (!next) controller.enqueue(new TextEncoder().encode(`${errorEvent}\n\n`));
      else if (next.done) controller.close();
      else controller.enqueue(nearlyFull ? reportingFull(next.value) : next.value);
      if (next?.value) tap?.piece(next.value);
    },
    cancel(reason) {
      tap?.end();
      return reader.cancel(reason);
    },
  };
  // With no queue, the error cannot overtake the event before it.
  const response = new Response(new ReadableStream(source, { highWaterMark: 0 }), upstream);
  // Compressing it again would hold events back.
  response.headers.delete("content-encoding");
  response.headers.delete("content-length");
  return response;
}
