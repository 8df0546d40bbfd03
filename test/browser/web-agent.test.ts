import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { BROKEN_LINE } from "../../examples/checkout/shop.js";
import { passLines } from "../../examples/checkout/test-log.js";
import { checkRequest } from "../support/provider.js";
import { gate, startUpstream, type Upstream } from "../worker/support/upstream.js";
import { launchChromium, openPage } from "./support/chromium.js";

const FAILURE = "FAIL src/checkout.test.ts > applies 10% coupon: expected 90, received 100";
const PATIENT = { timeout: 60_000 };

let server: ChildProcess;
let url: string;
let browser: Browser;
let provider: Upstream;
let page: Page;
let problems: string[];

beforeAll(async () => {
  server = spawn(process.execPath, ["--import", "tsx", "examples/web-agent/serve.ts", "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  url = /http\S+/.exec(String((await once(server.stdout!, "data"))[0]))![0];
  [browser, provider] = await Promise.all([launchChromium(), startUpstream()]);
});
afterAll(async () => {
  server.kill();
  provider?.stop();
  await browser?.close();
});
afterEach(async () => {
  await page.context().close();
  provider.reset();
  expect(problems).toEqual([]);
});

const button = (name: string, tab = page) => tab.getByRole("button", { name, exact: true });
const idle = (tab = page) => button("Fix the failing test.", tab).waitFor();
const transcript = () => page.getByRole("log").innerText();
const meter = () => page.locator(".meter p").innerText();

async function visit(settings = {}) {
  ({ page, problems } = await openPage(browser, url, settings));
  page.setDefaultTimeout(PATIENT.timeout);
  await idle();
}

async function type(words: string, tab = page) {
  await tab.getByLabel("Message").fill(words);
  await tab.keyboard.press("Enter");
}

async function newChat(tab = page) {
  tab.once("dialog", (dialog) => dialog.accept());
  await button("New chat", tab).click();
  await tab.locator(".user").first().waitFor({ state: "detached" });
}

async function otherTab() {
  const other = await page.context().newPage();
  await other.goto(url);
  await idle(other);
  return other;
}

async function chooseWindow(size: number) {
  await page.locator(".settings").evaluate((details) => details.setAttribute("open", ""));
  await page.getByLabel("Window").selectOption(String(size));
  await expect.poll(meter, PATIENT).toContain(`of ${(size - 1000).toLocaleString("en-US")} tokens`);
}

/** Puts a first entry into the page's database, as an earlier release of it might have. */
const storeEntry = (text: string) =>
  page.evaluate(
    (entry) =>
      new Promise((resolve) => {
        indexedDB.open("pinfold-web-agent").onsuccess = ({ target }) => {
          const transaction = target.result.transaction("entries", "readwrite");
          transaction.objectStore("entries").add(entry, ["chat", 0]);
          transaction.oncomplete = () => resolve(0);
        };
      }),
    text,
  );

async function say(words: string, awaited: string | RegExp) {
  await type(words);
  await page.getByText(awaited).waitFor();
  await idle();
}

/** Connects the page to the mock, which answers each request with `reply`'s message, or refuses it with its error. A function answers by itself. */
async function connect(reply: (request) => unknown) {
  provider.answer = async ({ method, body }, response) => {
    response.setHeader("access-control-allow-origin", new URL(url).origin);
    response.setHeader("access-control-allow-headers", "authorization, content-type");
    if (method === "OPTIONS") return response.end();
    const message = await reply(JSON.parse(String(body)));
    if (message instanceof Error)
      return response.writeHead(401).end(JSON.stringify({ error: { message: message.message } }));
    if (typeof message === "function") return message(response);
    response.end(JSON.stringify({ choices: [{ message }] }));
  };
  await visit({ alsoAllowed: [provider.url] });
  await page.getByText("Scripted model, not an AI").click();
  await page.getByLabel("OpenAI-compatible URL").fill(` ${provider.url}/v1/`);
  await page.getByLabel("Model name").fill("local");
  await page.getByLabel("API key").fill("mock-key");
}

const words = (content: string) => ({ role: "assistant", content });
const call = (id: string, name: string, input = {}) => ({
  role: "assistant",
  content: null,
  tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(input) } }],
});
const posts = () => provider.seen.filter(({ method }) => method === "POST");
const requests = () => posts().map(({ body }) => JSON.parse(String(body)));
/** Answers each request with the next of these. */
const inTurn = (...replies: unknown[]) => connect(() => replies[posts().length - 1]);

