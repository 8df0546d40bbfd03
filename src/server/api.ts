// The stateless routes: the library's functions over HTTP.
import { type Context, Hono } from "hono";
import {
  capStream,
  compact,
  estimateTokens,
  type Options,
  RECALL_PENDING,
  type RecallQuery,
  recall,
  recallTool,
} from "../index.js";
import { type Incoming, jsonResponse, withBody, withStream } from "./body.js";
import type { Service } from "./env.js";
import type { Host } from "./host.js";
import { readQuery, withJson } from "./input.js";
import { CapQuery, CompactRequest, RecallRequest, ToolQuery } from "./schemas.js";

export function api({ intake }: Host): Hono<Service> {
  const incoming = (c: Context<Service>): Incoming => ({ request: c.req.raw, owner: c.get("owner"), intake });
  return new Hono<Service>()
    .post("/compact", (c) =>
      withJson(incoming(c), CompactRequest, ({ body, options }, stringify) => {
        const compacted = compact(body, options as Options);
        const { tokensBefore, tokensAfter } = compacted.report;
        c.set("figures", { tokensBefore, tokensAfter });
        return jsonResponse(stringify(compacted));
      }),
    )
    .post("/recall", (c) =>
      withJson(incoming(c), RecallRequest, ({ body, query, options }, stringify) =>
        jsonResponse(stringify(recall(body, query as RecallQuery, options as Options))),
      ),
    )
    .get("/recall-tool", (c) => {
      const { format } = readQuery(c.req.raw, ToolQuery);
      return Response.json({ tool: recallTool(format), pending: RECALL_PENDING });
    })
    .post("/cap", (c) => {
      const options = readQuery(c.req.raw, CapQuery);
      return withStream(incoming(c), async (stream) => Response.json(await capStream(stream, options)));
    })
    .post("/tokens", (c) =>
      withBody(incoming(c), async ({ bytes }) => Response.json({ tokens: estimateTokens(bytes) })),
    );
}
