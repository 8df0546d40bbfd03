// `npm run dev`: serves the Worker on this machine, and prints a request to try.
import { randomBytes } from "node:crypto";
import { parseArgs } from "node:util";
import { unstable_getVarsForDev, unstable_startWorker } from "wrangler";
import { KEY_HEADER, keysIn } from "../src/server/keys.js";

// Wrangler would download a sample of `request.cf`, which the Worker never reads, and print a stack trace when offline.
process.env.CLOUDFLARE_CF_FETCH_ENABLED ??= "false";

const { port } = parseArgs({ options: { port: { type: "string" } } }).values;

// A key from .dev.vars is used if there is one. A made-up key keeps one owner, so conversations outlast a restart.
const local = unstable_getVarsForDev("wrangler.toml", undefined, {}, undefined, true).PINFOLD_KEYS;
const ownKey = keysIn(local && String(local.value))[0]?.key;
const key = ownKey ?? randomBytes(12).toString("hex");

const worker = await unstable_startWorker({
  config: "wrangler.toml",
  bindings: ownKey ? {} : { PINFOLD_KEYS: { type: "secret_text", value: `dev:${key}` } },
  dev: { server: port ? { port: Number(port) } : {}, inspector: false },
});
const { origin } = await worker.url;
// The address is known before the Worker is built.
await fetch(`${origin}/health`);

const quote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;
const passes = Array.from({ length: 12 }, (_, index) => `PASS cart ${index + 1}`);
const request = {
  body: [
    { turn: 0, role: "user", text: "Fix the test." },
    { turn: 1, role: "assistant", text: "npm test" },
    { turn: 1, role: "tool", tool: "bash", text: [...passes, "FAIL coupon: expected 90", ...passes].join("\n") },
  ],
  options: { capTokens: 70 },
};
console.log(`
pinfold is serving at ${origin}. Open it for the playground, or try:

curl ${origin}/v1/compact -H ${quote(`${KEY_HEADER}: ${key}`)} -d ${quote(JSON.stringify(request))}
`);
