// What people do with the playground besides reading its example.
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { checkoutRequest } from "../../examples/checkout/run.js";
import { bill, compact, readRuns } from "../../src/index.js";
import { researchRequest } from "../../worker/playground/engine/research.js";
import { REASON_WORDS } from "../../worker/playground/view/reasons.js";
import { chat, lines, longRun, source } from "../audit/runs.js";
import { claude, claudeSession, codexSession, jsonl, said, toolResult, toolUse } from "../audit/sessions.js";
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
  page,
  paste,
  pick,
  picked,
  press,
  recalled,
  requestOf,
  runCopiedCode,
  settled,
  slider,
  title,
  viewSide,
  visit,
} from "./support/playground.js";

const scout = [
  claude.user("a", null, "Look around."),
  claude.assistant("b", "a", "m9", said("Nothing.")),
  claude.user("c", "b", "Again."),
];
const TWO_PARTS =
  claudeSession(LOG) + jsonl(scout.map((record) => ({ ...record, isSidechain: true, agentId: "scout" })));

async function choosePart(index: number) {
  await page.getByLabel("Run", { exact: true }).selectOption({ index });
  await settled();
}

describe("the copied code prints the copied view", () => {
  test("of an early request of the example", async () => {
    await visit();
    const view = await copied("view");
    expect(JSON.parse(view).messages).toHaveLength(5);
    expect(await runCopiedCode()).toBe(view);
  });

  test("of a pasted body, with its closing prefill", async () => {
    await visit();
    await paste(JSON.stringify(chat([["bash", { command: "npm test" }, LOG]], "The cause is")));
    expect(await picked()).toContain("with the closing message");
    const view = await copied("view");
    expect(JSON.parse(view).messages.at(-1)).toEqual({ role: "assistant", content: "The cause is" });
    expect(await runCopiedCode()).toBe(view);
  });

  test("of a client's log, and of its other part", async () => {
    await visit();
    const files = { "codex.jsonl.gz": gzipSync(codexSession(LOG)), "it's claude.jsonl": TWO_PARTS };
    for (const [name, content] of Object.entries(files)) {
      await pick(name, content);
      expect(await runCopiedCode(files)).toBe(await copied("view"));
    }
    await choosePart(1);
    await press("Request", "Home");
    expect(await runCopiedCode(files)).toBe(await copied("view"));
  });

  test("of a plain log, gzipped or not", async () => {
    await visit();
    const files = { "ci.log": LOG, "old.log.gz": gzipSync(LOG) };
    for (const [name, content] of Object.entries(files)) {
      await pick(name, content);
      expect(await runCopiedCode(files)).toBe(await copied("view"));
    }
  });
});

test("every line that is kept of a log is drawn at once, pinned or not", async () => {
  await visit();
  const log = `${LOG}\n${lines(40, (at) => `    the ${"very ".repeat(at % 5)}odd cause, part ${at}`)}`;
  await paste(log);
  expect(await page.locator(".unfold").count()).toBe(0);
  expect(await viewSide()).toEqual(compact(requestOf(log)).body.at(-1).content.split("\n"));
});

test("the message about a dropped picture is on the screen, wherever the page is scrolled to", async () => {
  await visit({ viewport: { width: 900, height: 500 } });
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await drop("photo.png", Buffer.from(png(10, 10), "base64"));
  const { y, height } = (await page.getByRole("alert").boundingBox())!;
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(500);
  expect([y > 0, y + height < 500]).toEqual([true, true]);
  await button("Dismiss").click();
  await page.getByRole("alert").waitFor({ state: "detached" });
  expect(await isFocused(page.locator("main"))).toBe(true);
});

test.each([
  ['{"level":"info","msg":"starting"}'],
  ['{"role":"primary","host":"db1"}'],
  ['{"pid": 7} starting'],
  ['{\n  "config": true\n}'],
])("a pasted log that begins with %j is a log", async (start) => {
  await visit();
  await paste(`${start}\n${LOG}`);
  expect(await page.locator(".title p").innerText()).toContain("Read as a tool's result");
  expect(await page.locator(".warning, [role=alert]").count()).toBe(0);
  expect(await page.locator(".same.pinned .line").allTextContents()).toContain(FAILURE);
});

