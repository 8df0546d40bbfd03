import { createServer } from "node:http";
import { build } from "esbuild";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openConversation } from "../../src/conversation/index.js";
import { compact } from "../../src/index.js";
import { remoteStore, storeContract } from "../conversation/support/contract.js";
import { history, RUN_ID } from "../conversation/support/history.js";
import { expectRun, jsonOf, RELEASES } from "../conversation/support/released-run.js";
import { launchChromium } from "./support/chromium.js";

let script: string;
const server = createServer((request, response) => {
  if (request.url === "/app.js") response.writeHead(200, { "content-type": "text/javascript" }).end(script);
  else response.writeHead(200, { "content-type": "text/html" }).end('<script type="module" src="/app.js"></script>');
});

let browser: Browser;
let tabs: Page[];

beforeAll(async () => {
  const contents = 'import * as pinfold from "pinfold/conversation"; globalThis.pinfold = pinfold;';
  const bundle = await build({ stdin: { contents, resolveDir: "." }, bundle: true, format: "esm", write: false });
  script = bundle.outputFiles[0].text;
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  browser = await launchChromium();
  const context = await browser.newContext();
  tabs = [await context.newPage(), await context.newPage()];
  for (const tab of tabs) await tab.goto(`http://127.0.0.1:${server.address().port}/`);
});
afterAll(async () => {
  await browser?.close();
  server.close();
});

const storeIn = (tab: number, name?: string) => ({
  ...remoteStore((...call) =>
    tabs[tab].evaluate(
      ([name, id, method, args]) =>
        pinfold
          .indexedDbStore(name)
          .open(id)
          [method](...args),
      [name, ...call],
    ),
  ),
  list: () => tabs[tab].evaluate((name) => pinfold.indexedDbStore(name).list(), name),
});

let connections = 0;
storeContract("IndexedDB, from two tabs", () => storeIn(connections++ % 2));

/** Makes a database from the dump of one. */
function restore(name: string, dump: { version: number; name: string; keys: unknown[]; values: string[] }) {
  return tabs[0].evaluate(
    ([database, { version, name, keys, values }]) =>
      new Promise((resolve) => {
        const request = indexedDB.open(database, version);
        request.onupgradeneeded = () => {
          const store = request.result.createObjectStore(name);
          for (const [index, value] of values.entries()) store.add(value, keys[index]);
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    [name, dump],
  );
}

test.each(RELEASES)("lists, opens, continues and rewinds a database of %s", async (release) => {
  await restore(release, jsonOf(release, "indexeddb"));
  expect(await storeIn(1, release).list()).toEqual([{ id: RUN_ID, messages: 7 }]);
  await expectRun(openConversation(storeIn(1, release), RUN_ID));
});

test("reads a log of more entries than one request takes", async () => {
  const entries = Array.from({ length: 1200 }, (_, index) => `entry ${index}`);
  await restore("long", { version: 1, name: "entries", keys: entries.map((_, at) => ["long", at]), values: entries });
  const log = storeIn(1, "long").open("long");
  expect([await log.size(), await log.read(0, Infinity)]).toEqual([1200, entries]);
  expect(await log.read(100, 1100)).toEqual(entries.slice(100, 1100));
});

test("a conversation outlasts a reload, bytes included, and views as in Node", async () => {
  const [tab] = tabs;
  await tab.evaluate(async (messages) => {
    const conversation = pinfold.openConversation(pinfold.indexedDbStore("own"), "reloaded");
    const at = await conversation.append(messages, { at: 0 });
    await conversation.append([{ role: "user", content: "Go on.", icon: Uint8Array.of(0, 255) }], { at });
  }, history());
  await tab.reload();
  const view = await tab.evaluate(() => pinfold.openConversation(pinfold.indexedDbStore("own"), "reloaded").view());
  expect(view).toEqual(compact([...history(), { role: "user", content: "Go on.", icon: Uint8Array.of(0, 255) }]));
});
