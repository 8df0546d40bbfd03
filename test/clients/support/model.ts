// A provider whose model follows a script, and which refuses what the real one would.
import type { IncomingHttpHeaders, RequestListener } from "node:http";
import { buffer } from "node:stream/consumers";
import { decompress } from "fzstd";
import { messagesOf, resultsOf, unmarked } from "../../support/parts.js";
import { bindingModel, checkRequest } from "../../support/provider.js";
import type { Call } from "./traffic.js";
import type { Move, Wire } from "./wires.js";

/** It gets the text of the newest result, and the whole request. */
export type Script = Generator<Move, void, { result: string; body: any }>;

/** One spelling of a message, since a cache marker turns a string into a block. */
const spell = (message: any) =>
  unmarked(
    typeof message.content === "string" ? { ...message, content: [{ type: "text", text: message.content }] } : message,
  );

/** What thinking is bound to: not Claude Code's billing block, which is new each time, nor a tool that waits to be loaded. */
const promptOf = (body: any) => ({
  ...body,
  system: body.system.filter(({ text }: any) => !text.startsWith("x-anthropic-billing-header:")),
  tools: body.tools.filter((tool: any) => !tool.defer_loading),
  // The shared checks would take this block of a system message for the user's.
  messages: body.messages.map(({ content, ...rest }: any) => ({
    ...rest,
    content: Array.isArray(content) ? content.filter(({ type }) => type !== "tool_addition") : content,
  })),
});

/** Where ChatGPT says that the user's workspace is. */
export function workspace(workspace_backend_origin: string, account_routing_override: string) {
  const account = { id: "a", plan_type: "plus", workspace_backend_origin, account_routing_override };
  return { "/wham/accounts/check": { accounts: [account], account_ordering: ["a"], default_account_id: "a" } };
}

const ACCOUNT = { currentTier: { id: "standard-tier" }, cloudaicompanionProject: "made-up" };

/** `pages` answer the other routes, by how their paths end: with JSON, or a string with HTML. */
export function scriptedModel(wire: Wire, script: Script, pages: Record<string, object | string> = {}) {
  const claude = bindingModel("anthropic");
  const requests: { url: string; headers: IncomingHttpHeaders; body: any }[] = [];
  const calls: Call[] = [];
  const faults: string[] = [];
  /** The requests that did not begin with the one before. */
  const breaks: number[] = [];
  const charged = { uncached: 0, read: 0, written: 0, output: 0 };
  let cached = 0;

  function moveFor(body: any, id: string): Move {
    checkRequest(wire.format, wire.format === "anthropic" ? promptOf(body) : body);
    if (wire.format === "anthropic") {
      claude.check(promptOf(body));
      claude.sign(promptOf(body), id);
    }
    const [now, before] = [body, requests.at(-2)?.body ?? []].map((request) => messagesOf(request).map(spell));
    if (before.some((message, at) => message !== now[at])) breaks.push(requests.length - 1);
    return script.next({ result: resultsOf(wire.format, body).at(-1)?.text ?? "", body }).value ?? "Done.";
  }

  const listener: RequestListener = async (request, response) => {
    const { method = "", url = "", headers } = request;
    const call: Call = { method, host: headers.host ?? "", url, headers };
    calls.push(call);
    const bytes = await buffer(request).catch(() => Buffer.of());
    const json = { "content-type": "application/json" };
    const [, page] =
      Object.entries({ ":loadCodeAssist": ACCOUNT, ...workspace("NO_CONSTRAINT", "NO_CONSTRAINT"), ...pages }).find(
        ([end]) => url.split("?")[0].endsWith(end),
      ) ?? [];
    if (typeof page === "string") return response.writeHead(200, { "content-type": "text/html" }).end(page);
    if (page) return response.writeHead(200, json).end(JSON.stringify(page));
    if (headers.upgrade) return response.writeHead(426).end();
    if (!wire.path.test(url)) return response.writeHead(404, json).end("{}");
    try {
      const sent = String(headers["content-encoding"] === "zstd" ? Buffer.from(decompress(bytes)) : bytes);
      call.body = JSON.parse(sent);
      const body = wire.plain(call.body);
      // A client's side questions, such as for a title, come without tools.
      const isTurn = body.tools?.length > 0 || messagesOf(body)[0].tools?.length > 0;
      if (isTurn) call.turn = requests.push({ url, headers, body });
      const id = `id${requests.length}`;
      const tokens = sent.length >> 2;
      const read = isTurn ? Math.min(tokens, cached) : 0;
      const events = wire.events(isTurn ? moveFor(body, id) : "Tests", isTurn ? id : "side", tokens, read);
      if (isTurn) cached = tokens;
      charged.uncached += tokens - read;
      charged.read += read;
      charged.output += 20;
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
  return { listener, calls, requests, faults, breaks, charged };
}
