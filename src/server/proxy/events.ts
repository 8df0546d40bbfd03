// When a body fails halfway, workerd still ends the response as if it were whole, and some SDKs then take half an
// answer for all of it. So a stream of events that the provider cuts ends in that provider's own error event.

import type { Host } from "../host.js";
import { reportingFull } from "./nearly-full.js";

/** The same response, each chunk passed on as it comes. Anything but a stream of events is left unread. */
export function passEvents(upstream: Response, errorEvent: string, host: Host, nearlyFull = false): Response {
  const body = upstream.headers.get("content-type")?.startsWith("text/event-stream") && host.decode(upstream);
  if (!body) return upstream;

  const reader = (nearlyFull ? reportingFull(body) : body).getReader();
  let isCut = false;
  const source: UnderlyingDefaultSource<Uint8Array> = {
    async pull(controller) {
      if (isCut) throw new Error("the provider's stream was cut");
      const next = await reader.read().catch(() => undefined);
      isCut = !next;
      // The blank line ends an event that was cut in the middle.
      if (!next) controller.enqueue(new TextEncoder().encode(`\n\n${errorEvent}\n\n`));
      else if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    cancel: (reason) => reader.cancel(reason),
  };
  // With no queue, the error cannot overtake the event before it.
  const response = new Response(new ReadableStream(source, { highWaterMark: 0 }), upstream);
  // Compressing it again would hold events back.
  response.headers.delete("content-encoding");
  response.headers.delete("content-length");
  return response;
}
