import type { MiddlewareHandler } from "hono";
import { createMiddleware } from "hono/factory";
import { routePath } from "hono/route";
import { declaredLength } from "./body.js";
import type { Service } from "./env.js";
import type { Host } from "./host.js";

/** One line for each request. It names the route's pattern and not the URL, which may hold an id or a provider's key. */
export const logRequests = (host: Host): MiddlewareHandler<Service> =>
  createMiddleware<Service>(async (c, next) => {
    const start = Date.now();
    await next();
    const line = {
      method: c.req.method,
      route: routePath(c),
      status: c.res.status,
      ms: Date.now() - start,
      bytes: declaredLength(c.req.raw),
      ...c.get("figures"),
    };
    host.log(line);
  });