test("a run whose actions are prose gets a hint, and no all-clear", async () => {
  await visit();
  const turn = (command: string, output: string) => [
    { role: "assistant", content: `\`\`\`bash\n${command}\n\`\`\`` },
    { role: "user", content: output },
  ];
  await paste(JSON.stringify([{ role: "user", content: "Fix it." }, ...turn("ls", "a.ts"), ...turn("npm test", LOG)]));
  expect(await page.getByLabel("All requests").innerText()).toMatch(/no tool calls.*Nothing was checked/s);
  expect(await figure("Failures hidden")).toBe("–");
  await button("read it that way").click();
  await settled();
  expect(await page.locator(".warning").count()).toBe(0);
  expect(await page.locator(".same.pinned .line").allTextContents()).toContain(FAILURE);
});

test("another part of a session opens as it is", async () => {
  await visit();
  await pick("session.jsonl", TWO_PARTS);
  await page.getByLabel("Fold here").check();
  await press("Request", "Home");
  await choosePart(1);
  expect(await picked()).toMatch(/^Request 2 of 2/);
  expect(await page.getByLabel("Fold here").isChecked()).toBe(false);
  expect(await chosenOptions()).not.toHaveProperty("foldAt");
});

test("a reply's room that would take the whole window is drawn, explained, and can be put right", async () => {
  await visit();
  await pick("long-reply.json", JSON.stringify({ ...checkoutRequest(), max_tokens: 32_000 }));
  await press("Window", ...Array(9).fill("ArrowLeft"));
  expect(await legend("budget")).toBe("budget 16,000 of window 32,000");
  expect(await page.getByLabel("Truth and view").innerText()).toContain("a reply of 32000 tokens in a window of 32000");
  expect(await page.getByText("do not fit").count()).toBe(0);
  await page.getByText("More options", { exact: true }).click();
  await page.getByLabel("Room for the reply").selectOption({ label: "4,000 tokens" });
  await press("Window", ...Array(6).fill("ArrowLeft"));
  expect(await legend("budget")).toBe("budget 1,000 of window 5,000");
  expect(await page.getByText("do not fit").innerText()).toMatch(
    /budget of 1,000 tokens: the window of 5,000, less the room kept for the reply/,
  );
});

test("each result shows its kind and why it was changed, and its view's side is what is sent", async () => {
  await visit();
  await button("a research agent").click();
  await page.getByText("books a ferry").waitFor();
  await settled();
  expect(await page.locator(".kind").allInnerTexts()).toEqual(["state", "state", "diff", "table", "page"]);
  const { body, report } = compact(researchRequest());
  const reasons = report.changes
    .map(({ kind, reason }) => (kind === "page" ? "the page's text, without markup" : REASON_WORDS[reason]))
    .reverse();
  expect(reasons.length).toBeGreaterThan(2);
  expect(await page.locator(".reason").allInnerTexts()).toEqual(reasons);

  const folded = page.locator(".unfold[aria-expanded=false]");
  await folded.evaluateAll((all) => all.map((one) => one.click()));
  await expect.poll(() => folded.count(), { timeout: 60_000 }).toBe(0);
  const drawn = await page
    .locator(".entry:has(.kind)")
    .evaluateAll((all) =>
      all.map((entry) =>
        [...entry.querySelectorAll(".same > :last-child, .instead .line")].map((line) => line.textContent).join("\n"),
      ),
    );
  expect(drawn.reverse()).toEqual(
    body.messages.filter(({ role }) => role === "tool").map(({ content }) => content.replace(/\n$/, "")),
  );
});

test("a preset moves the controls, and the view is that preset's", async () => {
  await visit();
  await paste(JSON.stringify(checkoutRequest()));
  await press("Cap: logs, searches", "Home");
  for (const [preset, label] of [
    ["safe", "safe: hide only to fit"],
    ["lean", "lean: hides more"],
    [undefined, "balanced"],
  ]) {
    await page.getByLabel("Preset").selectOption({ label });
    await settled();
    expect(await chosenOptions()).toEqual({ preset });
    const view = await copied("view");
    expect(JSON.parse(view)).toEqual(compact(checkoutRequest(), { preset }).body);
    expect((await slider("Cap: logs, searches").getAttribute("aria-valuetext")) === "no limit").toBe(preset === "safe");
  }
});

