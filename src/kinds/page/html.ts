// HTML as readable text, with its headings, links, lists, tables and code.
import type { Span } from "../json/spans.js";
import { minify } from "../packing/minify.js";
import { APART, isBoilerplate, isMain, LINES, PARAGRAPHS, targetOf, UNSEEN, VOID, wordsFor } from "./elements.js";
import { Markdown } from "./markdown.js";
import { type Attributes, readTags, type TagReader } from "./tags.js";

export interface Readable {
  readonly text: string;
  /** Navigation, footers and the like, in order. */
  readonly boilerplate: readonly Span[];
  /** The offset of each place that a link can name after its `#`. */
  readonly anchors: ReadonlyMap<string, number>;
}

/** An element whose end is awaited. Only tags of its own name are counted, so that no stack is needed. */
interface Region {
  readonly name: string;
  readonly start: number;
  depth: number;
}

/** Deeper lists are indented no further. */
const DEEPEST_LIST = 4;
const HEADING = /^h[1-6]$/;

class Converter implements TagReader {
  readonly out = new Markdown();
  readonly boilerplate: Span[] = [];
  readonly anchors = new Map<string, number>();
  /** For each open list, the number of its next item; `NaN` where items have none. */
  readonly #lists: number[] = [];
  /** A section gives each address once. */
  readonly #targets = new Set<string>();
  #unseen: Region | undefined;
  #side: Region | undefined;
  #target: string | undefined;
  /** The text so far of a `pre`, or of a script that holds the page's data. */
  #code: string | undefined;
  #data: string | undefined;
  #inHeading = false;
  #inTerm = false;
  #isHeaderRow = false;
  #hasTitle = false;

