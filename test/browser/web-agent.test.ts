import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { encode } from "gpt-tokenizer";
import type { Browser, Page } from "playwright-core";
import { type PreviewServer, preview } from "vite";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { BROKEN_LINE, FIXED_LINE } from "../../examples/checkout/shop.js";
import { passLines } from "../../examples/checkout/test-log.js";
import { exportTable, TABLES } from "../../examples/web-agent/shop/tables.js";
import { gate } from "../worker/support/upstream.js";
import { launchChromium, openPage } from "./support/chromium.js";
import { call, calling, ending, event, failing, startModel, stream, toolCall, words } from "./support/web-agent.js";

const VITE = "node_modules/vite/bin/vite.js";
const ROOT = "examples/web-agent";
const FAILURE = "FAIL src/checkout.test.ts > applies 10% coupon: expected 90, received 100";
const PATIENT = { timeout: 60_000 };
const SCRIPT = /^I am a script/;

let server: PreviewServer;
let url: string;
let browser: Browser;
let model: Awaited<ReturnType<typeof startModel>>;
let page: Page;
let problems: string[];

beforeAll(async () => {
  const outDir = "../../build/web-agent";
  execFileSync(process.execPath, [VITE, "build", ROOT, "--outDir", outDir, "--emptyOutDir", "--logLevel", "error"], {
    env: { ...process.env, NODE_ENV: "production" },
  });
  server = await preview({ root: ROOT, build: { outDir }, preview: { port: 0 } });
  url = server.resolvedUrls!.local[0];
  [browser, model] = await Promise.all([launchChromium(), startModel()]);
  ({ page, problems } = await openPage(browser, `${url}sandbox.html`, { alsoAllowed: [model.url] }));
  page.context().setDefaultTimeout(PATIENT.timeout);
});
afterAll(async () => {
  model?.stop();
  await browser?.close();
  await server?.close();
});
afterEach(async () => {
  // A profile is slow to make, so the tests share one, and empty it.
  for (const tab of page.context().pages().slice(1)) await tab.close();
  await page.unrouteAll();
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.goto("about:blank");
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.clearDataForOrigin", { origin: new URL(url).origin, storageTypes: "all" });
  await session.detach();
  // Chromium logs each request that a mock refuses.
  expect(problems.splice(0).filter((problem) => !problem.startsWith("Failed to load resource"))).toEqual([]);
  expect(model.invalid.splice(0)).toEqual([]);
});

const button = (name: string, tab = page) => tab.getByRole("button", { name, exact: true });
const idle = (tab = page) => button("Fix the failing test.", tab).waitFor();
const transcript = () => page.getByRole("log").innerText();
const said = (tab = page) => tab.locator(".user, .assistant").allInnerTexts();
const alert = (tab = page) => tab.getByRole("alert").innerText();
const meter = () => page.locator(".meter").innerText();
const numbersIn = (text: string) => text.match(/\d[\d,]*/g)!.map((one) => Number(one.replaceAll(",", "")));
const chats = (tab = page) => tab.getByRole("navigation").getByRole("link").allInnerTexts();
const field = (tab = page) => tab.getByLabel("Message");
const lastSent = () => model.requests().at(-1).messages.slice(1);
const contents = (messages) => messages.map(({ content }) => content);

async function visit() {
  await page.goto(url);
  await idle();
}

async function reload() {
  await page.reload();
  await idle();
}

async function type(text: string, tab = page) {
  await field(tab).fill(text);
  await tab.keyboard.press("Enter");
}

async function say(text: string, awaited: string | RegExp, tab = page) {
  await type(text, tab);
  await tab.getByRole("main").getByText(awaited).waitFor();
  await idle(tab);
}

async function otherTab() {
  const other = await page.context().newPage();
  await other.goto(url);
  await idle(other);
  return other;
}

async function newChat(tab = page) {
  await button("New chat", tab).click();
  await tab.locator(".user").first().waitFor({ state: "detached" });
}

