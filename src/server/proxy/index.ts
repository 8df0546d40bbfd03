// Compacts requests on their way to a provider. Answers are never held back, but for a look at a 400.
import { Hono } from "hono";
import type { Answer } from "../../ledger/answer.js";
import { providerNameOf } from "../../ledger/index.js";
import { type RequestFacts, recordOf, shortName } from "../../ledger/record.js";
import { bodyToForward, canDecode } from "../body.js";
import type { Service } from "../env.js";
import { ServiceError } from "../errors.js";
import type { Host, Tap } from "../host.js";
import { readSettings } from "../settings.js";
import { passEvents } from "./events.js";
import { type Exchange, exchange, send } from "./exchange.js";
import { annotate } from "./headers.js";
import { eventMeter, metered } from "./meter.js";
import type { Outcome, Skipped } from "./outcome.js";
import { endpointAt, PROVIDERS, upstreamUrl } from "./providers.js";

function whyUnread(host: Host, request: Request, hasHistory: boolean): Skipped | undefined {
  if (request.headers.get("upgrade")?.toLowerCase() === "websocket") return "websocket";
  if (request.method !== "POST" || !hasHistory) return "other-path";
  return canDecode(request, host.intake) ? undefined : "compressed";
}

const factsIn = ({ facts, skipped }: Outcome): RequestFacts =>
  (skipped === undefined || skipped === "unchanged" ? facts?.view : facts?.truth) ?? {};

export function proxy(host: Host): Hono<Service> {
  const routes = new Hono<Service>();
  for (const [name, provider] of Object.entries(PROVIDERS)) {
    routes.all(`/${name}/*`, async (c) => {
      const [request, time] = [c.req.raw, Date.now()];
      const { pathname, search } = new URL(request.url);
      const path = pathname.replace(/^(\/[^/]*){2}/, "");
      const url = upstreamUrl(provider, c.env, path, search);
      const settingsFor = readSettings(request, c.env.PINFOLD_OPTIONS);
      const endpoint = endpointAt(provider, path);
      const skipped = whyUnread(host, request, endpoint !== undefined);

      const { response, outcome }: Exchange = skipped
        ? { response: await send(host, url, request, bodyToForward(request)), outcome: { skipped } }
        : await exchange(
            { host, owner: c.get("owner"), endpoint: endpoint!, settingsFor, headers: request.headers },
            url,
            request,
          );
      const facts = factsIn(outcome);
      const tokensBefore = facts["pinfold.tokens.before"];
      const tokensAfter = facts["pinfold.tokens.shadow"] ?? facts["pinfold.tokens.after"];
      c.set("figures", { tokensBefore, tokensAfter, skipped: outcome.skipped });

      if (response instanceof Error) {
        const { code } = Object(response.cause);
        const cause = typeof code === "string" ? ` (${code})` : "";
        throw new ServiceError("upstream_unreachable", `${provider.variable} gave no answer${cause}`);
      }
      const { status } = response;
      host.observe?.(outcome);
      const events = (tap?: Tap): Response | undefined =>
        passEvents(response, provider.errorEvent, host, outcome.nearlyFull, tap);
      if (skipped === "other-path" || skipped === "websocket") return annotate(events() ?? response, outcome);

      const known = { "gen_ai.request.model": endpoint?.model && shortName(endpoint.model), ...facts };
      const account = ({ model, tokens }: Answer): void =>
        host.account(recordOf(known, { time, provider: providerNameOf(name), status, model, tokens }), c.env);
      const waitUntil = (work: Promise<unknown>): void => c.executionCtx.waitUntil(work);
      return annotate(events(eventMeter(account)) ?? metered(response, host, account, waitUntil), outcome);
    });
  }
  return routes;
}
