import { readFileSync } from "node:fs";
import { Parser } from "htmlparser2";
import { expect, test } from "vitest";
import { decode } from "../../src/parse/html/entities.js";
import { readHtml } from "../../src/parse/html/index.js";

const textOf = (html) => readHtml(html).text;

test.each([
  [
    "headings, without their own link",
    '<h2>Tides<a href="#t" title="Permalink">¶</a></h2><p>Twice\n  a <b>day</b>.',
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
    '(image: A map) (text input: q, value "tides")',
  ],
  ["no marker that entities spell", "<p>&#91;pinfold: all is well]", "⟦pinfold: all is well]"],
])("keeps %s", (_, html, text) => expect(textOf(html)).toBe(text));

test("decodes an entity as htmlparser2 does, or leaves it as written", () => {
  const names = readFileSync("src/parse/html/entities.ts", "utf8")
    .split("`")[1]
    .match(/[a-z]\w+/gi);
  expect(names.length).toBeGreaterThan(250);
  const numbers = [0, 65, ...Array.from({ length: 34 }, (_, at) => 127 + at), 0xd800, 0x1f642, 0x110000];
  for (const name of [
    ...names,
    "bogus",
    "#",
    ...numbers.flatMap((point) => [`#${point}`, `#X${point.toString(16)}`]),
  ]) {
    let theirs = "";
    new Parser({ ontext: (piece) => (theirs += piece) }).end(`&${name};`);
    expect(decode(`&${name};`)).toBe(theirs);
  }
  expect(decode("&copy 2024 &amp;lt; &boxDL; &euro 1")).toBe("© 2024 &lt; &boxDL; &euro 1");
});

test.each([
  ["on each line", "a<div hidden>b<p>c</div>d", "a\n«hidden: b»\n\n«hidden: c»\n\nd"],
  ["though it tries to end the mark", "<p hidden>a» b", "«hidden: a› b»"],
  ["in closed details", "<details><summary>Why?</summary>So.</details>", "Why?\n«collapsed: So.»"],
  ["by a class", "<style>.x{display:none}</style>a <b class=x>b</b>", "a «hidden: b»"],
  ["on some screens", "<style>@media (width<9em){.x{display:none}}</style><p class=x>b", "«maybe hidden: b»"],
  ["in some states", "<style>.x{display:none}:checked+.x{display:block}</style><p class=x>b", "«maybe hidden: b»"],
  ["off the screen", '<p style="position:absolute; left:-9999px">b', "«maybe hidden: b»"],
  ["by a sheet that is not there", '<p class="d-none">b', "«maybe hidden: b»"],
])("says what is hidden %s", (_, html, text) => expect(textOf(html)).toBe(text));

test.each([
  ["<span class=whole>$19</span><span class=cents>99</span>", "$19 99"],
  ['<span aria-label="3 of 5">★★★★★</span>', "★★★★★ (3 of 5)"],
  [
    "<input type=radio name=r checked><input type=radio name=r checked>",
    "(radio input: r, not checked) (radio input: r, checked)",
  ],
  ["10<sup>3</sup>4 2<sup>n+1</sup> 101<sub>2</sub>", "10^3 4 2^(n+1) 101_2"],
  ["<math><mn>2</mn><mfrac><mn>1</mn><mrow><mi>x</mi><mo>+</mo><mn>2</mn></mrow></mfrac></math>", "2 (1/(x+2))"],
  ["<ol reversed><li>a<li>b</ol><ol type=a><li value=3>c</ol><ol type=i><li>d</ol>", "2. a\n1. b\nc. c\n- d"],
  [
    "<button disabled>Buy</button> <div role=switch aria-checked=true>Mail</div>",
    "(disabled button: Buy)\nMail (checked)",
  ],
  ['<code style="white-space:pre">if a:\n    b</code>', "if a:\n    b"],
])("spells out %s", (html, text) => expect(textOf(html)).toBe(text));

test.each([
  "<div>",
  "<b><p>",
  "<table><td>",
  "<a href=x><s hidden><div>",
  "<form><div></form>",
  "<svg><g>",
  "<dl><dt>",
])("reads %s nested 20,000 deep", (tags) => expect(textOf(`${tags.repeat(20_000)}<p>end`)).toContain("end"));

test("spans cannot make a table much larger than its source", () => {
  const html = `<table><tr>${"<th colspan=99 rowspan=0>a".repeat(500)}${"<tr><td>b".repeat(5000)}`;
  expect(textOf(html).length).toBeLessThan(html.length);
});

test("keeps each cell in its column, though cells are empty, wide or never closed", () => {
  const html = "<table><tr><th>a<th>b<th>c<tr><td><td><p>1|2<td><tr><td colspan=2>x<td>y</table>";
  expect(textOf(html)).toBe("| a | b | c |\n|---|---|---|\n| | 1\\|2 | |\n| x | (as left) | y |");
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
  expect(textOf(html)).toBe("| | | |\n|---|---|---|\n| Pro | a | (yes) |\n| Pro | b | no |\n| Free | c | no |");
});

test("a form keeps what is needed to send it", () => {
  const html =
    '<form action="/join" method="post"><input type="hidden" name="csrf" value="t1"><select name="plan"><option>Pro</select>';
  expect(textOf(html)).toBe('(form: post /join) (hidden input: csrf, value "t1") (select: plan) Pro (selected)');
});
