// Results of every kind. Each holds words such as `w17x`, of which none comes twice, so that they can be followed.
import { chat, lines } from "../audit/runs.js";

let count = 0;
const word = () => `w${count++}x`;
const list = (length, item) => Array.from({ length }, (_, at) => item(at));
const prose = (sentences) => list(sentences, () => `The keeper noted ${word()} in the ledger that day.`).join(" ");
export const wordsIn = (text: string): string[] => text.match(/w\d+x/g) ?? [];

const log = (length) =>
  lines(length, (at) => `${at === 300 ? "FAIL" : "PASS"} src/cart.test.ts > adds ${word()} (3 ms)`);
const page = () =>
  `<!doctype html><html><head><title>Hives</title></head><body><main>${lines(160, (at) =>
    at === 90
      ? `<h2>Wintering</h2><p>Wrap the hive in straw before the first frost. ${prose(2)}</p>`
      : `<h2>Note ${word()}</h2><p>${prose(6)}</p>`,
  )}</main></body></html>`;
const CITIES = ["Oslo", "Tromsø", "Malmö"];
export const ORDERS = list(2400, (at) => ({ id: word(), city: CITIES[at % 3], amount: (at * 37) % 1000 }));

export const RESULTS = {
  "hives.html": page(),
  "orders.csv": `id,city,amount\n${ORDERS.map((order) => Object.values(order).join()).join("\n")}\n`,
  "orders.json": JSON.stringify({ orders: ORDERS, next: null }, null, 2),
  "ci.log": log(900),
  "colours.log": `${lines(900, (at) => `\x1b[32m${at === 500 ? "FAIL" : "PASS"}\x1b[0m src/a.test.ts > ${word()}\n\x1b[0m`)}\nTests: 1 failed, 899 passed`,
  "returns.log": log(900).replaceAll("\n", "\r"),
  "long-line.log": `${log(400)}\nERROR ${prose(300)}\n${log(100)}`,
  "pods.yaml": `items:\n${lines(700, () => `  - name: ${word()}\n    image: shop:1.4\n    port: 8080\n    ready: true`)}`,
  "change.diff": lines(
    30,
    (file) =>
      `diff --git a/f${file}.ts b/f${file}.ts\n--- a/f${file}.ts\n+++ b/f${file}.ts\n${lines(25, (at) => `@@ -${at * 9 + 1},2 +${at * 9 + 1},2 @@\n keep(${word()});\n-old(${word()});\n+new(${word()});`)}`,
  ),
  "hits.txt": lines(1500, (at) => `src/part${at >> 4}.ts:${at + 1}:  const total = price(${word()});`),
  "book.txt": lines(40, () => `${prose(60)}\n`),
  "map.json": JSON.stringify(Object.fromEntries(list(4000, (at) => [word(), at]))),
  "lists.json": JSON.stringify(list(3, () => ({ name: word(), tags: list(3000, word) }))),
  "posts.json": JSON.stringify(
    list(300, (at) => ({
      id: word(),
      topic: at % 100 === 50 ? "frost" : "honey",
      tags: list(at % 50 ? 9 : 900, word),
    })),
  ),
  "jobs.json": JSON.stringify({ codes: list(500, (at) => at), build: log(900), test: log(900) }, null, 1),
  "fetched.json": JSON.stringify({ url: "/hives", html: page() }),
  "envelope.json": JSON.stringify([{ type: "text", text: JSON.stringify({ names: list(9000, word) }) }]),
  "python.txt": `content=[${list(2, () => `TextContent(type='text', text='${log(900).replaceAll("\n", "\\n")}')`).join(", ")}]`,
};

const BUTTONS = list(60, (at) => `  - button "Reserve ${word()}" [ref=e${at}]`);
const snapshot = (buttons) =>
  `- Page URL: https://shop.example/\n- Page Title: Shop\n- Page Snapshot:\n\`\`\`yaml\n- main [ref=e99]:\n${buttons.join("\n")}\n\`\`\``;
export const GONE = BUTTONS.slice(20, 24);
export const ADDED = ['  - alert "Sold out" [ref=e70]', '  - link "Waiting list" [ref=e71]'];
export const FILE = lines(120, (at) => `export const ${word()} = ${at} * 7; // the rate for one hive`);

/** A run whose views have pointers and changes of state. */
export const REPEATS = chat(
  [
    ["read_file", { path: "rates.ts" }, FILE],
    ["bash", { command: "cat rates.ts" }, FILE],
    ["browser_navigate", { url: "https://shop.example/" }, snapshot(BUTTONS)],
    ["browser_click", { ref: "e20" }, snapshot(BUTTONS.toSpliced(20, 4, ...ADDED))],
    ["browser_click", { ref: "e70" }, snapshot(BUTTONS)],
  ],
  "",
);
