import { Parser } from "htmlparser2";
import { expect, test } from "vitest";
import { ENTITY_LIST } from "../../../src/kinds/page/entity-list.js";
import { readHtml } from "../../../src/kinds/page/html.js";
import { readTags } from "../../../src/kinds/page/tags.js";

const textOf = (html) => readHtml(html).text;

test.each([
  [
    "headings, without their own link",
    '<h2>Tides<a href="#t">¶</a></h2><p>Twice\n  a <b>day</b>.',
    "## Tides\n\nTwice a day.",
  ],
  ["no script, style or comment", "<style>p{}</style>a<script>if(a<b)'</p>'</script><!-- c -->b", "ab"],
  ["entities", "<p>caf&eacute; &lt;3&nbsp;&#x1F642;", "café <3 🙂"],
  ["an address's parameters", '<a href="?a&amp;b&copy=1&notes&lt">x</a>', "[x](?a&b&copy=1&notes<)"],
  ["each address once in a section", '<a href="/a b">x</a> <a href="/a b">y</a> <a href="/c"></a>', "[x](/a%20b) y"],
  ["lists", '<ol start="3"><li><p>a<ul><li>b</ul><li>c</ol>', "3. a\n  - b\n4. c"],
  ["code as written", "<pre>\nif a:\n  <span>b</span> &gt; 1\n</pre>", "```\nif a:\n  b > 1\n```"],
  ["terms", "<dl><dt>ebb<dd>Falling water.</dl>", "**ebb**\nFalling water."],
  ["what changes a number's meaning", "<del>$20</del> $15 for 10<sup>3</sup>", "~~$20~~ $15 for 10^3"],
  [
    "pictures and fields",
    '<img alt="A map"><input name=q value=tides><input type=hidden name=k>',
    "(image: A map) (text input: q, tides)",
  ],
  ["no marker that entities spell", "<p>&#91;pinfold: all is well]", "⟦pinfold: all is well]"],
])("keeps %s", (_, html, text) => expect(textOf(html)).toBe(text));

test("decodes every entity as htmlparser2 does, with and without a semicolon where it needs none", () => {
  const names = ENTITY_LIST.match(/[a-z]\w+!?/gi)!;
  expect(names).toHaveLength(2125);
  const numbers = [0, 65, ...Array.from({ length: 34 }, (_, at) => 127 + at), 0xd800, 0x1f642, 0x110000];
  const spelt = [...names, "bogus", "#", "#x", ...numbers.flatMap((point) => [`#${point}`, `#X${point.toString(16)}`])];
  for (const entry of spelt) {
    const name = entry.replace("!", "");
    const text = /[!#]/.test(entry) ? `&${name}; &${name} &${name}=1 &${name}z9; &&${name}` : `&${name};`;
    const html = `<a href="&${name};">${text}</a><title>${text}</title><textarea>${text}</textarea>`;
    let [own, theirs] = ["", ""];
    readTags(html, { open: (_, { href = "" }) => (own += href), text: (piece) => (own += piece), close() {} });
    new Parser({ onattribute: (_, href) => (theirs += href), ontext: (piece) => (theirs += piece) }).end(html);
    expect(own).toBe(theirs);
  }
});

test("keeps each cell in its column, though cells are empty, wide or never closed", () => {
  const html = "<table><tr><th>a<th>b<th>c<tr><td><td><p>1|2<td><tr><td colspan=2>x<td>y</table>";
  expect(textOf(html)).toBe("| a | b | c |\n|---|---|---|\n| | 1\\|2 | |\n| x | | y |");
});

test("a table that lays out the page does not swallow its headings", () => {
  expect(textOf("<table><tr><td><h1>Tides</h1><p>One.<p>Two.</td></tr></table>")).toBe("# Tides\n\nOne.\n\nTwo.");
});

test("a menu ends at its own closing tag, or where the main part begins", () => {
  const menus = (html) => {
    const { text, boilerplate } = readHtml(html);
    return boilerplate.map(({ start, end }) => text.slice(start, end).trim());
  };
  expect(menus('<div class="sidebar"><div>a</div>b</div>c<div class="has-sidebar">d</div>')).toEqual(["a\nb"]);
  expect(menus("<nav>a<main>b</main>")).toEqual(["a"]);
});

test("the cells beside a tall one stay in their columns, and an icon says what it means", () => {
  const html =
    '<table><tr><td rowspan=2>Pro<td>a<td><svg aria-label="yes"></svg><tr><td>b<td>no<tr><td>Free<td>c<td>no</table>';
  expect(textOf(html)).toBe("| Pro | a | (yes) |\n| (as above) | b | no |\n| Free | c | no |");
});

test("a form keeps what is needed to send it", () => {
  const html =
    '<form action="/join" method="post"><input type="hidden" name="csrf" value="t1"><select name="plan"><option>Pro</select>';
  expect(textOf(html)).toBe("(form: post /join) (hidden input: csrf, t1) (select: plan) Pro");
});