test("the script fixes the test from the capped log, and recalls from it after a reload", async () => {
  await visit();
  expect(await page.locator(".settings summary").innerText()).toContain("Scripted");
  await say("Fix the failing test.", /^Nothing fails now/);
  await page.getByRole("log").locator("summary", { hasText: "capped" }).first().click();
  expect(await page.locator("pre").innerText()).toContain(FAILURE);
  await page.getByRole("log").locator("summary", { hasText: "capped" }).first().click();

  const [view, budget, truth] = (await meter()).match(/[\d,]{3,}/g)!.map((one) => Number(one.replaceAll(",", "")));
  expect(view).toBeLessThan(budget);
  expect(truth).toBeGreaterThan(5 * budget);

  const before = [await transcript(), await meter()];
  await page.reload();
  await idle();
  expect([await transcript(), await meter()]).toEqual(before);

  await say("How long did the refunds/export tests take?", /^I recalled [1-9]\d* tests of refunds\/export/);
  await type("Run the tests.");
  await page
    .getByText(/^Nothing fails now/)
    .nth(1)
    .waitFor();
  expect((await transcript()).match(/edit_file/g)).toHaveLength(1);

  page.once("dialog", (dialog) => dialog.dismiss());
  await button("New chat").click();
  await page.reload();
  await page.locator(".user").first().waitFor();
  await newChat();
  await page.reload();
  await idle();
  expect(await page.locator(".user").count()).toBe(0);
});

test("a model at a URL is sent valid, compacted requests, and recalls what they hide", async () => {
  await connect(({ messages }) => {
    const last = messages.at(-1);
    if (last.role === "user") return call("first", "run_tests");
    if (last.tool_call_id === "second") return words(`Line 500 is: ${last.content}`);
    return call("second", "pinfold_recall", { ref: /ref (r\d+-\w+)/.exec(last.content)![1], lines: [500, 500] });
  });
  await say("What is on line 500?", /^Line 500 is: .*PASS src/s);

  expect(posts().map(({ url, headers }) => [url, headers.authorization])).toEqual(
    Array(3).fill(["/v1/chat/completions", "Bearer mock-key"]),
  );
  for (const request of requests()) {
    checkRequest("openai-chat", request);
    expect(request.model).toBe("local");
    expect(request.tools.map((tool) => tool.function.name)).toContain("pinfold_recall");
  }
  const [log, recalled] = requests()[2]
    .messages.filter(({ role }) => role === "tool")
    .map(({ content }) => content);
  expect(log).toContain(FAILURE);
  expect(log).not.toContain(/PASS.*/.exec(recalled)![0]);
  expect(requests()[2].messages.slice(0, requests()[1].messages.length)).toEqual(requests()[1].messages);

  await page.reload();
  await idle();
  expect(await page.getByLabel("Model name").inputValue()).toBe("local");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("mock-key");
});

test("a provider's refusal is shown, and the chat goes on from there", async () => {
  await connect(() => (posts().length === 1 ? new Error("Incorrect API key") : words("Hello again.")));
  await say("Hello", /answered 401: Incorrect API key/);
  expect(problems.splice(0)).toEqual([expect.stringContaining("401")]);
  await button("Continue").click();
  await page.getByText("Hello again.").waitFor();
  expect(await page.locator(".user").allInnerTexts()).toEqual(["Hello"]);
});

test("a call that is stopped stores nothing", async () => {
  const [asked, stopped] = [gate(), gate()];
  await connect(async () => {
    asked.open();
    await stopped.opened;
    return words("Too late.");
  });
  await type("Hello");
  await asked.opened;
  await button("Stop").click();
  await button("Continue").waitFor();
  stopped.open();
  expect(await page.getByRole("alert").count()).toBe(0);
  await page.reload();
  await button("Continue").waitFor();
  expect(await transcript()).not.toContain("Too late.");
});

test("a second tab that is behind is told so, and keeps its draft", async () => {
  await visit();
  const other = await otherTab();
  await say("Hello", /^I am a script/);
  await type("Me too", other);
  expect(await other.getByRole("alert").innerText()).toContain("Another tab");
  expect(await other.getByLabel("Message").inputValue()).toBe("Me too");
  await other.getByText(/^I am a script/).waitFor();
});