async function deleteChat(tab = page) {
  tab.once("dialog", (dialog) => dialog.accept());
  await button("Delete chat", tab).click();
}

async function chooseWindow(size: number) {
  await page.getByLabel("Window").selectOption(String(size));
  await expect.poll(meter, PATIENT).toContain(`of ${(size - 1000).toLocaleString("en-US")} tokens`);
}

async function openCall(index: number) {
  const details = page.locator(".call").nth(index);
  await details.locator("summary").click();
  return (await details.locator("figure pre").textContent())!;
}

async function connect(reply: (request) => unknown) {
  model.answerWith(reply);
  await page.getByLabel("OpenAI-compatible URL").fill(` ${model.url}/v1/`);
  await page.getByLabel("Model name").fill("local");
  await page.getByLabel("API key").fill("mock-key");
}

/** Answers each request with the next of these. */
const inTurn = (...replies: unknown[]) => connect(() => replies[model.posts().length - 1]);

/** Puts a first entry into the page's database, where its first release kept its one chat. */
async function storeEntry(text: string) {
  await page.evaluate(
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
  await visit();
}

const everythingStored = () =>
  page.evaluate(
    () =>
      new Promise<string>((resolve) => {
        indexedDB.open("pinfold-web-agent").onsuccess = ({ target }) => {
          const all = target.result.transaction("entries").objectStore("entries").getAll();
          all.onsuccess = () => resolve(JSON.stringify([all.result, localStorage, sessionStorage]));
        };
      }),
  );

describe("the script", () => {
  test("fixes the test from the capped log, and recalls from it after a reload", async () => {
    await visit();
    await page.getByText("Scripted model, not an AI").waitFor();
    await say("Fix the failing test.", /^Nothing fails now/);
    expect(page.workers().map((worker) => worker.url())).toEqual([expect.stringContaining("pinfold-worker")]);
    await expect.poll(async () => (await transcript()).match(/capped: /g)?.length, PATIENT).toBe(2);
    const [view, budget, truth, ...parts] = numbersIn(await meter());
    expect(view).toBeLessThan(budget);
    expect(truth).toBeGreaterThan(5 * budget);
    expect(parts.reduce((sum, part) => sum + part)).toBe(view);

    const before = await said();
    await reload();
    expect(await said()).toEqual(before);
    expect(numbersIn(await meter())).toEqual([view, budget, truth, ...parts]);
    expect(await page.getByRole("alert").count()).toBe(0);
    expect(await openCall(0)).toContain(FAILURE);

    await say("How long did the refunds/export tests take?", /^I recalled [1-9]\d* tests of refunds\/export/);
    await type("Run the tests.");
    await page.getByText("Nothing fails now").nth(1).waitFor();
    expect((await transcript()).match(/edit_file/g)).toHaveLength(1);
  });

  test.each([
    ["paid", "country", 8000],
    ["refunded", "country", 3000],
  ])("loads a lazy tool, and adds up the %s orders by %s in a window of %i", async (status, group, size) => {
    const [header, ...rows] = exportTable(TABLES.orders)
      .split("\n")
      .map((line) => line.split(","));
    const cell = (row, name) => row[header.indexOf(name)];
    const chosen = rows.filter((row) => cell(row, "status") === status);
    const expected = [...new Set(chosen.map((row) => cell(row, group)))].map((name) => {
      const own = chosen.filter((row) => cell(row, group) === name);
      const cents = own.reduce((sum, row) => sum + Math.round(100 * cell(row, "total")), 0);
      return `${name}: €${(cents / 100).toFixed(2)} from ${own.length} orders`;
    });

    await visit();
    await chooseWindow(size);
    await say(`Add up the ${status} orders by ${group}.`, /^They add up to/);
    expect((await said()).at(-1)!.split("\n").slice(1).sort()).toEqual(expected.sort());
    expect(await page.locator(".call b").allInnerTexts()).toEqual([
      "pinfold_recall",
      "export_orders",
      "pinfold_recall",
    ]);
  });

  test("adds up pages of a recall in the smallest window", async () => {
    await visit();
    await chooseWindow(3000);
    const lines = passLines(1).filter((line) => line.includes("src/refunds"));
    const total = lines.reduce((sum, line) => sum + Number(/(\d+) ms/.exec(line)![1]), 0);
    await say("How long did the src/refunds tests take?", /^I recalled|^Only a part/);
    expect(await transcript()).toContain(
      `I recalled ${lines.length} tests of src/refunds. They took ${total} ms in all.`,
    );
  });

  test("says so when the tests cannot run", async () => {
    await visit();
    await page.locator(".meter").waitFor();
    await page.route("**/assets/*", (route) => route.abort());
    await say("Fix the failing test.", /^I had to stop, as run_tests could not run/);
    expect(await transcript()).not.toContain("Nothing fails");
  });

  test("says so when an async test fails", async () => {
    await visit();
    const old_string = 'it("refuses an empty cart", () => {';
    const new_string = 'it("refuses an empty cart", async () => { await null; expect(1).toBe(2);';
    await inTurn(call("e", "edit_file", { path: "src/checkout.test.ts", old_string, new_string }), words("Done."));
    await say("Break it", "Done.");
    await page.getByLabel("OpenAI-compatible URL").fill("");
    await say("Fix the failing test.", /^The tests fail, but/);
    expect(await transcript()).toContain("refuses an empty cart: expected 2, received 1");
  });

  test("leaves a chat that a server with OpenAI's limits takes", async () => {
    await visit();
    await say("Fix the failing test.", /^Nothing fails now/);
    await inTurn(words("An answer."));
    await say("And now?", "An answer.");
    expect(lastSent().filter(({ role }) => role === "tool")).toHaveLength(4);
  });
});

describe("a model at a URL", () => {
  test("gets compacted requests, which the page shows as they were, and recalls what they hide", async () => {
    await visit();
    await connect(({ messages }) => {
      const last = messages.at(-1);
      if (last.role === "user") return call("first", "run_tests");
      if (last.tool_call_id === "second") return words(`Line 500 is: ${last.content}`);
      return call("second", "pinfold_recall", { ref: /ref (r\d+-\w+)/.exec(last.content)![1], lines: [500, 500] });
    });
    await say("What is on line 500?", /^Line 500 is: .*PASS src/s);

    expect(model.posts().map(({ url, headers }) => [url, headers.authorization])).toEqual(
      Array(3).fill(["/v1/chat/completions", "Bearer mock-key"]),
    );
    const [first, second, third] = model.requests();
    expect(first.model).toBe("local");
    expect(first.tools.map((tool) => tool.function.name).join()).not.toContain("export_");
    expect(first.tools.at(-1).function.description).toContain("export_orders");
    const [log, recalled] = contents(third.messages.filter(({ role }) => role === "tool"));
    expect(log).toContain(FAILURE);
    expect(log).not.toContain(/PASS.*/.exec(recalled)![0]);
    expect(third.messages.slice(0, second.messages.length)).toEqual(second.messages);

    await reload();
    expect([await openCall(0), await openCall(1)]).toEqual([log, recalled]);
    expect(await page.getByLabel("Model name").inputValue()).toBe("local");
  });

  test("has its key stored nowhere, even where an error quotes it", async () => {
    await visit();
    await inTurn(failing(401, { error: { message: "Incorrect API key: mock-key" } }), words("Hello again."));
    await say("Hello", /answered 401: Incorrect API key/);
    expect(await everythingStored()).toMatch(/Hello/);
    expect(await everythingStored()).not.toContain("mock-key");
    await button("Continue").click();
    await page.getByText("Hello again.").waitFor();
    expect(await said()).toEqual(["Hello", "Hello again."]);
  });

  const search = toolCall("c", "search", { text: "SAVE25" });
  test.each([
    ["cut-off arguments", [call("c", "search", '{"text":"SA')], /Invalid input.*SA/s],
    ["arguments that are no object", [call("c", "search", "[1]")], /Invalid input/],
    ["two calls with one id", [calling(search, search)], /SAVE25/],
    ["one id in each step", [calling(search), call("c", "search", { text: "WELCOME5" })], /WELCOME5/],
    ["an id of 80 characters", [calling({ ...search, id: "x".repeat(80) })], /SAVE25/],
    ["a call without an id", [calling({ ...search, id: undefined })], /coupons.ts.*SAVE25/s],
    ["a call without its argument", [call("c", "search")], /text.*expected string/s],
  ])("that answers with %s gets valid requests", async (_, broken, told) => {
    await visit();
    await inTurn(...broken, words("Mended."), words("Still here."));
    await say("Hello", "Mended.");
    const { content } = lastSent().at(-1);
    expect(content).toMatch(told);
    expect(await openCall(-1)).toBe(content);
    await say("Again", "Still here.");
  });

  test("whose answer goes wrong leaves the reason, not a blank", async () => {
    const inStream = (data) => (response) => stream(response).end(event(data));
    const cases: [unknown, RegExp][] = [
      [failing(404, { error: "model 'local' not found" }), /404: model 'local' not found/],
      [failing(400, { object: "error", message: "No such adapter", code: 400 }), /400: No such adapter/],
      [failing(422, { detail: [{ loc: ["body"], msg: "Field required" }] }), /422: Field required/],
      [failing(429, [{ error: { code: 429, message: "Quota exceeded" } }]), /429: Quota exceeded/],
      [failing(403, { success: false, errors: [{ code: 1, message: "No access" }] }), /403: No access/],
      [failing(500, { reason: "Out of memory" }), /500: .*Out of memory/],
      [failing(503, "upstream connect error"), /503: upstream connect error/],
      [failing(502, "<html><style>p{}</style><h1>Bad Gateway</h1></html>", "text/html"), /502: Bad Gateway\./],
      [failing(200, { error: { message: "Credits used up" } }), /Credits used up/],
      [inStream({ error: { message: "Overloaded" } }), /Overloaded/],
      [inStream({ error: "Generation failed" }), /error: Generation failed/],
      [inStream({ choices: [{ delta: words("It beg") }] }), /broke off/],
      [(response) => stream(response).write(event({ choices: [] }), () => response.destroy()), /broke off/],
      [ending("length", words("It begins")), /answer is incomplete/],
      [words(" "), /answered with nothing/],
      [{ role: "assistant", refusal: "I cannot help." }, /refused this/],
    ];
    await visit();
    for (const [reply, reason] of cases) {
      await connect(() => reply);
      await type("Hello");
      await expect.poll(alert, { timeout: 20_000 }).toMatch(reason);
      await idle();
    }
    await inTurn(words("Still here."));
    await say("Again", "Still here.");
  });

  test("that hangs gets a sign of waiting, then a time-out, and the chat goes on", async () => {
    await visit();
    await inTurn(
      (response) => stream(response).write(event({ choices: [{ delta: words("Hm") }] })),
      words("Here now."),
    );
    // Playwright's clock would stay for the tests that follow.
    await page.evaluate(() => {
      const real = setTimeout;
      window.setTimeout = (work, ms, ...more) =>
        ms === 300_000 ? Object.assign(window, { timeOut: work }) : real(work, ms, ...more);
    });
    await type("Hello");
    await page.getByRole("status").getByText("Working").waitFor();
    await page.getByText("Hm", { exact: true }).waitFor();
    await page.evaluate(() => window.timeOut());
    expect(await alert()).toBe("The model did not finish its answer in 300 seconds.");
    await button("Continue").click();
    await page.getByText("Here now.").waitFor();
    expect(await said()).toEqual(["Hello", "Here now."]);
    expect(contents(lastSent())).toEqual(["Hello"]);
  });

  test("that never stops calling tools is paused", async () => {
    await visit();
    await connect(() => calling(search));
    await say("Hello", "Paused after 20 steps.");
    expect(model.posts()).toHaveLength(20);
  });

  test("cannot plant markup, and a phone's width holds it", async () => {
    const markup = `<u class="planted">${"wide".repeat(60)}</u>`;
    await visit();
    await inTurn(call("c", markup), words(`Said ${markup}`));
    await page.setViewportSize({ width: 320, height: 640 });
    await say(markup, `Said ${markup}`);
    expect(await openCall(0)).toContain(markup);
    expect(await page.locator(".planted").count()).toBe(0);
    const overflows = await page.$$eval("html, .scroller", (all) =>
      all.map((one) => one.scrollWidth - one.clientWidth),
    );
    expect(overflows).toEqual([0, 0]);
    await button("Menu").click();
    await newChat();
    expect(await button("New chat").isVisible()).toBe(false);
  });
});

describe("a message that a filter refuses", () => {
  test.each([
    ["a 400", failing(400, { error: { code: "content_filter", message: "The prompt was filtered" } })],
    ["a 500", failing(500, { error: { message: "Blocked for safety" } })],
    ["a finish reason", ending("content_filter", words("Well"))],
  ])("with %s is left out, and can be withdrawn or edited", async (_, refusal) => {
    await visit();
    await connect(({ messages }) =>
      JSON.stringify(messages).includes("forbidden") ? refusal : words(`Got ${messages.at(-1).content}.`),
    );
    await say("one forbidden", /^Refused, so/);
    await reload();
    await say("two", "Got two.");
    expect(contents(lastSent())).toEqual(["two"]);
    await button("Withdraw").first().click();
    await expect.poll(said).toEqual(["two", "Got two."]);

    await say("three forbidden", /^Refused, so/);
    await button("Edit").last().click();
    await page.getByLabel("Edited words").fill("three");
    await page.keyboard.press("Enter");
    await page.getByText("Got three.").waitFor();
    await idle();
    await reload();
    expect(await said()).toEqual(["two", "Got two.", "three", "Got three."]);
  });
});

describe("a small window", () => {
  const DOCUMENT = Array.from({ length: 600 }, (_, line) => `Clause ${line} binds party ${line * 7}.`).join("\n");

  test("refuses a paste that is too long before it is stored", async () => {
    await visit();
    await connect(() => words("Fine."));
    await chooseWindow(3000);
    await type(DOCUMENT);
    expect(await alert()).toMatch(/tokens too long for the window/);
    expect(await field().inputValue()).toBe(DOCUMENT);
    await say("Hello", "Fine.");
    expect(contents(lastSent())).toEqual(["Hello"]);
  });

  test("goes on after a long reply, within the window", async () => {
    await visit();
    await inTurn(words(DOCUMENT), words("Good."));
    await chooseWindow(3000);
    await say("Write a contract", /Clause 599/);
    await say("ok", "Good.");
    expect(encode(JSON.stringify(model.requests()[1])).length).toBeLessThan(3000);
    expect(await said()).toEqual(["Write a contract", DOCUMENT, "ok", "Good."]);
  });
});

describe("a run", () => {
  test("that a reload breaks off says so, keeps its steps and the draft, and goes on", async () => {
    await visit();
    await inTurn(call("c", "search", { text: "SAVE25" }), () => {}, words("Found it."));
    await type("Hello");
    await expect.poll(() => model.posts().length, PATIENT).toBe(2);
    await field().fill("Half a thought");
    await reload();
    expect(await alert()).toContain("did not finish");
    expect(await field().inputValue()).toBe("Half a thought");
    await button("Continue").click();
    await page.getByText("Found it.").waitFor();
    expect(model.requests()[2]).toEqual(model.requests()[1]);
  });

  test("can be stopped, and a double click on Continue or Send gives one answer", async () => {
    await visit();
    const slowly = (text: string) => new Promise((resolve) => setTimeout(resolve, 400, words(text)));
    await connect(() => (model.posts().length === 1 ? () => {} : slowly(`Answer ${model.posts().length}.`)));
    await type("Hello");
    await expect.poll(() => model.posts().length, PATIENT).toBe(1);
    await button("Stop").click();
    await button("Continue").waitFor();
    expect(await page.getByRole("alert").count()).toBe(0);
    await button("Continue").dblclick({ delay: 60 });
    await page.getByText("Answer 2.").waitFor();
    await idle();
    await field().fill("More");
    await button("Send").dblclick({ delay: 60 });
    await page.getByText("Answer 3.").waitFor();
    await idle();
    expect(await said()).toEqual(["Hello", "Answer 2.", "More", "Answer 3."]);
    expect(model.posts()).toHaveLength(3);
  });

  test("is regenerated from the keyboard, and its edits are undone with it", async () => {
    await visit();
    const edit = call("e", "edit_file", { path: "src/coupons.ts", old_string: BROKEN_LINE, new_string: FIXED_LINE });
    await inTurn(edit, words("First."), call("r", "read_file", { path: "src/coupons.ts" }), words("Second."));
    await say("Hello", "First.");
    await button("Regenerate").press("Enter");
    await page.getByText("Second.").waitFor();
    await idle();
    expect(await field().evaluate((one) => one === document.activeElement)).toBe(true);
    expect(lastSent().at(-1).content).toContain(BROKEN_LINE.trim());
    await reload();
    expect(await said()).toEqual(["Hello", "Second."]);
  });
});

describe("stored chats", () => {
  test("are listed, opened and deleted", async () => {
    await visit();
    await say("First", SCRIPT);
    await newChat();
    await say("Second", SCRIPT);
    await expect.poll(chats).toEqual(["Second", "First"]);
    await page.getByRole("link", { name: "First" }).click();
    await expect.poll(async () => (await said())[0]).toBe("First");
    page.once("dialog", (dialog) => dialog.dismiss());
    await button("Delete chat").click();
    await reload();
    expect((await said())[0]).toBe("First");
    await deleteChat();
    await expect.poll(chats).toEqual(["Second"]);
    await expect.poll(said).toEqual([]);
  });

  test("lose nothing to New chat, Delete chat or a message in a tab that is behind", async () => {
    await visit();
    await say("Old", SCRIPT);
    const other = await otherTab();
    async function addInOther(text: string) {
      await type(text, other);
      await other.getByText(text, { exact: true }).waitFor();
      await idle(other);
    }

    await addInOther("Newer");
    await deleteChat();
    expect(await alert()).toContain("Another tab has changed this chat");
    await expect.poll(said).toContain("Newer");

    await addInOther("Newest");
    await say("Me too", "Newest");
    expect(await alert()).toContain("Another tab has changed this chat");
    expect(await field().inputValue()).toBe("Me too");

    await newChat(other);
    await say("Another chat", SCRIPT, other);
    await newChat();
    expect(await alert()).toContain("Another tab has changed the stored chats");
    expect(await chats()).toEqual(["Another chat", "Old"]);
  });

  test("take neither an answer nor a Continue once another tab has deleted them", async () => {
    const deleted = gate();
    await visit();
    await connect(() => deleted.opened.then(() => words("Old answer.")));
    await type("Old");
    await expect.poll(() => model.posts().length, PATIENT).toBe(1);
    const [deleter, late] = [await otherTab(), await otherTab()];
    await deleteChat(deleter);
    await expect.poll(() => chats(deleter)).toEqual([]);
    deleted.open();
    expect(await alert()).toContain("Another tab has deleted this chat");
    await button("Continue", late).click();
    await late.getByText("Another tab has deleted this chat").waitFor();
    expect(model.posts()).toHaveLength(1);
    await reload();
    expect(await chats()).toEqual([]);
  });

  test("of the first release open whole and go on, with their edits and their long or repeated ids", async () => {
    const id = `call_${crypto.randomUUID()}`;
    const step = (name: string, input: object, content: string) => [
      { role: "assistant", content: null, tool_calls: [toolCall(id, name, input)] },
      { role: "tool", tool_call_id: id, content },
    ];
    const log = (name: string) => [`FAIL ${name}`, ...passLines(name.length)].join("\n");
    const items = [
      { role: "user", content: "Go." },
      ...step("run_tests", {}, log("first")),
      ...step("edit_file", { path: "src/coupons.ts", old_string: BROKEN_LINE, new_string: FIXED_LINE }, "Edited."),
      ...step("run_tests", {}, log("second")),
      words("Done."),
    ];
    await visit();
    await storeEntry(JSON.stringify({ version: 1, index: 0, kind: "messages", messages: 8, summaries: 0, items }));
    expect(await said()).toEqual(["Go.", "Done."]);
    expect(await page.getByRole("alert").count()).toBe(0);
    expect(await openCall(0)).toContain("FAIL first");
    expect(await openCall(2)).toContain("FAIL second");

    await inTurn(call("t", "run_tests"), words("All pass."));
    await say("Again", "All pass.");
    expect(lastSent().at(-1).content).toContain("Exit code: 0");
    await reload();
    expect(await said()).toEqual(["Go.", "Done.", "Again", "All pass."]);
  });

  test("that cannot be read are said so in plain words, and can be deleted", async () => {
    await visit();
    await page.evaluate(() => localStorage.setItem("pinfold-web-agent", "{broken"));
    await storeEntry("{broken");
    expect(await alert()).toBe("This chat cannot be read. Begin a new one.");
    await deleteChat();
    await page.getByRole("alert").waitFor({ state: "detached" });
    await say("Hello", SCRIPT);
    await expect.poll(chats).toEqual(["Hello"]);
  });
});

test.each([
  [
    "a right fix that holds toLowerCase",
    "const coupon = [...COUPONS].find(([key]) => key.toLowerCase() === code.toLowerCase())?.[1];",
    "Exit code: 0",
  ],
  ["a wrong fix", 'const coupon = COUPONS.get("SAVE10");', "ignores an unknown coupon: expected 100, received 90"],
  ["garbage", "const = toUpperCase ) (", /SyntaxError.*src\/coupons.ts.*\(15:/],
  ["an endless loop", "for (;;);", "timed out after 10 s"],
  ["a promise that nothing waits for", `${FIXED_LINE} Promise.reject(new Error("late"));`, /FAIL.*: late/],
  ["code that opens the page's storage", 'indexedDB.open("pinfold-web-agent");', /FAIL.*IDBFactory.*denied/],
])("the shop's tests really run: %s", async (_, new_string, outcome) => {
  await visit();
  const edit = call("e", "edit_file", { path: "src/coupons.ts", old_string: BROKEN_LINE, new_string });
  await inTurn(edit, call("t", "run_tests"), words("Done."));
  await say("Fix it", "Done.");
  expect(lastSent().at(-1).content).toMatch(outcome);
});

test("the page works under Vite's development server too", async () => {
  const env = { ...process.env, NODE_ENV: "development", NO_COLOR: "1" };
  const vite = spawn(process.execPath, [VITE, ROOT, "--port", "0"], { env, stdio: ["pipe", "pipe", "inherit"] });
  try {
    let output = "";
    while (!/http\S+/.test(output)) output += (await once(vite.stdout, "data"))[0];
    const opened = await openPage(browser, /http\S+/.exec(output)![0]);
    opened.page.setDefaultTimeout(PATIENT.timeout);
    await say("Fix the failing test.", /^Nothing fails now/, opened.page);
    expect(opened.problems).toEqual([]);
  } finally {
    vite.kill();
  }
});
