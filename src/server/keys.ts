// PINFOLD_KEYS lists `owner:key` or `key`. Conversations belong to the owner, so that a key can change. A key that
// stands alone is its own owner, and `old:new` rotates it.
import { createMiddleware } from "hono/factory";
import { timingSafeEqual } from "hono/utils/buffer";
import { sha256 } from "hono/utils/crypto";
import { listIn, type Service } from "./env.js";
import { ServiceError } from "./errors.js";

export const KEY_HEADER = "x-pinfold-key";
/** The period of the rate limit in wrangler.toml, which the binding does not tell. */
const RATE_PERIOD_SECONDS = 10;

const digest = async (text: string): Promise<string> => (await sha256(text))!;

export function keysIn(variable: string | undefined): { owner: string; key: string }[] {
  return listIn(variable)
    .map((entry) => ({ owner: entry.split(":")[0]!.trim(), key: entry.slice(entry.indexOf(":") + 1).trim() }))
    .map(({ owner, key }) => ({ owner: owner || key, key }))
    .filter(({ key }) => key !== "");
}

/** Lets through only a request with a known key that is within its rate. */
export const requireKey = createMiddleware<Service>(async (c, next) => {
  const keys = keysIn(c.env.PINFOLD_KEYS);
  if (keys.length === 0) {
    throw new ServiceError("not_configured", "no keys are configured; run: npx wrangler secret put PINFOLD_KEYS");
  }
  const header = c.req.header(KEY_HEADER);
  if (!header) throw new ServiceError("unauthorized", `send your key in the header ${KEY_HEADER}`);

  // Digests have one length, and every key is compared, so the time taken tells nothing about any key.
  const given = await digest(header);
  const matches = await Promise.all(keys.map(async ({ key }) => timingSafeEqual(given, await digest(key), String)));
  const match = keys[matches.indexOf(true)];
  if (!match) throw new ServiceError("unauthorized", `the key in ${KEY_HEADER} is not known`);
  c.set("owner", await digest(match.owner));

  const allowance = await c.env.RATE_LIMIT?.limit({ key: given });
  if (allowance && !allowance.success) {
    throw new ServiceError("rate_limited", `too many requests for this key; wait ${RATE_PERIOD_SECONDS} seconds`, {
      "retry-after": String(RATE_PERIOD_SECONDS),
    });
  }
  await next();
});
