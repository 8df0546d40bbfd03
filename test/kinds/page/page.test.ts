import { expect, test } from "vitest";
import { estimateTokens } from "../../../src/index.js";
import { times } from "../../support/random.js";
import { answering, paragraph, word } from "../answer.js";

const FETCH = ["fetch_url", { url: "https://port.example/guide" }] as const;
const MOORING = "Visitors moor at the east pontoon for 14 crowns a night.";
const FUEL = "Diesel is sold on weekdays only.";
const bodyOf = (index) => ({ 90: MOORING, 140: FUEL })[index] ?? paragraph(index);
const titleOf = (index) => `${word(index)} ${index}`;
const menu = `<nav><ul>${times(40, (at) => `<li><a href="/m${at}">Menu entry ${at}</a>`).join("")}</ul></nav>`;
const site = (count) =>
  `<!doctype html><html><head><title>Port guide</title><script>track("${"x".repeat(5000)}")</script></head><body>${menu}${times(
    count,
    (at) => `<h2 id="s${at}">${titleOf(at)}</h2><p>${bodyOf(at)}</p>`,
  ).join("")}</body></html>`;
const markdown = `# Port guide\n\n${times(200, (at) => `## ${titleOf(at)}\n\n${bodyOf(at)}\n`).join("\n")}`;

test("a page whose text fits shows all of it, without markup or menus, and says how to get those", () => {
  const { view, kind, recalled } = answering("Hello.", FETCH, site(20));
  expect(kind).toBe("page");
  for (const at of times(20, Number)) expect(view).toContain(`## ${titleOf(at)}\n\n${paragraph(at)}`);
  expect(view).not.toMatch(/<p>|track|Menu entry/);
  expect(recalled({ section: /passages (\S+) omitted: menus/.exec(view)[1] })).toContain("[Menu entry 39](/m39)");
  expect(recalled({ maxTokens: Number.POSITIVE_INFINITY })).toBe(site(20));
});

test.each([
  ["HTML", site(200)],
  ["Markdown", markdown],
])("long %s shows both things asked for under their headings, its ends and an outline", (_, page) => {
  const { view, recalled } = answering("Where do visitors moor, and can I buy diesel?", FETCH, page);
  for (const at of [0, 90, 140, 199]) expect(view).toContain(`## ${titleOf(at)}\n\n${bodyOf(at)}`);
  expect(estimateTokens(view)).toBeLessThan(2500);
  const named = /with the headings: (\w+ (\d+))/.exec(view);
  expect(view).not.toContain(paragraph(Number(named[2])));
  expect(recalled({ section: named[1] })).toBe(`## ${named[1]}\n\n${paragraph(Number(named[2]))}`);
});

test("the lines that a marker of Markdown names are the ones left out", () => {
  const { view, recalled } = answering("Where do visitors moor?", FETCH, markdown);
  const gap = /^\[pinfold: output lines (\d+-\d+) .*$/gm;
  expect(view.replace(gap, (_, lines) => recalled({ lines, maxTokens: Number.POSITIVE_INFINITY }))).toBe(markdown);
});

test("the place that the address names is shown", () => {
  expect(answering("Go on.", ["fetch", { url: "https://port.example/guide#s120" }], site(200)).view).toContain(
    paragraph(120),
  );
});

test("finds the answer in a script without spaces", () => {
  const answer = "访客的停泊费是每晚十四元。";
  const page = times(600, (at) => (at === 333 ? answer : `第${at}条：港口的灯塔在夜里照亮海面，渔船清晨返航。`)).join(
    "\n\n",
  );
  expect(answering("停泊费是多少？", FETCH, page).view).toContain(answer);
});

test("text on one line is cut between its sentences", () => {
  const { view, recalled } = answering("Where do visitors moor?", FETCH, times(200, bodyOf).join(" "));
  expect(view).toContain(MOORING);
  const [, before, passages] = /(.{40})\n\[pinfold: passages (\d+-\d+)/.exec(view);
  expect(times(200, bodyOf).join(" ")).toContain(before + recalled({ section: passages }).slice(0, 60));
});

test("rows from the middle of a page's table come with its header", () => {
  const rows = times(1500, (at) => `<tr><td>${at === 900 ? "Kestrel" : titleOf(at)}<td>${at * 3}`).join("");
  const { view } = answering(
    "How long is the Kestrel?",
    FETCH,
    `<html><body><p>${paragraph(1)}<table><tr><th>Boat<th>Feet${rows}</table>`,
  );
  expect(view).toMatch(/\| Boat \| Feet \|[\s\S]*\| Kestrel \| 2700 \|/);
});

test("an article in a box called sidebar is no boilerplate", () => {
  const page = site(20)
    .replace("<h2", '<div class="sidebar"><h2')
    .replace("</body>", `</div><p>${"Imprint ".repeat(90)}</body>`);
  expect(answering("Hello.", FETCH, page).view).toContain(paragraph(10));
});

test.each([
  ["read_file", { path: "public/index.html" }],
  ["bash", { command: "cat public/index.html" }],
  ["bash", { command: "./tools/show index.html" }],
  ["bash", { command: "curl -s localhost:3000" }],
])("HTML that a coding agent gets by %s %j stays as it is", (tool, input) => {
  expect(answering("Fix the menu.", [tool, input], site(20)).view).toBe(site(20));
});

test("a search of a page gives passages, and falls back on its source", () => {
  const { recalled } = answering("Hello.", FETCH, site(200));
  expect(recalled({ search: "diesel" })).toMatch(
    /^\[pinfold: 1 of \d+ passages matches\]\n(?:passage \d+- #.*\n)+passage \d+: Diesel is sold/,
  );
  expect(recalled({ lines: "1-1" })).toMatch(/^\[pinfold: these are lines of the HTML; for passages/);
  expect(recalled({ search: "track(" })).toContain('<script>track("xx');
  expect(recalled({ section: "Anchorage" })).toMatch(/no section "Anchorage".*\n\d+: harbour 0\n/);
});

test("JSON and tables in a document stay as an edit would quote them", () => {
  const data = JSON.stringify({ berths: times(6, (id) => ({ id })) }, null, 4);
  const text = `${paragraph(1, 20)}\n${data}\n| a     |   b |\n${paragraph(2, 20)}`;
  expect(answering("Hello.", FETCH, text).view).toBe(text);
});

test("a page that only its scripts fill shows their data", () => {
  const data = JSON.stringify(times(2000, (at) => ({ name: at === 900 ? "Kestrel" : word(at), feet: at })));
  const page = `<!doctype html><title>Boats</title><script type="application/json">${data}</script>`;
  expect(answering("How long is the Kestrel?", FETCH, page).view).toContain('{"name":"Kestrel","feet":900}');
});

test.each(["/guide", "/guide.html", "guide.txt"])("what is fetched from %s is a page", (url) => {
  expect(answering("Hello.", ["fetch", { url }], site(20)).view).not.toContain("<h2");
});
