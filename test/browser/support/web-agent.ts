// A strict OpenAI-compatible server for the web agent's tests.
import { checkRequest } from "../../support/provider.js";
import { startUpstream } from "../../worker/support/upstream.js";

export const words = (content: unknown) => ({ role: "assistant", content });
export const toolCall = (id: string | undefined, name: string, input: unknown = {}) => ({
  id,
  type: "function",
  function: { name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
});
export const calling = (...calls: object[]) => ({
  role: "assistant",
  tool_calls: calls.map((one, index) => ({ index, ...one })),
});
export const call = (id: string, name: string, input?: unknown) => calling(toolCall(id, name, input));

export const event = (data: unknown) => `data: ${JSON.stringify(data)}\n\n`;
export const stream = (response) => response.writeHead(200, { "content-type": "text/event-stream" });
export const ending = (finish_reason: string, delta: unknown) => (response) =>
  stream(response).end(
    `${event({ choices: [{ delta }] })}${event({ choices: [{ delta: {}, finish_reason }] })}data: [DONE]\n\n`,
  );
export const failing = (status: number, body: unknown, type?: string) => (response) =>
  response
    .writeHead(status, { "content-type": type ?? (typeof body === "string" ? "text/plain" : "application/json") })
    .end(typeof body === "string" ? body : JSON.stringify(body));

/** What OpenAI answers with a 400. */
function check(request) {
  checkRequest("openai-chat", request);
  const calls = request.messages.flatMap(({ tool_calls = [] }) => tool_calls);
  if (new Set(calls.map(({ id }) => id)).size < calls.length) throw new Error("two calls have one id");
  for (const { id, function: made } of calls) {
    if (id.length > 40) throw new Error(`an id has ${id.length} characters, of at most 40`);
    if (!/^[\w-]{1,64}$/.test(made.name)) throw new Error("a function's name does not match the pattern");
    if (JSON.parse(made.arguments)?.constructor !== Object) throw new Error("arguments must be an object");
  }
}

/** `reply` gives a request's message, or a function that writes the answer. `invalid` gathers the requests' faults. */
export async function startModel() {
  const upstream = await startUpstream();
  const posts = () => upstream.seen.filter(({ method }) => method === "POST");
  const model = {
    url: upstream.url,
    stop: upstream.stop,
    posts,
    requests: () => posts().map(({ body }) => JSON.parse(String(body))),
    invalid: [] as string[],
    answerWith(reply: (request) => unknown) {
      upstream.seen = [];
      upstream.answer = async ({ method, body }, response) => {
        response.setHeader("access-control-allow-origin", "*");
        response.setHeader("access-control-allow-headers", "authorization, content-type");
        if (method === "OPTIONS") return response.end();
        const request = JSON.parse(String(body));
        try {
          check(request);
        } catch ({ message }) {
          model.invalid.push(message);
          return failing(400, { error: { message } })(response);
        }
        const answer: any = await reply(request);
        return (typeof answer === "function" ? answer : ending(answer.tool_calls ? "tool_calls" : "stop", answer))(
          response,
        );
      };
    },
  };
  return model;
}
