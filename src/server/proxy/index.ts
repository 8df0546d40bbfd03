// Compacts requests on their way to a provider. Responses are never buffered or parsed.
import { Hono } from "hono";
import { bodyToForward, isCompressed, withBody } from "../body.js";
import type { Service } from "../env.js";
import { ServiceError } from "../errors.js";
import { readSettings } from "../settings.js";
import { markingCuts } from "./events.js";
import { annotate, forwardedHeaders } from "./headers.js";
import { endpointAt, PROVIDERS, upstreamUrl } from "./providers.js";
import { rewrite, type Skipped } from "./rewrite.js";

/** Redirects go back to the client: following one would take the provider's key to a host that nobody configured. */
function send(url: URL, request: Request, body: BodyInit | null): Promise<Response | undefined> {
  const { method, signal } = request;
  return fetch(url, { method, signal, body, headers: forwardedHeaders(request), redirect: "manual" }).catch(
    () => undefined,
  );
}

function whyUnread(request: Request, hasHistory: boolean): Skipped | undefined {
  if (request.headers.get("upgrade")?.toLowerCase() === "websocket") return "websocket";
  if (request.method !== "POST" || !hasHistory) return "other-path";
  return isCompressed(request) ? "compressed" : undefined;
}

export const proxy = new Hono<Service>();

for (const [name, provider] of Object.entries(PROVIDERS)) {
  proxy.all(`/${name}/*`, async (c) => {
    const request = c.req.raw;
    const { pathname, search } = new URL(request.url);
    const path = pathname.replace(/^(\/[^/]*){2}/, "");
    const url = upstreamUrl(provider, c.env, path, search);
    const settingsFor = readSettings(request, c.env.PINFOLD_OPTIONS);
    const endpoint = endpointAt(provider, path);
    const skipped = whyUnread(request, endpoint !== undefined);

    // The answer is awaited outside, so that the body is let go of while the model thinks.
    const { answer, outcome } = skipped
      ? { answer: send(url, request, bodyToForward(request)), outcome: { skipped, report: undefined } }
      : await withBody(request, async (bytes) => {
          const { body, outcome } = rewrite(bytes, endpoint!, settingsFor);
          return { answer: send(url, request, body), outcome };
        });
    const { tokensBefore, tokensAfter } = outcome.report ?? {};
    c.set("figures", { tokensBefore, tokensAfter, skipped: outcome.skipped });

    const response = await answer;
    if (!response) throw new ServiceError("upstream_unreachable", `${provider.variable} gave no answer`);
    return annotate(markingCuts(response, provider.errorEvent), outcome);
  });
}
