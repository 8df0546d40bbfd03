// Pages for the oracle. Each word is unique, such as `w17x`, so that it can be followed into the view.
import { type Random, times } from "../../support/random.js";

const list = (names: string) => names.split(/\s*,\s*/);
const TAGS = list(`p, p, div, div, span, span, b, i, em, a href=/to, s, del, strike, sup, sub, code, font, h2, h3, pre,
  blockquote, section, center, ul, ol, li, li, dl, dt, dd, table, tr, td, th, tbody, caption, form, fieldset, legend,
  fieldset disabled, label, button, dialog, dialog open, details, details open, summary, template, noscript,
  q, video, canvas, object, datalist, my-card, nobr, menu, hgroup, address, figure, div popover`);
const STYLES =
  list(`display:none, DISPLAY : None !important; display:block, display:none; display:inline, display:block,
  display:inline, display:flex, display:inline-block, display:contents, visibility:hidden, visibility:visible, opacity:0,
  color:red;/* x */display:none, white-space:pre, white-space:pre-line, white-space:normal, vertical-align:super,
  text-decoration:line-through, float:left, position:absolute, font-size:0, font-size:12px, --display:none`);
const MARKS = list(
  "hidden, hidden, aria-hidden=true, class=off, class='off on', class=old, class=box, id=gone, data-x=y",
);
const SHEET = `<style>/* .box{display:none} */ .off, #gone { display: none } .off.on { display: inline }
  .old{text-decoration:line-through} span.box{display:block} .box .old, p [data-x="y"] { visibility: hidden }
  li > b, div>span { text-decoration: line-through } .old [hidden] { display: none !important } @media print { .box { display: none } }</style>`;
const BETWEEN = [
  "",
  "",
  " ",
  " ",
  "\n  ",
  "&nbsp;",
  "&#32;",
  "<br>",
  "</br>",
  "<wbr>",
  "<hr>",
  "<!-- a > b -->",
  " < ",
];

export function generatedPage({ int, pick, chance }: Random) {
  let count = 0;
  const word = () => `${pick(["w", "w", "w", "&#119;", "&#x77;"])}${count++}x`;
  const maybe = (text: string, share = 0.3) => (chance(share) ? ` ${text}` : "");
  const some = (most: number, make: () => string) => times(int(1, most), make).join("");
  const looks = () => maybe(`style="${pick(STYLES)}"`, 0.15) + maybe(pick(MARKS), 0.1);
  const named = () => `name=n${count++}x${maybe("disabled")}`;
  const option = () => `<option${maybe("selected")}${maybe("disabled", 0.2)}>${word()}${maybe("</option>")}`;
  const item = () => `<li${maybe(`value=${int(0, 30)}`, 0.15)}${looks()}>${word()}${maybe("</li>")}`;
  const leaves = [
    () => `<input ${named()} type=${pick(["checkbox", "radio", "CHECKBOX"])}${maybe("checked", 0.5)}>`,
    () => `<input ${named()}${maybe(`value=v${count}x`, 0.5)}${maybe(`placeholder=p${count}x`, 0.5)}>`,
    () => `<textarea ${named()}${maybe(`placeholder=p${count}x`)}>${chance(0.5) ? `v${count}x` : ""}</textarea>`,
    () => `<select ${named()}${maybe("multiple", 0.2)}>${some(4, option)}</select>`,
    () =>
      `<ol${maybe("reversed")}${maybe(`start=${int(-2, 9)}`)}${maybe(`type=${pick([..."aAi1"])}`)}>${some(4, item)}</ol>`,
    () => `<svg><title>l${count++}x</title><desc>${word()}</desc><path d="M0 0"/></svg>`,
    () => `<svg><g${maybe("display=none")}><text>${word()}</text><text>${word()}</text></g>${word()}</svg>`,
    () => `<ruby>${word()}<rp>${word()}<rt>${word()}</ruby>`,
    () => `<script><!-- write("<script></script>${word()}") --></script>`,
    () => `<i ${pick(["title", "aria-label"])}=l${count++}x></i>`,
    () => `<math><${pick(["mfrac", "msup", "msub", "semantics"])}><mn>${word()}</mn><mn>${word()}</mn></math>`,
    () => pick(list("script, style, iframe, noembed, title")).replace(/.+/, `<$&><p>${word()}</p></$&>`),
    () => `<table>${some(3, () => `<tr${looks()}>${some(3, () => `<td${looks()}>${nodes(1)}`)}`)}</table>`,
  ];
  function node(depth: number): string {
    if (depth === 0 || chance(0.3)) return word() + pick(BETWEEN);
    if (chance(0.2)) return pick(leaves)();
    const tag = pick(TAGS);
    const end = chance(0.85) ? tag : chance(0.5) ? pick(TAGS) : "";
    return `<${tag}${looks()}${maybe("/", 0.03)}>${nodes(depth - 1)}${end && `</${end.split(" ")[0]}>`}`;
  }
  const nodes = (depth: number) => some(3, () => node(depth));
  return `<!doctype html><html><head><title>Page</title>${SHEET}</head><body>${some(6, () => node(3))}`;
}

/** A table whose cells span, hide, and hold bars and line breaks. */
export function generatedTable({ int, pick, chance }: Random) {
  let count = 0;
  const maybe = (text: string, share: number) => (chance(share) ? ` ${text}` : "");
  const cell = (tag: string) =>
    `<${tag}${maybe(`colspan=${int(0, 3)}`, 0.2)}${maybe(`rowspan=${int(0, 3)}`, 0.2)}${maybe("hidden", 0.05)}>` +
    `w${count++}x${pick(["", "", "", " a|b", " a\\|b", "<br>c", "<p>d<p>e", "<ul><li>f</ul>", " \\"])}`;
  const row = (tag: string) => `<tr${maybe("hidden", 0.05)}>${times(int(1, 5), () => cell(tag)).join("")}`;
  const rows = times(int(2, 5), () => maybe("<tbody>", 0.2) + row("td")).join("");
  return `<!doctype html><body><table>${maybe(row("th"), 0.6)}<tr><td>a<td>b${rows}</table>`;
}
