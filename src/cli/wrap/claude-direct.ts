// Given a base URL, Claude Code takes it for a gateway's: it fetches none of its organisation's rules, and changes models
// and its system text. One undocumented variable tells it that Anthropic is behind the address.
import { billingBlockIn, isSigned } from "../../server/proxy/billing.js";
import { usageError } from "../command.js";
import type { Detour } from "../local/detour.js";
import { decode, send } from "../local/send.js";

export const AS_IF_DIRECT = "_CLAUDE_CODE_ASSUME_FIRST_PARTY_BASE_URL";

export const isAnthropic = (upstream: string): boolean =>
  /^https:\/\/api\.anthropic\.com(?::443)?(?:\/|$)/i.test(upstream.trim());

const SETTINGS = new URL("https://api.anthropic.com/api/claude_code/settings");
/** How Anthropic says that a key has no settings. A bad key is for the client to report. */
const NO_SETTINGS = [204, 401, 403, 404];

function stopped(why: string): Error {
  const advice = "To go on regardless: pinfold wrap claude --as-gateway";
  return usageError("", `Claude Code was stopped before it reached a model. ${why} ${advice}`);
}

/** Even with the variable, it takes an API key for a gateway's, and does not ask for that key's settings. So `wrap` asks. */
async function checkSettingsOf(key: string): Promise<void> {
  const headers = new Headers({ "x-api-key": key, accept: "application/json" });
  const loss = "With an API key it does not fetch your organisation's settings behind a proxy";
  const settings = await send(SETTINGS, { method: "GET", headers, body: null, signal: AbortSignal.timeout(15_000) })
    .then(async (answer) => {
      const text = await new Response(decode(answer)).text();
      if (NO_SETTINGS.includes(answer.status)) return {};
      if (!answer.ok) throw new Error(`status ${answer.status}`);
      return JSON.parse(text).settings ?? {};
    })
    .catch(({ message }: Error) => {
      throw stopped(`${loss}, and Anthropic did not say whether there are any (${message}).`);
    });
  if (Object.keys(settings).length > 0)
    throw stopped(`${loss}, so their rules would be lost. With a subscription's log-in it does.`);
}

/** Claude Code signs its billing block only for Anthropic. Where the user has turned that block off, a header tells. */
async function checkDirect(request: Request): Promise<void> {
  const block = billingBlockIn(await request.clone().text());
  if (!(block ? isSigned(block) : request.headers.has("x-client-request-id"))) {
    throw stopped(
      `This version ignores ${AS_IF_DIRECT}, so behind the proxy it would skip your organisation's settings and limits, ` +
        "use the main model for Haiku's small jobs, and lose the cache and thinking of a resumed conversation.",
    );
  }
  const key = request.headers.get("x-api-key");
  if (key) await checkSettingsOf(key);
}

/** Holds back every request to a model, unless the first shows that no rule is lost. */
export function firstRequestCheck(): (request: Request) => Promise<Detour> {
  let checked: Promise<void> | undefined;
  return async (request) => {
    if (request.method === "POST" && new URL(request.url).pathname.endsWith("/v1/messages"))
      checked ??= checkDirect(request);
    await checked;
    return {};
  };
}