test("markup stays text, and a phone's width holds it", async () => {
  const markup = `<u class="planted">${"wide".repeat(60)}</u>`;
  await connect(({ messages }) => (messages.at(-1).role === "user" ? call("c", markup) : words(`Said ${markup}`)));
  await page.setViewportSize({ width: 320, height: 640 });
  await say(markup, `Said ${markup}`);
  await page.getByRole("log").locator("summary").click();
  expect(await page.locator("pre").innerText()).toBe(`Error: there is no tool ${markup}`);
  expect(await page.locator(".planted").count()).toBe(0);
  const overflows = await page.$$eval("html, main", (all) => all.map((one) => one.scrollWidth - one.clientWidth));
  expect(overflows).toEqual([0, 0]);
});

const [searchCall] = call("c", "search", { text: "SAVE25" }).tool_calls;
const calling = (...tool_calls: unknown[]) => ({ role: "assistant", content: null, tool_calls });

test.each([
  [
    "cut-off arguments",
    calling({ ...searchCall, function: { name: "search", arguments: '{"text":"SA' } }),
    /cut off.*SA/,
  ],
  ["an empty list of calls", calling(), /reply was empty/],
  ["null content", words(null), /reply was empty/],
  ["two calls with one id", calling(searchCall, searchCall), /SAVE25.*Two calls had one id/s],
  [
    "a call without an id",
    calling({ function: { name: "search", arguments: { text: "SAVE25" } } }),
    /coupons.ts.*SAVE25/s,
  ],
  ["a call without its argument", call("c", "search"), /text must be a string/],
])("a model that once answers with %s is told, and every request is valid", async (_, broken, told) => {
  await inTurn(broken, { ...words("Mended."), tool_calls: [] }, words("Still here."));
  await say("Hello", "Mended.");
  await say("Again", "Still here.");
  expect(requests()[1].messages.at(-1).content).toMatch(told);
  for (const request of requests()) checkRequest("openai-chat", request);
  const replies = requests()[2].messages.filter(({ role }) => role === "assistant");
  const calls = replies.flatMap(({ tool_calls = [] }) => tool_calls);
  expect(replies.filter(({ content, tool_calls }) => (tool_calls ?? content ?? "").length === 0)).toEqual([]);
  expect(new Set(calls.map(({ id }) => id)).size).toBe(calls.length);
  for (const { function: made } of calls) expect(JSON.parse(made.arguments)).toBeTypeOf("object");
});

const ending = (finish_reason: string, message: unknown) => (response) =>
  response.end(JSON.stringify({ choices: [{ message, finish_reason }] }));

test.each([
  ["refuses", { ...words(null), refusal: "I cannot help with that." }, "I cannot help with that."],
  ["filters", ending("content_filter", words(null)), /content filter withheld/],
  ["answers in parts", words(["One, ", "two."].map((text) => ({ type: "text", text }))), "One, two."],
  ["streams", (response) => response.end('data: {"choices":[]}\n\n'), /not one whole chat completion/],
  ["runs out of tokens", ending("length", words("It begins")), /answer is incomplete/],
  ["keeps answering with nothing", words(""), /with nothing, twice/],
])("a server that %s leaves a message, not a blank", async (_, reply, message) => {
  await connect(() => reply);
  await say("Hello", message);
  expect(await page.getByText(message).isVisible()).toBe(true);
});

test("a server that hangs gets a sign of waiting, then a time-out, and the chat goes on", async () => {
  await inTurn((response) => response.write("{"), words("Here now."));
  await page.clock.install();
  await type("Hello");
  await page.getByRole("status").getByText("Waiting").waitFor();
  await expect.poll(() => posts().length, PATIENT).toBe(1);
  await page.clock.fastForward(121_000);
  expect(await page.getByRole("alert").innerText()).toBe("The model did not answer in 120 seconds.");
  await button("Continue").click();
  await page.getByText("Here now.").waitFor();
});

const DOCUMENT = Array.from({ length: 1500 }, (_, line) => `Clause ${line} binds party ${line * 7} to its word.`).join(
  "\n",
);

test("a paste that is too long for the window is refused before it is stored", async () => {
  await connect(() => words("Fine."));
  await chooseWindow(3000);
  await page.evaluate((text) => navigator.clipboard.writeText(text), DOCUMENT);
  await page.getByLabel("Message").press("ControlOrMeta+v");
  await page.keyboard.press("Enter");
  expect(await page.getByRole("alert").innerText()).toMatch(/tokens too long for the window/);
  expect(await page.getByLabel("Message").inputValue()).toBe(DOCUMENT);
  await say("Hello", "Fine.");
  expect(requests().map(({ messages }) => messages.slice(1))).toEqual([[{ role: "user", content: "Hello" }]]);
});

