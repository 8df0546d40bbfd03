// The service, and beside it the least that any JSON service must do: no key, no router, no checks.
import type { Env } from "../../worker/env.js";
import app from "../../worker/index.js";

export { ConversationObject } from "../../worker/conversations/object.js";

export default {
  async fetch(request: Request, env: Env): Promise<Response> {
    return request.url.endsWith("/round-trip") ? Response.json(await request.json()) : app.fetch(request, env);
  },
};
