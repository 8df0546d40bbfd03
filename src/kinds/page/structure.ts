// How HTML's elements are written as Markdown: headings, links, lists, tables and terms.
import { APART, HEADINGS, LINES, PARAGRAPHS, targetOf, VOID, wordsFor } from "./elements.js";
import type { Markdown } from "./markdown.js";
import type { Attributes, TagReader } from "./tags.js";

/** Deeper lists are indented no further, and a wider cell takes no more columns. */
const DEEPEST_LIST = 4;
const WIDEST_CELL = 20;
/** Without these, 10<sup>3</sup> would read as 103, and a price that is struck out as the price. */
const MARKS: ReadonlyMap<string, readonly [string, string]> = /* @__PURE__ */ new Map([
  ["sup", ["^", ""]],
  ["del", ["~~", "~~"]],
  ["s", ["~~", "~~"]],
]);

export class Structure implements TagReader {
  readonly #out: Markdown;
  /** For each open list, the number of its next item; `NaN` where items have none. */
  readonly #lists: number[] = [];
  /** A section gives each address once. */
  readonly #targets = new Set<string>();
  #target: string | undefined;
  #inHeading = false;
  #inTerm = false;
  #isHeaderRow = false;
  #row = 0;
  #column = 0;
  /** For each column, the last row that a tall cell reaches. */
  readonly #lastRows: number[] = [];

  constructor(out: Markdown) {
    this.#out = out;
  }

  text(text: string): void {
    const isLinkToItself = (this.#inHeading || this.#inTerm) && /^[¶#§]$/.test(text);
    if (!isLinkToItself) this.#out.text(text);
  }

  open(name: string, attributes: Attributes): void {
    const out = this.#out;
    if (name === "code" || (name === "span" && attributes.role !== "img")) return;
    if (name === "a") this.#beginLink(targetOf(attributes));
    else if (HEADINGS.has(name)) {
      out.leaveRow();
      out.break(2, name === "title" ? "Title: " : `${"#".repeat(Number(name[1]))} `);
      this.#inHeading = true;
      this.#targets.clear();
    } else if (name === "dt" && !out.isInRow) {
      this.#endTerm();
      out.break(2);
      out.open("**");
      this.#inTerm = true;
    } else if (name === "li") this.#beginItem();
    else if (name === "ul" || name === "ol") {
      this.#lists.push(name === "ol" ? Number.parseInt(attributes.start ?? "1", 10) : Number.NaN);
      out.break(1);
    } else if (name === "table") {
      this.#lastRows.length = this.#column = 0;
      out.leaveRow();
      out.break(2);
    } else if (name === "tr") this.#endRow();
    else if (name === "td" || name === "th") {
      this.#isHeaderRow = name === "th" && (this.#isHeaderRow || !out.isInRow);
      this.#beginCell(attributes);
    } else if (MARKS.has(name)) out.open(MARKS.get(name)![0]);
    else {
      if (name === "dd") this.#endTerm();
      if (name === "meta") out.break(1);
      this.#separate(name);
      const words = wordsFor(name, attributes);
      if (words) out.text(words);
      if (words && VOID.has(name)) this.#separate(name);
    }
  }

  close(name: string): void {
    const out = this.#out;
    if (name === "span" || name === "code") return;
    if (name === "a") this.#endLink();
    else if (HEADINGS.has(name) || name === "li") {
      if (name !== "li") this.#inHeading = false;
      out.break(1, "");
    } else if (name === "dt" || name === "dl") this.#endTerm();
    else if (name === "ul" || name === "ol") {
      this.#lists.pop();
      out.break(this.#lists.length > 0 ? 1 : 2, "");
    } else if (name === "tr" || name === "table") {
      this.#endRow();
      if (name === "table") out.break(2);
    } else if (MARKS.has(name)) out.close(...MARKS.get(name)!);
    else this.#separate(name);
  }

  #separate(name: string): void {
    const breaks = PARAGRAPHS.has(name) ? 2 : LINES.has(name) ? 1 : 0;
    const isOneLine = this.#inHeading || this.#inTerm || this.#target !== undefined;
    if (breaks > 0 && !(isOneLine && this.#out.isLineShort)) this.#out.break(this.#lists.length > 0 ? 1 : breaks);
    else if (breaks > 0 || APART.has(name)) this.#out.space();
  }

  #beginItem(): void {
    const depth = this.#lists.length;
    const number = depth > 0 ? this.#lists[depth - 1]!++ : Number.NaN;
    const indent = "  ".repeat(Math.max(0, Math.min(depth, DEEPEST_LIST) - 1));
    this.#out.break(1, `${indent}${Number.isNaN(number) ? "-" : `${number}.`} `);
  }

  #beginLink(target: string | undefined): void {
    this.#endLink();
    if (!target || this.#targets.has(target) || this.#inTerm) return;
    this.#target = target;
    this.#out.open("[");
  }

  #endLink(): void {
    if (this.#target === undefined) return;
    const { length } = this.#out;
    this.#out.close("[", `](${this.#target})`);
    if (this.#out.length > length) this.#targets.add(this.#target);
    this.#target = undefined;
  }

  #endTerm(): void {
    if (this.#inTerm) this.#out.close("**", "**");
    this.#inTerm = false;
    this.#out.break(1);
  }

  #passTallCells(): void {
    for (; this.#lastRows[this.#column]! >= this.#row; this.#column++) {
      this.#out.cell(1);
      this.#out.text("(as above)");
    }
  }

  #beginCell({ colspan, rowspan }: Attributes): void {
    this.#passTallCells();
    const width = Math.max(1, Math.min(Math.floor(Number(colspan)) || 1, WIDEST_CELL));
    const height = Number(rowspan) || 1;
    for (const end = this.#column + width; this.#column < end; this.#column++) {
      if (height > 1 && this.#column < WIDEST_CELL) this.#lastRows[this.#column] = this.#row + height - 1;
    }
    this.#out.cell(width);
  }

  #endRow(): void {
    if (this.#column > 0) {
      this.#passTallCells();
      this.#row++;
    }
    this.#column = 0;
    this.#out.endRow(this.#isHeaderRow);
    this.#isHeaderRow = false;
  }
}