test("an answer to a chat that another tab has replaced is not written", async () => {
  const replaced = gate();
  await connect(async ({ messages }) => {
    if (messages.at(-1).content === "New") return new Error("Not now");
    await replaced.opened;
    return words("Old answer.");
  });
  await type("Old");
  await expect.poll(() => posts().length, PATIENT).toBe(1);
  const other = await otherTab();
  await newChat(other);
  await type("New", other);
  await other.getByRole("alert").waitFor();
  replaced.open();
  expect(await page.getByRole("alert").innerText()).toContain("Another tab began a new chat");
  await page.reload();
  await idle();
  expect(await page.locator(".user, .assistant").allInnerTexts()).toEqual(["New"]);
});

test("a Continue from before another tab's new chat asks nothing and writes nothing", async () => {
  await inTurn(new Error("Not now"), new Error("Not now"));
  await say("Old", /Not now/);
  problems.splice(0);
  const other = await otherTab();
  await newChat(other);
  await type("New", other);
  await other.getByRole("alert").waitFor();
  await button("Continue").click();
  await page.getByText("Another tab began a new chat").waitFor();
  expect(posts()).toHaveLength(2);
  expect(await page.locator(".user, .assistant").allInnerTexts()).toEqual(["New"]);
});

test.each(["refunds/export", "src/refunds"])("the total for %s is right in the smallest window", async (area) => {
  await visit();
  await chooseWindow(3000);
  const lines = passLines(1).filter((line) => line.includes(area));
  const total = lines.reduce((sum, line) => sum + Number(/(\d+) ms/.exec(line)![1]), 0);
  await say(`How long did the ${area} tests take?`, /^I recalled|^Only a part/);
  expect(await transcript()).toContain(`I recalled ${lines.length} tests of ${area}. They took ${total} ms in all.`);
});

test("each result opens as itself in a stored chat whose ids repeat", async () => {
  await visit();
  const result = (name: string) => ({
    role: "tool",
    tool_call_id: "c",
    content: [`FAIL ${name}`, ...passLines(name.length)].join("\n"),
  });
  const items = [
    { role: "user", content: "Go." },
    call("c", "run_tests"),
    result("first"),
    call("c", "run_tests"),
    result("second"),
  ];
  const entry = JSON.stringify({ version: 1, index: 0, kind: "messages", messages: 5, summaries: 0, items });
  await storeEntry(entry);
  await page.reload();
  await idle();
  for (const summary of await page.getByRole("log").locator("summary").all()) await summary.click();
  await page.locator("pre").nth(1).waitFor();
  expect((await page.locator("pre").allInnerTexts()).map((text) => /FAIL (\w+)/.exec(text)?.[1])).toEqual([
    "first",
    "second",
  ]);
});

test.each([
  [
    "a right fix that holds toLowerCase",
    "const coupon = [...COUPONS].find(([key]) => key.toLowerCase() === code.toLowerCase())?.[1];",
    "Exit code: 0",
  ],
  ["a wrong fix", 'const coupon = COUPONS.get("SAVE10");', "ignores an unknown coupon: expected 100, received 90"],
  ["garbage", "const = toUpperCase ) (", "FAIL src/coupons.ts:15: SyntaxError"],
  ["an endless loop", "for (;;);", "timed out after 10 s"],
  ["code that opens the page's storage", 'indexedDB.open("pinfold-web-agent");', /FAIL.*IDBFactory.*denied/],
])("the shop's tests really run: %s", async (_, new_string, outcome) => {
  const edit = call("e", "edit_file", { path: "src/coupons.ts", old_string: BROKEN_LINE, new_string });
  await inTurn(edit, call("t", "run_tests"), words("Done."));
  await say("Fix it", "Done.");
  expect(requests()[2].messages.at(-1).content).toMatch(outcome);
});

test("a chat that cannot be read is said so in plain words, and a new one can be begun", async () => {
  await visit();
  await page.evaluate(() => localStorage.setItem("pinfold-web-agent", "{broken"));
  await storeEntry("{broken");
  await page.reload();
  expect(await page.getByRole("alert").innerText()).toBe("This chat cannot be read. Begin a new one.");
  await newChat();
  await idle();
  await say("Hello", /^I am a script/);
});
