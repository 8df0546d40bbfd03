// The stateless routes: the library's functions over HTTP.
import { Hono } from "hono";
import { capStream, compact, estimateTokens, type Options, type RecallQuery, recall } from "../index.js";
import { jsonResponse, streamBody, withBody } from "./body.js";
import type { Service } from "./env.js";
import { readQuery, withJson } from "./input.js";
import { MAX_STREAM_BYTES } from "./limits.js";
import { CapQuery, CompactRequest, RecallRequest } from "./schemas.js";

export const api = new Hono<Service>()
  .post("/compact", (c) =>
    withJson(c.req.raw, CompactRequest, ({ body, options }, stringify) => {
      const compacted = compact(body, options as Options);
      const { tokensBefore, tokensAfter } = compacted.report;
      c.set("figures", { tokensBefore, tokensAfter });
      return jsonResponse(stringify(compacted));
    }),
  )
  .post("/recall", (c) =>
    withJson(c.req.raw, RecallRequest, ({ body, query, options }, stringify) =>
      jsonResponse(stringify(recall(body, query as RecallQuery, options as Options))),
    ),
  )
  .post("/cap", async (c) => {
    const options = readQuery(c.req.raw, CapQuery);
    return Response.json(await capStream(streamBody(c.req.raw, MAX_STREAM_BYTES), options));
  })
  .post("/tokens", (c) => withBody(c.req.raw, async (bytes) => Response.json({ tokens: estimateTokens(bytes) })));
