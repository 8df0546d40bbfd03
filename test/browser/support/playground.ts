// The playground in Chromium. Importing this sets it up for a file's tests, each of which begins with `visit`.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { testLog } from "../../../examples/checkout/test-log.js";
import { chat } from "../../audit/runs.js";
import { startWorker, type Worker } from "../../worker/support/start.js";
import { launchChromium, openPage } from "./chromium.js";

export const FAILURE = "FAIL src/checkout.test.ts > applies 10% coupon: expected 90, received 100";
export const LOG = testLog(false, 1);

let worker: Worker;
let browser: Browser;
export let page: Page;
let problems: string[];
/** What the page has fetched since it first drew. */
let fetched: string[];

beforeAll(async () => {
  [worker, browser] = await Promise.all([startWorker(), launchChromium()]);
});
afterAll(() => Promise.all([browser?.close(), worker?.stop()]));
afterEach(async () => {
  await page.context().close();
  expect(problems).toEqual([]);
  expect(fetched).toEqual([]);
});

/** Waits until the page has drawn the answer to all that it was asked. */
export const settled = () =>
  page.waitForFunction(() => document.querySelector(".comparison") && !document.querySelector("[aria-busy=true]"));

export async function visit(settings = {}) {
  fetched = [];
  ({ page, problems } = await openPage(browser, worker.url, settings));
  page.setDefaultTimeout(90_000);
  await settled();
  page.context().on("request", (request) => request.url().endsWith("/icon.svg") || fetched.push(request.url()));
}

export const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const slider = (name: string) => page.getByRole("slider", { name, exact: true });
export const figure = (name: string) => page.locator(".figures > div", { hasText: name }).locator("strong").innerText();
export const title = () => page.locator(".title h2").innerText();
export const picked = () => page.locator(".picker h2").innerText();
export const legend = (key: string) => page.locator(`.key.${key}`).innerText();
export const recalled = () => page.locator(".recalled .line").allTextContents();
export const number = (value: number) => value.toLocaleString("en-US");

export async function pick(name: string, content: string | Uint8Array) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button("Open a file").click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  await page.getByText(name).first().waitFor();
  await settled();
}

export async function press(name: string, ...keys: string[]) {
  for (const key of keys) await slider(name).press(key);
  await settled();
}

export async function copied(what: "view" | "code") {
  await button(`Copy the ${what}`).click();
  await page.getByText(`Copied the ${what}.`).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** The options in the copied code. */
export const chosenOptions = async () =>
  new Function(`return ${/request, (\{.*\})\);/.exec(await copied("code"))?.[1] ?? "{}"}`)();

export async function pressPaste(text: string) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

export async function paste(text: string) {
  const before = await title();
  await pressPaste(text);
  await expect.poll(title, { timeout: 60_000 }).not.toBe(before);
  await settled();
}

export async function drop(name: string, content: string | Uint8Array) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(atob(base64), (one) => one.charCodeAt(0))], name));
      return data;
    },
    [name, Buffer.from(content).toString("base64")],
  );
  await page.dispatchEvent("main", "dragover", { dataTransfer });
  await page.locator(".drop").waitFor();
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await page.getByText(name).first().waitFor();
  await settled();
}

/** The lines on the view's side, of every entry. */
export const viewSide = () => page.locator(".same > :last-child, .instead .line").allTextContents();

/** A result as the page puts it to `compact`. */
export function requestOf(text: string, question = "", tool = "tool") {
  const { messages } = chat([[tool, {}, text]], "");
  return messages.with(0, { role: "user", content: question });
}

/** Runs `work` in a folder with these files. It lies inside the repository, where "pinfold" resolves. */
export function besideFiles<Value>(files: Record<string, string | Uint8Array>, work: (cwd: string) => Value): Value {
  const cwd = mkdtempSync("build/copied-");
  try {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
    return work(cwd);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export const isFocused = (target) => target.evaluate((element) => element === document.activeElement);

/** What the copied code prints in Node, beside these files. */
export async function runCopiedCode(files: Record<string, string | Uint8Array> = {}) {
  return besideFiles({ ...files, "code.mjs": await copied("code") }, (cwd) =>
    execFileSync(process.execPath, ["code.mjs"], { cwd, encoding: "utf8" }).slice(0, -1),
  );
}
