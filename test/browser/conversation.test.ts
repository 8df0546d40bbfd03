import { createServer } from "node:http";
import { build } from "esbuild";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openConversation } from "../../src/conversation/index.js";
import { compact } from "../../src/index.js";
import { remoteStore, storeContract } from "../conversation/support/contract.js";
import { history } from "../conversation/support/history.js";
import { expectReleased, RELEASED_ENTRIES, RELEASED_ID } from "../conversation/support/released.js";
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

const storeIn = (tab: Page, name?: string) =>
  remoteStore((...call) =>
    tab.evaluate(
      ([name, id, method, args]) =>
        pinfold
          .indexedDbStore(name)
          .open(id)
          [method](...args),
      [name, ...call],
    ),
  );

let connections = 0;
storeContract("IndexedDB, from two tabs", () => storeIn(tabs[connections++ % 2]));

/** Makes a database as pinfold 0.1 did. */
function storeAsReleased(name: string, id: string, entries: string[]) {
  return tabs[0].evaluate(
    ([name, id, entries]) =>
      new Promise((resolve) => {
        const request = indexedDB.open(name, 1);
        request.onupgradeneeded = () => {
          const store = request.result.createObjectStore("entries");
          for (const [index, entry] of entries.entries()) store.add(entry, [id, index]);
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    [name, id, entries],
  );
}

test("opens and continues a database of pinfold 0.1", async () => {
  await storeAsReleased("released", RELEASED_ID, RELEASED_ENTRIES);
  await expectReleased(openConversation(storeIn(tabs[1], "released"), RELEASED_ID));
});

test("reads a log of more entries than one request takes", async () => {
  const entries = Array.from({ length: 1200 }, (_, index) => `entry ${index}`);
  await storeAsReleased("long", "long", entries);
  const log = storeIn(tabs[1], "long").open("long");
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
