import { type Context, Hono } from "hono";
import { cors } from "hono/cors";
import { createMiddleware } from "hono/factory";
import { scannerFor } from "../scan/index.js";
import { api } from "./api.js";
import { originsIn, type Service } from "./env.js";
import { errorResponse, ServiceError } from "./errors.js";
import type { Host } from "./host.js";
import { requireKey } from "./keys.js";
import { logRequests } from "./log.js";
import { openApiDocument } from "./openapi.js";
import { proxy } from "./proxy/index.js";

/** How long a browser may reuse a preflight's answer, and so how long an origin that was removed may still send. */
const PREFLIGHT_SECONDS = 600;

const allowOrigins = createMiddleware<Service>((c, next) => {
  const origins = originsIn(c.env);
  if (origins.length === 0) return next();
  const origin = origins.includes("*") ? "*" : origins;
  return cors({ origin, exposeHeaders: ["*"], maxAge: PREFLIGHT_SECONDS })(c, next);
});

function noRoute(app: Hono<Service>, c: Context): Response {
  const allowed = ["GET", "POST", "DELETE"].filter((method) =>
    app.router.match(method, c.req.path)[0].some(([[, route]]) => route.method === method),
  );
  if (allowed.length === 0) return errorResponse(new ServiceError("not_found", "no such route; see /openapi.json"));
  const allow = allowed.join(", ");
  return errorResponse(new ServiceError("method_not_allowed", `this route takes ${allow}`, { allow }));
}

const oneOwner = createMiddleware<Service>((c, next) => {
  c.set("owner", "");
  return next();
});

/** The API and the proxy. A host may add routes of its own. */
export function createApp(host: Host): Hono<Service> {
  const identify = host.needsKey ? requireKey : oneOwner;
  const app: Hono<Service> = new Hono<Service>()
    .use(logRequests(host), allowOrigins)
    .get("/health", (c) => c.json({ status: "ok", backend: scannerFor().backend }))
    .get("/openapi.json", (c) => c.json(openApiDocument(new URL(c.req.url).origin, host, app.routes)))
    .use("/v1/*", identify)
    .use("/proxy/*", identify)
    .route("/v1", api(host))
    .route("/proxy", proxy(host))
    .notFound((c) => noRoute(app, c))
    .onError(errorResponse);
  return app;
}
