// What stands under which heading of a page, in its view and in recall.
import { expect, test } from "vitest";
import { times } from "../../support/random.js";
import { answering, paragraph } from "../answer.js";
import { headingAbove } from "../arrive.js";

const FETCH = ["web_fetch", { url: "https://shop.example/" }] as const;
const page = (question: string, ...parts: string[]) =>
  answering(question, FETCH, `<!doctype html><html><body><h1>Top</h1>${parts.join("")}</body></html>`);

const card = (at: number) =>
  `<span>${at % 2 ? "Sold out" : "In stock"} ${at}</span><h3>${at === 201 ? "Zebra" : "Lamp"} ${at}</h3><p>${paragraph(at)}</p>`;

test.each([
  ["boxes", times(300, (at) => `<div>${card(at)}</div>`).join("")],
  ["items", `<ul>${times(300, (at) => `<li><a href="/p/${at}">${card(at)}</a>`).join("")}</ul>`],
  [
    "rows",
    times(100, (row) => `<div>${times(3, (at) => `<article>${card(3 * row + at)}</article>`).join("")}</div>`).join(""),
  ],
])("a badge above a card's heading stays with that card, in %s", (_, html) => {
  const { view, recalled } = page("Can I buy the Zebra?", html);
  const cards = view.split(/^---$|^\[pinfold: .*/m).filter((one) => /^.*###/m.test(one));
  for (const one of cards) expect(new Set(one.match(/(?<=stock |out |Lamp |Zebra )\d+/g)).size).toBe(1);
  expect(cards.find((one) => one.includes("Zebra"))).toContain("Sold out 201");
  expect(view).not.toContain("---\n\n---");
  expect(recalled({ section: "Zebra" }).match(/(?:In stock|Sold out) \d+/g)).toEqual(["Sold out 201"]);
  expect(recalled({ search: paragraph(201, 1) })).toMatch(/- ### Zebra 201/);
});

test("a table's row stands under the row that spans the table above it", () => {
  const row = (at: number) =>
    at % 100 === 0
      ? `<tr><th colspan=3>Dept ${at / 100}`
      : `<tr><td>${at === 777 ? "Ada" : `p${at}`}<td>1<td>works here`;
  const { view } = page("Where does Ada work?", "<table><tr><th>Name<th>Days<th>Note", ...times(1500, row), "</table>");
  expect(headingAbove(view, "| Ada | 1 | works here |", /Dept/)).toContain("Dept 7 ");
  expect(view).toContain("| Ada |");
});

test("an underlined heading counts beside those with a #", () => {
  const release = (at: number) =>
    `v1.${at}.0\n------\n\n### Fixed\n\n- ${paragraph(at)}\n- ${at === 99 ? "wombat" : "other"}\n`;
  const { view, recalled } = answering(
    "When was wombat fixed?",
    FETCH,
    `# Changes\n\n${times(200, release).join("\n")}`,
  );
  expect(headingAbove(view, "- wombat", /^v1/)).toBe("v1.99.0");
  expect(recalled({ section: "v1.99.0" })).toContain("wombat");
});

test.each(["Section ", "Item ", ""])(
  "the heading `%s20` goes before passage 20, which can still be asked for",
  (word) => {
    const { recalled } = page("Help.", ...times(200, (at) => `<h2>${word}${at + 1}</h2><p>${paragraph(at)}</p>`));
    expect(recalled({ section: `${word}20` }).split("\n[pinfold")[0]).toBe(`## ${word}20\n\n${paragraph(19)}`);
    expect(recalled({ section: `${word}20` }).includes('"passages 20-20"')).toBe(word === "");
    expect(recalled({ section: "passages 20-20" })).toBe(`## ${word}10`);
    expect(recalled({ section: "20-21" })).toBe(`## ${word}10\n\n${paragraph(9)}`);
  },
);

test("a search finds a phrase that runs through a link, and an address with escaped slashes", () => {
  const offer = '<p>Free shipping with <a href="/codes">code SAVE</a> today</p>';
  const { recalled } = page("Help.", ...times(200, (at) => (at === 150 ? offer : `<p>${paragraph(at)}</p>`)));
  expect(recalled({ search: "with code SAVE today" })).toContain("Free shipping");
  const json = JSON.stringify(times(1500, (id) => ({ id, url: `https://a.example/p/${id}` }))).replaceAll("/", "\\/");
  expect(answering("Help.", ["api", {}], json).recalled({ search: "example/p/777" })).toContain('"id":777');
});
