// HTML as readable text. This decides what of a page is text at all, what is code, and what is boilerplate.

import { minify } from "../../pack/json.js";
import type { Span } from "../../parse/json.js";
import { isBoilerplate, isMain, UNSEEN, VOID } from "./elements.js";
import { Markdown } from "./markdown.js";
import { Structure } from "./structure.js";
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

class Converter implements TagReader {
  readonly out = new Markdown();
  readonly boilerplate: Span[] = [];
  readonly anchors = new Map<string, number>();
  readonly #structure = new Structure(this.out);
  #unseen: Region | undefined;
  #side: Region | undefined;
  /** The text so far of a `pre`, and of a script that holds the page's data. */
  #code: string[] | undefined;
  #data: string | undefined;
  #hasTitle = false;

  text(text: string): void {
    if (this.#data !== undefined) this.#data += text;
    else if (this.#unseen) return;
    else if (this.#code) this.#code.push(text);
    else this.#structure.text(text);
  }

  open(name: string, attributes: Attributes, isEmpty: boolean): void {
    const { out } = this;
    const hasEnd = !isEmpty && !VOID.has(name);
    if (this.#unseen) {
      if (name === this.#unseen.name && hasEnd) this.#unseen.depth++;
      return;
    }
    const isIconTitle = name === "title" && this.#hasTitle;
    if (name === "title" || name === "svg") this.#hasTitle = true;
    if (hasEnd && (UNSEEN.has(name) || isIconTitle)) {
      this.#unseen = { name, start: 0, depth: 1 };
      if (attributes.type?.endsWith("json")) this.#data = "";
      return;
    }
    const anchor = attributes.id ?? (name === "a" ? attributes.name : undefined);
    if (anchor) this.anchors.set(anchor, out.length);
    if (name === this.#side?.name && hasEnd) this.#side.depth++;
    if (this.#side && isMain(name, attributes)) this.#endSide();
    else if (!this.#side && hasEnd && isBoilerplate(name, attributes)) {
      this.#side = { name, start: out.length, depth: 1 };
    }
    if (this.#code && name === "br") this.#code.push("\n");
    else if (name === "pre") this.#code ??= [];
    else if (!this.#code) this.#structure.open(name, attributes);
  }

  close(name: string): void {
    if (this.#unseen) {
      if (name === this.#unseen.name && --this.#unseen.depth === 0) this.#endUnseen();
      return;
    }
    if (!this.#code) this.#structure.close(name);
    else if (name === "pre") this.endCode();
    else if (name === "div" && !this.#code.at(-1)?.endsWith("\n")) this.#code.push("\n");
    if (name === this.#side?.name && --this.#side.depth === 0) this.#endSide();
  }

  #endSide(): void {
    this.boilerplate.push({ start: this.#side!.start, end: this.out.length });
    this.#side = undefined;
  }

  /** A shop or an app states its facts as JSON. That mostly repeats the text, so it is shown only if asked. */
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
    const code = this.#code
      ?.join("")
      .replace(/^\s*\n/, "")
      .trimEnd();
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