describe("the bill", () => {
  const charged = (record, model: string, input_tokens: number) => ({
    ...record,
    timestamp: "2026-01-15T12:00:00Z",
    message: { ...record.message, model, usage: { input_tokens, output_tokens: 20_000 } },
  });
  const session = (model: string) =>
    jsonl([
      claude.user("1", null, "Fix the build."),
      charged(claude.assistant("2", "1", "m1", toolUse("a")), model, 80_000),
      claude.user("3", "2", [toolResult("a", LOG)]),
      charged(claude.assistant("4", "3", "m2", said("Done.")), model, 120_000),
    ]);

  test("is the log's usage at the model's prices, beside each preset's, and its parts add up", async () => {
    await visit();
    expect(await page.locator(".bill").count()).toBe(0);
    const text = session("claude-opus-4-5");
    await pick("session.jsonl", text);
    expect(await figure("The bill")).toBe("$2.00");
    const { presets } = bill((await readRuns(text)).runs[0], { input: 5, output: 25 });
    expect(presets.balanced.dollars).toBeLessThan(1.99);
    for (const [preset, { dollars }] of Object.entries(presets))
      expect(await figure(`With ${preset}`)).toBe(`$${dollars.toFixed(2)}`);
    const parts = await page.locator(".parts td:last-child").allInnerTexts();
    expect(parts.reduce((sum, part) => sum + Number(part.slice(1)), 0)).toBeCloseTo(2, 1);
  });

  test("names an unknown model, and takes its prices typed or pasted", async () => {
    await visit();
    await pick("session.jsonl", session("house-model"));
    expect(await page.locator(".bill").innerText()).toMatch(/^No price is known for house-model/);
    await page.getByLabel("Price of input").fill("10");
    await page.evaluate(() => navigator.clipboard.writeText("50"));
    await page.getByLabel("Price of output").press("ControlOrMeta+v");
    await expect.poll(() => figure("The bill"), { timeout: 60_000 }).toBe("$4.00");
  });
});

test("the focus stays in place after Show more, Older steps and a recall's last page", async () => {
  await visit();
  const { keyboard } = page;
  await page.locator(".marker").first().click();
  await settled();
  await button("Next page").focus();
  for (let left = 10; (await button("Next page").isEnabled()) && left > 0; left--) {
    await keyboard.press("Enter");
    await settled();
  }
  expect([await button("Next page").isEnabled(), await isFocused(button("Next page"))]).toEqual([false, true]);
  await keyboard.press("Escape");

  await pick("long.json", JSON.stringify(longRun(25)));
  await page.locator(".unfold").first().press("Enter");
  expect(await isFocused(button(/^Hide \d+ kept lines/))).toBe(true);
  await button("Older steps").press("Enter");
  await settled();
  expect(await isFocused(page.getByLabel("Truth and view"))).toBe(true);
});

test("a log inside JSON is drawn line by line, and its markers recall their lines", async () => {
  await visit();
  await paste(JSON.stringify(chat([["bash", { command: "npm test" }, JSON.stringify({ stdout: LOG, code: 1 })]], "")));
  expect((await page.locator(".same .line").allTextContents()).filter((line) => line.includes(FAILURE))).toEqual(
    Array(2).fill(`${FAILURE}\\n`),
  );
  const marker = page.locator(".marker").first();
  const [, first] = /lines (\d+)/.exec(await marker.innerText())!;
  await marker.click();
  await settled();
  expect((await recalled())[0]).toBe(LOG.split("\n")[Number(first) - 1]);
});

test("after stray pastes, one click leads back to the file as it was left", async () => {
  await visit();
  await pick("mine.json", JSON.stringify(chat([["read_file", { path: "a.ts" }, source("a", 300)]])));
  await press("Cap: the rest", "Home");
  await press("Request", "ArrowLeft");
  const before = [await picked(), await copied("view")];
  await paste("oops");
  await paste("oops again");
  await button("mine.json").click();
  await slider("Request").waitFor();
  await settled();
  expect([await title(), await picked(), await copied("view")]).toEqual(["mine.json", ...before]);
});

test("each figure is explained, and the link leads to a manual whose own links hold", async () => {
  await visit();
  await page.getByText("What these figures mean").click();
  const explained = await page.locator(".glossary dt").allInnerTexts();
  for (const name of await page.locator(".figures dt").allInnerTexts()) expect(explained).toContain(name.split(",")[0]);

  const url = await page.getByRole("link", { name: "Docs" }).evaluate(({ href }) => href);
  const manual = await (await fetch(url)).text();
  expect(manual).toMatch(/<h1[^>]*>The playground/);
  const links = Array.from(manual.matchAll(/<a href="(\/[^"#]*)/g), ([, path]) => new URL(path, url));
  expect(links.length).toBeGreaterThan(2);
  for (const link of links) expect((await fetch(link)).status).toBe(200);
});
