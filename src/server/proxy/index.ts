// Compacts requests on their way to a provider. Answers are never held back, but for a look at a 400.
import { Hono } from "hono";
import { bodyToForward, canDecode } from "../body.js";
import type { Service } from "../env.js";
import { ServiceError } from "../errors.js";
import type { Host } from "../host.js";
import { readSettings } from "../settings.js";
import { passEvents } from "./events.js";
import { type Exchange, exchange, send } from "./exchange.js";
import { annotate } from "./headers.js";
import type { Skipped } from "./outcome.js";
import { endpointAt, PROVIDERS, upstreamUrl } from "./providers.js";

function whyUnread(host: Host, request: Request, hasHistory: boolean): Skipped | undefined {
  if (request.headers.get("upgrade")?.toLowerCase() === "websocket") return "websocket";
  if (request.method !== "POST" || !hasHistory) return "other-path";
  return canDecode(request, host.intake) ? undefined : "compressed";
}

export function proxy(host: Host): Hono<Service> {
  const routes = new Hono<Service>();
  for (const [name, provider] of Object.entries(PROVIDERS)) {
    routes.all(`/${name}/*`, async (c) => {
      const request = c.req.raw;
      const { pathname, search } = new URL(request.url);
      const path = pathname.replace(/^(\/[^/]*){2}/, "");
      const url = upstreamUrl(provider, c.env, path, search);
      const settingsFor = readSettings(request, c.env.PINFOLD_OPTIONS);
      const endpoint = endpointAt(provider, path);
      const skipped = whyUnread(host, request, endpoint !== undefined);

      const { response, outcome }: Exchange = skipped
        ? { response: await send(host, url, request, bodyToForward(request)), outcome: { skipped } }
        : await exchange({ host, owner: c.get("owner"), endpoint: endpoint!, settingsFor }, url, request);
      const { tokensBefore, tokensAfter } = outcome.report ?? {};
      c.set("figures", { tokensBefore, tokensAfter, skipped: outcome.skipped });

      if (response instanceof Error) {
        const { code } = Object(response.cause);
        const cause = typeof code === "string" ? ` (${code})` : "";
        throw new ServiceError("upstream_unreachable", `${provider.variable} gave no answer${cause}`);
      }
      host.observe?.(outcome, response.status);
      return annotate(passEvents(response, provider.errorEvent, host, outcome.nearlyFull), outcome);
    });
  }
  return routes;
}
