import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { checkoutRequest, OPTIONS } from "../../examples/checkout/run.js";
import { audit, compact } from "../../src/index.js";
import { chat, lines, longRun, source } from "../audit/runs.js";
import { claude, claudeSession, codexSession, jsonl, said } from "../audit/sessions.js";
import { png } from "../support/media.js";
import {
  button,
  chosenOptions,
  copied,
  drop,
  FAILURE,
  figure,
  isFocused,
  LOG,
  legend,
  number,
  page,
  paste,
  pick,
  picked,
  press,
  recalled,
  requestOf,
  settled,
  slider,
  title,
  visit,
} from "./support/playground.js";

describe("the example", () => {
  test("opens with the audit's figures, and the failure pinned in a capped log", async () => {
    await visit();
    const { tokensBefore, tokensAfter, costBefore, costAfter, folds, series, budget } = audit(
      checkoutRequest(),
      OPTIONS,
    );
    expect(await figure("Tokens sent")).toBe(`−${Math.round(100 * (1 - tokensAfter / tokensBefore))}%`);
    expect(await figure("Cost")).toBe(`−${Math.round(100 * (1 - costAfter / costBefore))}%`);
    expect(await legend("truth")).toBe(`truth ${number(series[2].tokensRecorded)}`);
    expect(await legend("view")).toBe(`view ${number(series[2].tokensAfter)}`);
    expect(await legend("budget")).toBe(`budget ${number(budget)} of window ${number(OPTIONS.window)}`);
    expect(await legend("fold")).toBe(`${folds} folds`);
    expect(await page.locator(".capped .same.pinned .line").allTextContents()).toEqual(
      expect.arrayContaining([FAILURE]),
    );
  });

  test("tells each fate by a word and a sign of its own", async () => {
    await visit();
    const badges = new Set<string>();
    await press("Request", "Home");
    for (const _ of audit(checkoutRequest(), OPTIONS).series) {
      for (const badge of await page.locator(".badge").allInnerTexts()) badges.add(badge);
      await press("Request", "ArrowRight");
    }
    // The example's files are too short to pack.
    const records = JSON.stringify(
      Array.from({ length: 40 }, (_, id) => ({ id })),
      null,
      2,
    );
    await paste(JSON.stringify(chat([["list_orders", {}, records]])));
    await press("Request", "End");
    for (const badge of await page.locator(".badge").allInnerTexts()) badges.add(badge);
    expect([...badges].sort()).toEqual(["= kept", "… elided", "≡ packed", "▶ pinned", "✂ capped", "✕ dropped"]);
  });

  test("a click on the chart picks a request", async () => {
    await visit();
    const plot = page.locator(".u-over");
    await plot.click({ position: { x: (await plot.boundingBox())!.width - 2, y: 50 } });
    await settled();
    expect(await picked()).toMatch(/^Request 20 of 20/);
    expect(JSON.parse(await copied("view"))).toEqual(compact(checkoutRequest(), OPTIONS).body);
  });

  test("a marker recalls exactly its lines, a page at a time", async () => {
    await visit();
    const marker = page.locator(".marker").first();
    const [, first, last] = /lines (\d+)-(\d+)/.exec(await marker.innerText())!.map(Number);
    await marker.click();
    await settled();
    const shown = await recalled();
    while (await button("Next page").isEnabled()) {
      await button("Next page").click();
      await settled();
      shown.push(...(await recalled()));
    }
    expect(shown).toEqual(LOG.split("\n").slice(first - 1, last));
  });

  test("a notice recalls its dropped steps", async () => {
    await visit();
    await press("Request", "End");
    const entry = page.locator(".entry.dropped").first();
    const [, subject] = /^step \d+ +\w+: ([^;…]+)/.exec(await entry.locator(".gone span").first().innerText())!;
    await entry.locator(".marker").click();
    await settled();
    expect((await recalled()).join("\n")).toContain(subject);
  });

  test("controls apply as they move, and the copied code makes the copied view", async () => {
    await visit();
    await press("Request", "End");
    const before = await legend("view");
    await press("Window", "End");
    await press("Cap: logs, searches", "Home", "ArrowRight");
    await press("Cap: the rest", "Home");
    await press("Keep the newest", "Home");
    await page.getByLabel("Fold", { exact: true }).selectOption({ label: "only to fit" });
    await button("Clear").click();
    await page.getByLabel("Fold here").check();
    await page.getByText("More options").click();
    await page.getByLabel("Prompt cache").selectOption({ label: "off" });
    await settled();

    const options = await chosenOptions();
    expect(options).toEqual({
      capTokens: 200,
      maxFileTokens: 250,
      keepSteps: 1,
      fold: "pressure",
      foldAt: [19],
      cache: false,
    });
    const { body, report } = compact(checkoutRequest(), options);
    expect(JSON.parse(await copied("view"))).toEqual(body);
    expect(await legend("view")).toBe(`view ${number(report.tokensAfter)}`);
    expect(await legend("view")).not.toBe(before);
  });

  test("the race runs both back ends, which agree", async () => {
    await visit();
    await button("Race WASM").click();
    await page.locator(".heat").first().waitFor();
    expect(await page.locator(".heat h3").allInnerTexts()).toEqual([
      expect.stringMatching(/^cap: WASM runs at \d+\.\d× the speed, with the same result$/),
      expect.stringMatching(/^estimateTokens: WASM runs at \d+\.\d× the speed, with the same result$/),
    ]);
  });
});

