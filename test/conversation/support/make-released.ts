// npx tsx test/conversation/support/make-released.ts CHECKOUT COMMIT
// Has a built checkout of a release store one run in each of its stores, and keeps what they hold in released/COMMIT/.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { Miniflare } from "miniflare";
import { launchChromium } from "../../browser/support/chromium.js";
import { RUN, RUN_ID } from "./history.js";

const checkout = resolve(process.argv[2]!);
const target = join(import.meta.dirname, "released", process.argv[3]!);
const scratch = mkdtempSync(join(tmpdir(), "pinfold-"));
mkdirSync(target, { recursive: true });
const keep = (name: string, content: string | Buffer) => writeFileSync(join(target, `${name}.gz`), gzipSync(content));

function keepFiles(folder: string, pattern: RegExp) {
  for (const name of readdirSync(folder)) if (pattern.test(name)) keep(name, readFileSync(join(folder, name)));
}

/** It is also run in a page, so it uses nothing outside itself. */
async function storeRun(conversation, { messages, summaries }) {
  for (let end = 1; end <= messages.length; end += 2) {
    const at = Math.max(0, end - 2);
    await conversation.append(messages.slice(at, end), { at });
    if (end === 5) await conversation.appendSummaries(summaries, { at: 0 });
    await conversation.view();
  }
}

const { openConversation, memoryStore } = await import(join(checkout, "dist/conversation.js"));
const { fileStore } = await import(join(checkout, "dist/conversation-file.js"));
const memory = memoryStore();
await storeRun(openConversation(memory, RUN_ID), RUN);
keep("memory.json", JSON.stringify(await memory.open(RUN_ID).read(0, Infinity)));
await storeRun(openConversation(fileStore(scratch), RUN_ID), RUN);
keepFiles(scratch, /\.jsonl$/);

const entryPoints = [join(checkout, "dist/conversation.js")];
const { outputFiles } = await build({ entryPoints, bundle: true, globalName: "pinfold", write: false });
const browser = await launchChromium();
const page = await browser.newPage();
await page.route("**", (route) => route.fulfill({ contentType: "text/html", body: "" }));
await page.goto("http://localhost/");
await page.addScriptTag({ content: outputFiles[0].text });
const database = await page.evaluate(`(async () => {
  await (${storeRun})(pinfold.openConversation(pinfold.indexedDbStore(), "${RUN_ID}"), ${JSON.stringify(RUN)});
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("pinfold"));
  const [name] = database.objectStoreNames;
  const store = database.transaction(name).objectStore(name);
  const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(done));
  return { version: database.version, name, keys, values };
})()`);
await browser.close();
keep("indexeddb.json", JSON.stringify(database));

const worker = await build({
  entryPoints: [join(checkout, "worker/index.ts")],
  outdir: scratch,
  bundle: true,
  format: "esm",
  conditions: ["workerd"],
  loader: { ".wasm": "copy" },
  write: false,
});
const runtime = new Miniflare({
  name: "pinfold",
  modulesRoot: scratch,
  modules: worker.outputFiles
    .map(({ path, contents }) => ({ type: path.endsWith(".js") ? "ESModule" : "CompiledWasm", path, contents }))
    .sort((a, b) => b.type.localeCompare(a.type)),
  compatibilityDate: "2026-04-01",
  bindings: { PINFOLD_KEYS: "test-key" },
  ratelimits: { RATE_LIMIT: { simple: { limit: 100, period: 10 } } },
  durableObjects: { CONVERSATIONS: { className: "ConversationObject", useSQLite: true } },
  durableObjectsPersist: scratch,
  cf: false,
});
const base = `${await runtime.ready}v1/conversations/${encodeURIComponent(RUN_ID)}`;
async function call(path: string, body?: object) {
  const init = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(base + path, { ...init, headers: { "x-pinfold-key": "test-key" } });
  if (!response.ok) throw new Error(await response.text());
}
const overHttp = {
  append: (messages, { at }) => call("/messages", { at, messages }),
  appendSummaries: (summaries, { at }) => call("/summaries", { at, summaries }),
  view: () => call("/view"),
};
try {
  await storeRun(overHttp, RUN);
} finally {
  await runtime.dispose();
}
// The newest writes may stand in SQLite's write-ahead log.
keepFiles(join(scratch, "pinfold-ConversationObject"), /^[\da-f]{64}\.sqlite(-wal)?$/);
rmSync(scratch, { recursive: true });