  text(text: string): void {
    if (this.#data !== undefined) this.#data += text;
    else if (this.#unseen) return;
    else if (this.#code !== undefined) this.#code += text;
    // The sign of a link to the heading itself.
    else if (!(this.#inHeading || this.#inTerm) || !/^[¶#§]$/.test(text)) this.out.text(text);
  }

  open(name: string, attributes: Attributes, isEmpty: boolean): void {
    const { out } = this;
    const hasEnd = !isEmpty && !VOID.has(name);
    if (this.#unseen) {
      if (name === this.#unseen.name && hasEnd) this.#unseen.depth++;
      return;
    }
    // Any later title is an icon's.
    if (hasEnd && (UNSEEN.has(name) || (name === "title" && this.#hasTitle))) {
      this.#unseen = { name, start: 0, depth: 1 };
      if (attributes.type === "application/ld+json") this.#data = "";
      return;
    }
    const anchor = attributes.id ?? (name === "a" ? attributes.name : undefined);
    if (anchor) this.anchors.set(anchor, out.length);
    if (name === this.#side?.name && hasEnd) this.#side.depth++;
    if (this.#side && isMain(name, attributes)) this.#endSide();
    else if (!this.#side && hasEnd && isBoilerplate(name, attributes)) {
      this.#side = { name, start: out.length, depth: 1 };
    }
    if (this.#code === undefined) this.#begin(name, attributes);
    else if (name === "br") this.#code += "\n";
  }

  #begin(name: string, attributes: Attributes): void {
    const { out } = this;
    if (name === "span" || name === "code") return;
    if (name === "a") {
      this.#endLink();
      const target = targetOf(attributes);
      if (!target || this.#targets.has(target) || this.#inTerm) return;
      this.#target = target;
      out.open("[");
    } else if (HEADING.test(name) || name === "title") {
      out.leaveRow();
      out.break(2, name === "title" ? "Title: " : `${"#".repeat(Number(name[1]))} `);
      this.#inHeading = this.#hasTitle = true;
      this.#targets.clear();
    } else if (name === "dt" && !out.isInRow) {
      this.#endTerm();
      out.break(2);
      out.open("**");
      this.#inTerm = true;
    } else if (name === "li") {
      const depth = this.#lists.length;
      const number = depth > 0 ? this.#lists[depth - 1]!++ : Number.NaN;
      const indent = "  ".repeat(Math.max(0, Math.min(depth, DEEPEST_LIST) - 1));
      out.break(1, `${indent}${Number.isNaN(number) ? "-" : `${number}.`} `);
    } else if (name === "ul" || name === "ol") {
      this.#lists.push(name === "ol" ? Number.parseInt(attributes.start ?? "1", 10) : Number.NaN);
      out.break(1);
    } else if (name === "pre") this.#code = "";
    else if (name === "table") {
      out.leaveRow();
      out.break(2);
    } else if (name === "tr") this.#endRow();
    else if (name === "td" || name === "th") {
      this.#isHeaderRow = name === "th" && (this.#isHeaderRow || !out.isInRow);
      const span = Math.min(Number(attributes.colspan) || 1, 20);
      out.cell(span);
    } else if (name === "sup") out.open("^");
    else if (name === "del" || name === "s") out.open("~~");
    else {
      if (name === "dd") this.#endTerm();
      if (name === "meta") out.break(1);
      this.#separate(name);
      out.text(wordsFor(name, attributes) ?? "");
      if (VOID.has(name)) this.#separate(name);
    }
  }

  close(name: string): void {
    const { out } = this;
    if (this.#unseen) {
      if (name === this.#unseen.name && --this.#unseen.depth === 0) this.#endUnseen();
      return;
    }
    if (this.#code !== undefined) {
      if (name === "pre") this.endCode();
      else if (name === "div" && !this.#code.endsWith("\n")) this.#code += "\n";
    } else if (name === "span" || name === "code") return;
    else if (name === "a") this.#endLink();
    else if (HEADING.test(name) || name === "title") {
      this.#inHeading = false;
      out.break(1, "");
    } else if (name === "dt" || name === "dl") this.#endTerm();
    else if (name === "li") out.break(1, "");
    else if (name === "ul" || name === "ol") {
      this.#lists.pop();
      out.break(this.#lists.length > 0 ? 1 : 2, "");
    } else if (name === "tr") this.#endRow();
    else if (name === "table") {
      this.#endRow();
      out.break(2);
    } else if (name === "sup") out.close("^", "");
    else if (name === "del" || name === "s") out.close("~~", "~~");
    else this.#separate(name);
    if (name === this.#side?.name && --this.#side.depth === 0) this.#endSide();
  }

  #separate(name: string): void {
    const breaks = PARAGRAPHS.has(name) ? 2 : LINES.has(name) ? 1 : 0;
    const isOneLine = this.#inHeading || this.#inTerm || this.#target !== undefined;
    if (breaks > 0 && !(isOneLine && this.out.isLineShort)) this.out.break(this.#lists.length > 0 ? 1 : breaks);
    else if (breaks > 0 || APART.has(name)) this.out.space();
  }

  #endLink(): void {
    if (this.#target === undefined) return;
    const { length } = this.out;
    this.out.close("[", `](${this.#target})`);
    if (this.out.length > length) this.#targets.add(this.#target);
    this.#target = undefined;
  }

  #endTerm(): void {
    if (this.#inTerm) this.out.close("**", "**");
    this.#inTerm = false;
    this.out.break(1);
  }

  #endRow(): void {
    this.out.endRow(this.#isHeaderRow);
    this.#isHeaderRow = false;
  }

  #endSide(): void {
    this.boilerplate.push({ start: this.#side!.start, end: this.out.length });
    this.#side = undefined;
  }

  /** A shop or a recipe site states its facts as JSON-LD. That mostly repeats the text, so it is shown only if asked. */
  #endUnseen(): void {
    const { out } = this;
    if (this.#data?.trim() && !out.isInRow) {
      const start = out.length;
      out.break(2, "Structured data: ");
      out.raw(minify(this.#data));
      out.break(2);
      if (!this.#side) this.boilerplate.push({ start, end: out.length });
    }
    this.#unseen = this.#data = undefined;
  }

  endCode(): void {
    const code = this.#code?.replace(/^\s*\n/, "").trimEnd();
    this.#code = undefined;
    if (!code) return;
    if (this.out.isInRow && !code.includes("\n")) this.out.text(` ${code} `);
    else this.out.fenced(code);
  }
}

export function readHtml(html: string): Readable {
  const converter = new Converter();
  readTags(html, converter);
  converter.endCode();
  const { out, boilerplate, anchors } = converter;
  // Entities, or a link's brackets, could spell a marker that the page's own text does not hold.
  return { text: String(out).replace(/\[(?= ?pinfold ?:)/gi, "⟦"), boilerplate, anchors };
}