describe("the user's own input", () => {
  test.each([
    [
      "utf16.json",
      Buffer.from(`\uFEFF${JSON.stringify(chat([["bash", { command: "npm test" }, LOG]], ""))}`, "utf16le"),
    ],
    ["request.json", `\uFEFF${JSON.stringify(chat([["bash", { command: "npm test" }, LOG]], ""), null, 2)}`],
    ["claude-code.jsonl", claudeSession(LOG).replaceAll("\n", "\r\n")],
    ["codex.jsonl.gz", gzipSync(codexSession(LOG))],
  ])("%s is picked", async (name, content) => {
    await visit();
    await pick(name, content);
    expect(await title()).toBe(name);
    expect(await picked()).toMatch(/^Request 2 of 2/);
    expect(await page.locator(".same.pinned .line").allTextContents()).toContain(FAILURE);
  });

  test("a session's sub-agent can be chosen, and its torn last line is reported", async () => {
    await visit();
    const side = [claude.user("a", null, "Look around."), claude.assistant("b", "a", "m9", said("Nothing."))];
    const records = side.map((record) => ({ ...record, isSidechain: true, agentId: "scout" }));
    await pick("session.jsonl", `${claudeSession(LOG)}${jsonl(records)}{"type":"us`);
    expect(await page.locator(".title p").innerText()).toContain("from line 7");
    await page.getByLabel("Run", { exact: true }).selectOption({ index: 1 });
    await settled();
    expect(await page.locator(".comparison").innerText()).toContain("Look around.");
  });

  test("a log is dropped, and cut as a command's output", async () => {
    await visit();
    await drop("ci.log", LOG);
    expect(await page.locator(".drop").count()).toBe(0);
    const viewOf = (options) => compact(requestOf(LOG, "", "bash"), options).body.at(-1).content;
    expect(await copied("view")).toBe(viewOf({}));
    await press("Cap: logs, searches", "Home", "ArrowRight");
    expect(await figure("Lines pinned")).toBe(String(await page.locator(".same.pinned").count()));
    expect(await copied("view")).toBe(viewOf({ capTokens: 200 }));
  });

  test("a request is pasted anywhere, and keeps a number that a double cannot hold", async () => {
    await visit();
    const text = '{"seed":12345678901234567890,"messages":[{"role":"user","content":"Hello"}]}';
    await paste(text);
    expect(await copied("view")).toContain("12345678901234567890");
  });

  test("an edit whose quote is hidden is listed, and leads to its request", async () => {
    await visit();
    await pick(
      "edits.json",
      JSON.stringify(
        chat([
          ["read_file", { path: "a.ts" }, source("a", 300)],
          ["edit", { path: "a.ts", old_string: "aValue200 = 200 * 7", new_string: "0" }, "ok"],
        ]),
      ),
    );
    expect(await figure("Quotes hidden")).toBe("0");
    await button("Show 294 more kept lines").click();
    await page.getByText("aValue150").first().waitFor();

    await press("Cap: the rest", "Home");
    expect(await figure("Quotes hidden")).toBe("1");
    await page.locator(".misses summary").click();
    await page.locator(".misses li", { hasText: "quotes: aValue200 = 200 * 7" }).getByRole("button").click();
    await page.getByLabel("Only changes").check();
    await settled();
    expect(await picked()).toMatch(/^Request 2 of 4/);
    expect(await page.locator("article h3").allInnerTexts()).toEqual(["Step 1"]);
  });

  test("wrong files are named with their cause, and what was open stays", async () => {
    await visit();
    const example = await title();
    for (const [name, content, cause] of [
      ["empty.log", "\n", /empty/],
      ["photo.png", Buffer.from(png(10, 10), "base64"), /binary/],
      ["torn.json", '{\n  "messages": [\n    {"role": "user",', /JSON/],
      ["torn.jsonl.gz", gzipSync(codexSession(LOG)).subarray(0, 200), /gzip/],
      ["numbers.json", '{"messages":[{"role":"user","content":"Hi"},7]}', /messages\[1\]/],
      ["silent.jsonl", jsonl([claude.assistant("1", null, "m1", said("Hello."))]), /no request/],
    ] as const) {
      await pick(name, content);
      const alert = await page.getByRole("alert").innerText();
      expect(alert).toContain(name);
      expect(alert).toMatch(cause);
    }
    expect(await title()).toBe(example);
    expect(JSON.parse(await copied("view"))).toEqual(compact(checkoutRequest(2), OPTIONS).body);
  });

  test("markup stays text, wherever it stands", async () => {
    await visit();
    const markup = '<u class="planted">&amp;</u>';
    const log = lines(900, (at) => (at === 450 ? `FAIL ${markup}` : `PASS ${at} ${markup}`));
    await pick(`${markup.replace("/", "")}.json`, JSON.stringify(chat([[markup, { command: "npm test" }, log]], "")));
    await page.getByLabel("Fold here").check();
    await press("Cap: the rest", "Home");
    await page.locator(".marker").first().click();
    await settled();
    expect((await recalled())[0]).toContain(markup);
    expect(await page.locator(".head b").allTextContents()).toContain(`${markup} result`);
    expect(await page.locator(".planted").count()).toBe(0);
  });
});

