// A provider whose model follows a script, and which refuses what the real one would.
import type { IncomingHttpHeaders, RequestListener } from "node:http";
import { buffer } from "node:stream/consumers";
import { decompress } from "fzstd";
import { messagesOf, resultsOf, unmarked } from "../../support/parts.js";
import { bindingModel, checkRequest } from "../../support/provider.js";
import type { Move, Wire } from "./wires.js";

/** It gets the text of the newest result, and the whole request. */
export type Script = Generator<Move, void, { result: string; body: any }>;

/** One spelling of a message, since a cache marker turns a string into a block. */
const spell = (message: any) =>
  unmarked(
    typeof message.content === "string" ? { ...message, content: [{ type: "text", text: message.content }] } : message,
  );

export function scriptedModel(wire: Wire, script: Script) {
  const claude = bindingModel("anthropic");
  const requests: { url: string; headers: IncomingHttpHeaders; body: any }[] = [];
  const faults: string[] = [];
  /** The requests that did not begin with the one before. */
  const breaks: number[] = [];

  function moveFor(body: any, id: string): Move {
    checkRequest(wire.format, body);
    if (wire.format === "anthropic") {
      claude.check(body);
      claude.sign(body, id);
    }
    const [now, before] = [body, requests.at(-2)?.body ?? []].map((request) => messagesOf(request).map(spell));
    if (before.some((message, at) => message !== now[at])) breaks.push(requests.length - 1);
    return script.next({ result: resultsOf(wire.format, body).at(-1)?.text ?? "", body }).value ?? "Done.";
  }

  const listener: RequestListener = async (request, response) => {
    const { url = "", headers } = request;
    const bytes = await buffer(request);
    const json = { "content-type": "application/json" };
    const account = { currentTier: { id: "standard-tier" }, cloudaicompanionProject: "made-up" };
    if (url.endsWith(":loadCodeAssist")) return response.writeHead(200, json).end(JSON.stringify(account));
    if (!wire.path.test(url)) return response.writeHead(404, json).end("{}");
    try {
      const sent = String(headers["content-encoding"] === "zstd" ? Buffer.from(decompress(bytes)) : bytes);
      const body = wire.plain(JSON.parse(sent));
      // A client's side questions, such as for a title, come without tools.
      const isTurn = body.tools?.length > 0 || messagesOf(body)[0].tools?.length > 0;
      if (isTurn) requests.push({ url, headers, body });
      const id = `id${requests.length}`;
      const events = wire.events(isTurn ? moveFor(body, id) : "Tests", isTurn ? id : "side", sent.length >> 2);
      const stream = events.map(
        (event: any) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
      );
      response.writeHead(200, { "content-type": "text/event-stream" }).end(stream.join(""));
    } catch (error) {
      faults.push(String(error));
      response
        .writeHead(400, json)
        .end(JSON.stringify({ error: { type: "invalid_request_error", message: String(error) } }));
    }
  };
  return { listener, requests, faults, breaks };
}
