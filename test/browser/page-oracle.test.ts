// A page's view against what Chromium shows, with scripts off and no network. `PAGES=2000` searches further.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import type { Browser, CDPSession, Page } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { readHtml } from "../../src/parse/html/index.js";
import { seeded, times } from "../support/random.js";
import { launchChromium } from "./support/chromium.js";
import { generatedPage, generatedTable } from "./support/pages.js";

const PAGES = Number(process.env.PAGES ?? 80);
const WORD = /w\d+x/g;
const HIDDEN = /«(?:hidden|collapsed): [^»]*»/g;
let browser: Browser;
let tab: Page;
let devtools: CDPSession;

beforeAll(async () => {
  browser = await launchChromium();
  tab = await browser.newPage({ offline: true });
  const policy = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`;
  await tab.setContent(`${policy}<iframe sandbox="allow-same-origin" width="1200"></iframe>`);
  devtools = await tab.context().newCDPSession(tab);
});
afterAll(() => browser.close());

/** Runs in the browser: loads a page into the frame, and says what is on the screen. */
function look(html: string) {
  const page = document.querySelector("iframe").contentDocument;
  page.open();
  page.write(html);
  page.close();
  const all = (selector): any[] => [...page.querySelectorAll(selector)];
  const line = (element) => (element ? [element, ...line(element.parentElement)] : []);
  const style = (element) => getComputedStyle(element);
  // `innerText` has the text of a drawing's hidden groups, and text that is wholly transparent.
  const isClear = (element) => line(element).some((one) => style(one).opacity === "0" || style(one).display === "none");
  const isSeen = (element) => element.checkVisibility({ visibilityProperty: true }) && !isClear(element);
  // Captions are drawn above their table, wherever they are written.
  for (const table of all("table")) table.prepend(...table.querySelectorAll(":scope > caption"));
  const words = {};
  for (const walker = page.createTreeWalker(page, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const { parentElement: parent, textContent } = walker.currentNode;
    for (const { 0: word, index } of textContent.matchAll(/w\d+x/g)) {
      const range = page.createRange();
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + word.length);
      words[word] = {
        top: range.getBoundingClientRect().top,
        isFaint: isClear(parent) || style(parent).fontSize === "0px",
        isStruck: line(parent).some((one) => style(one).textDecorationLine === "line-through"),
        isRaised: style(parent).verticalAlign === "super" && style(parent).display === "inline",
        isBoxed: line(parent).some((one) => /^su[bp]|inline-block/.test(style(one).verticalAlign + style(one).display)),
        isOption: parent.matches("option"),
        isSelected: parent.matches("option:checked"),
        isDenominator: parent.matches("mfrac > :nth-child(2)"),
        left: parent.closest("td, th")?.getBoundingClientRect().left,
      };
    }
  }
  const controls = all("input, textarea, select")
    .filter(isSeen)
    .map((one) => ({
      name: one.name,
      isDisabled: one.matches(":disabled"),
      isChecked: one.matches(":checked"),
      value: /^v\d/.test(one.value) ? one.value : undefined,
      placeholder: one.matches(":placeholder-shown") ? one.placeholder : undefined,
    }));
  const labels = all("i:empty, svg:has(title)")
    .filter(isSeen)
    .map((one) => one.title || one.ariaLabel || one.querySelector("title")?.textContent);
  const lefts = all("td, th").flatMap((one) => (isSeen(one) ? [one.getBoundingClientRect().left] : []));
  // biome-ignore lint/performance/useDomNodeTextContent: the text as it is drawn is the point
  return JSON.stringify({ text: page.body?.innerText ?? "", words, controls, labels, lefts });
}
const shownBy = async (html) => JSON.parse(await tab.evaluate(look, html));

/** The marker that Chromium draws for each list item, by the word that begins the item. No script can read those. */
async function markers() {
  const { documents, strings } = await devtools.send("DOMSnapshot.captureSnapshot", { computedStyles: [] });
  const { nodes, layout } = documents[1];
  const drawn = new Map();
  layout.nodeIndex.forEach((node, at) => {
    if (strings[nodes.nodeName[node]] !== "::marker" || layout.text[at] < 0) return;
    const first = nodes.nodeValue.findIndex((value, next) => next > node && /^w\d+x/.test(strings[value]));
    drawn.set(strings[nodes.nodeValue[first]]?.match(/^w\d+x/)?.[0], strings[layout.text[at]].trim());
  });
  return drawn;
}

/** The view as a reader takes it, without the signs of links and emphasis. */
const plain = (view) => view.replace(/\]\([^\s()]*\)|\[|\*\*|~~/g, "");

function* wordFaults(view, { text, words }) {
  const visible = view.replace(/^Title: .*/, "").replace(HIDDEN, "\0");
  const wanted = (text.match(WORD) ?? []).filter((word) => !words[word].isFaint);
  const found = visible.match(WORD) ?? [];
  if (String(found) !== String(wanted)) return yield `shows ${found}, not ${wanted}`;
  const struck = visible.match(/~~.*?~~/g)?.join() ?? "";
  const between = (all, first, second) => all.slice(all.indexOf(first) + first.length, all.indexOf(second));
  for (const [at, word] of wanted.entries()) {
    const { isStruck, isRaised, isOption, isSelected, isDenominator } = words[word];
    const [before, after] = plain(visible).split(word);
    if (!isOption && isStruck !== struck.includes(word)) yield `${word} is struck: ${isStruck}`;
    if (isRaised && !before.split("\n").at(-1).includes("^")) yield `${word} is raised`;
    if (isDenominator && !before.endsWith("/")) yield `${word} is a denominator`;
    if (isOption && isSelected !== after.startsWith(" (selected")) yield `${word} is selected: ${isSelected}`;
    if (at === 0) continue;
    const [theirs, ours] = [text, plain(visible)].map((all) => between(all, wanted[at - 1], word));
    if (theirs && !ours) yield `${word} is run together with the word before`;
    const last = words[wanted[at - 1]];
    if (!theirs && !last.isBoxed && last.top === words[word].top && /^\s+$/.test(ours))
      yield `${word} is split from the word before`;
  }
}

function* controlFaults(view, { controls, labels }) {
  for (const label of labels) if (label && !view.includes(`(${label})`)) yield `no label ${label}`;
  for (const { name, isDisabled, isChecked, value, placeholder } of controls) {
    const said = new RegExp(`\\([^()]*${name}[^()]*`).exec(view)?.[0];
    if (!said) yield `no control ${name}`;
    else if (isDisabled !== said.includes("disabled")) yield `${name} is disabled: ${isDisabled}`;
    else if (isChecked !== /(?<!not )checked/.test(said)) yield `${name} is checked: ${isChecked}`;
    else if (value !== /value "(v\w+)/.exec(said)?.[1]) yield `${name} has the value ${value}`;
    else if (placeholder !== /placeholder "(\w+)/.exec(said)?.[1]) yield `${name} has the placeholder ${placeholder}`;
  }
}

/** Fails with the shortest pages that have faults. */
async function expectNoFaults(pages: string[], faultsOf: (view: string, shown) => Promise<string[]> | string[]) {
  const failures = [];
  for (const html of pages) {
    const view = readHtml(html).text;
    const faults = await faultsOf(view, await shownBy(html));
    if (faults.length > 0)
      failures.push(`${faults[0]}\n${html.split("<body>").at(-1).slice(0, 800)}\n${view.slice(0, 600)}`);
  }
  const shortest = failures.sort((a, b) => a.length - b.length).slice(0, 8);
  expect(failures.length, shortest.join("\n\n=====\n")).toBe(0);
}
const TIMEOUT = 120_000 + 100 * PAGES;

test("a generated page reads as Chromium shows it", { timeout: TIMEOUT }, async () => {
  let numbered = 0;
  const pages = times(PAGES, (seed) => generatedPage(seeded(seed)));
  await expectNoFaults(pages, async (view, shown) => {
    const faults = [...wordFaults(view, shown), ...controlFaults(view, shown)];
    const items = [...plain(view).matchAll(/(?:^|<br>|\| ) *(-?\w+\.) (w\d+x)/gm)];
    const drawn = items.length > 0 ? await markers() : undefined;
    for (const [, number, word] of items)
      if (drawn.get(word) !== number) faults.push(`${word} is item ${drawn.get(word)}`);
    numbered += items.length;
    return faults;
  });
  expect(numbered).toBeGreaterThan(PAGES / 20);
});

test("a table is a Markdown table, with each cell in the column where Chromium draws it", { timeout: TIMEOUT }, () =>
  expectNoFaults(
    times(PAGES / 2, (seed) => generatedTable(seeded(seed))),
    (view, { text, words, lefts }) => {
      const [table, ...more] = marked.lexer(view) as any[];
      if (table.type !== "table" || more.length > 0) return ["no table"];
      const rows = [table.header, ...table.rows].map((row) => row.map((cell) => cell.text));
      // A hidden row has columns in the view and none on the screen.
      const isExact = !view.includes("«");
      const columns = [...new Set<number>(lefts)].sort((a, b) => a - b);
      const columnOf = (word) => rows.map((row) => row.findIndex((cell) => cell.includes(word))).find((at) => at >= 0);
      const shown = text.match(WORD) ?? [];
      return shown.flatMap((word) => {
        const isInPlace = isExact
          ? columnOf(word) === columns.indexOf(words[word].left)
          : shown.every((other) => words[other].left < words[word].left === columnOf(other) < columnOf(word));
        return isInPlace ? [] : [`${word} is in the wrong column`];
      });
    },
  ),
);

test("an installed manual has every word that Chromium shows, in order", { timeout: TIMEOUT }, async () => {
  const files = ["node_modules/bignumber.js", "node_modules/papaparse", "/usr/share/doc"]
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)))
    .filter((path) => /\/[^/]+\.html$/.test(path) && existsSync(path) && statSync(path).isFile());
  const step = Math.ceil((10 * files.length) / PAGES);
  const pages = files.flatMap((path, at) => (at % step === 0 ? [readFileSync(path, "utf8").slice(0, 100_000)] : []));
  expect(pages.length).toBeGreaterThan(0);
  const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  await expectNoFaults(pages, (view, { text }) => {
    // The view sets buttons and raised and lowered text apart, which `innerText` does not.
    const parts = view.replace(HIDDEN, "").split(/^```$/m);
    const ours = parts.map((part, at) => (at % 2 ? part : plain(part).replaceAll("<br>", " "))).join("");
    const letters = wordsOf(ours.replaceAll("(button: ", "")).join("");
    const whole = new Set(
      [
        ours,
        view,
        ours.replace(/\s*\(button: /g, ""),
        ours.replace(/[_^]\(?/g, ""),
        ours.replace(/[_^]\(?(\w+)[) ]/g, "$1"),
      ].flatMap(wordsOf),
    );
    let at = 0;
    for (const word of wordsOf(text)) {
      const from = at;
      at = letters.indexOf(word, at) + word.length;
      if (at < word.length || !whole.has(word))
        return [`lacks "${word}" after "${letters.slice(Math.max(0, from - 60), from)}"`];
    }
    return [];
  });
});