test("the page and its Web Worker are served under a policy that allows no connection and no inline script", async () => {
  await visit();
  for (const url of [page.url(), page.workers()[0].url()]) {
    const policy = (await fetch(url)).headers.get("content-security-policy");
    expect(policy).toMatch(/^default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/);
    expect(policy).not.toMatch(/connect-src|unsafe-inline/);
  }
});

describe("large input", () => {
  const elements = () => page.locator("*").count();

  test("3,000 steps are replayed off the page's thread, and drawn a page at a time", { timeout: 360_000 }, async () => {
    await visit();
    const whole = longRun(3000);
    const run = { ...whole, messages: whole.messages.slice(0, -1) };
    await pick("long.json", JSON.stringify(run));
    expect(await picked()).toMatch(/^Request 3,001 of 3,001/);
    expect(await elements()).toBeLessThan(10_000);

    // A page that replayed on its own thread could not draw a frame in the middle of a replay.
    const midway = page.waitForFunction(() => {
      const share = document.querySelector<HTMLProgressElement>("progress[aria-label=Replaying]")?.value ?? 0;
      return share > 0 && share < 1;
    });
    await slider("Window").press("ArrowLeft");
    await midway;
    await press("Window", ...Array(7).fill("ArrowLeft"));
    const { report } = compact(run, { window: 48_000 });
    expect(await legend("view")).toBe(`view ${number(report.tokensAfter)}`);

    const newest = await page.getByRole("article").first().getAttribute("aria-label");
    await button("Older steps").click();
    await settled();
    expect(newest).toBe("Step 3000");
    expect(await page.getByRole("article", { name: newest!, exact: true }).count()).toBe(0);
  });

  test("a 20 MB log keeps its one failure, and is recalled a page at a time", async () => {
    await visit();
    const log = lines(400_000, (at) =>
      at === 200_000 ? FAILURE : `PASS src/cart.test.ts > adds item ${at} to the cart`,
    );
    expect(log.length).toBeGreaterThan(20e6);
    await pick("large.log", log);
    expect(await page.locator(".same.pinned .line").allTextContents()).toContain(FAILURE);
    await page.locator(".marker").last().click();
    await settled();
    expect((await recalled())[0]).toMatch(/adds item 2000\d\d /);
    expect(await button("Next page").isEnabled()).toBe(true);
    expect(await elements()).toBeLessThan(10_000);
  });
});

test("the keyboard alone picks a request, recalls a marker and opens typed text", async () => {
  await visit();
  const { keyboard } = page;
  async function tabTo(target, key = "Tab") {
    for (let left = 40; !(await isFocused(target)); left--) {
      expect(left).toBeGreaterThan(0);
      await keyboard.press(key);
    }
    expect(await target.evaluate((element) => getComputedStyle(element).outlineStyle)).toBe("solid");
  }

  await tabTo(slider("Request"));
  await keyboard.press("ArrowRight");
  await settled();
  expect(await picked()).toMatch(/^Request 4 of 20/);

  const marker = page.locator(".marker").first();
  await tabTo(marker);
  await keyboard.press("Enter");
  await settled();
  await tabTo(page.locator(".recalled"));
  await keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  expect(await isFocused(marker)).toBe(true);

  await tabTo(button("Paste"), "Shift+Tab");
  await keyboard.press("Enter");
  await page.getByRole("dialog").waitFor();
  await keyboard.type("make: all done");
  await tabTo(button("Open"));
  await keyboard.press("Enter");
  await page.getByText("Read as a tool's result.").waitFor();
  await settled();
  expect(await page.locator(".comparison").innerText()).toContain("make: all done");
});

test.each(["light", "dark"])("nothing is wider than a phone, in %s", async (colorScheme) => {
  await visit({ viewport: { width: 320, height: 640 }, hasTouch: true, colorScheme });
  const tooWide = () =>
    page.$$eval("main *:not(.uplot *), header *", (all) =>
      all
        .filter((one) => one.getBoundingClientRect().right > innerWidth)
        .map(({ outerHTML }) => outerHTML.slice(0, 80)),
    );
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(Number(/\d+/.exec(background)![0]) < 128).toBe(colorScheme === "dark");

  await page.getByText("More options").tap();
  await press("Request", "End");
  expect(await tooWide()).toEqual([]);
  await page.locator(".marker").first().tap();
  await settled();
  expect(await tooWide()).toEqual([]);
  await button("Close").tap();
  await pick(`${"wide".repeat(40)}.log`, "wide".repeat(200));
  expect(await tooWide()).toEqual([]);
  await button("Recall").tap();
  await page.locator(".answer pre").waitFor();
  expect(await tooWide()).toEqual([]);
});
