// HTML as the tree that a browser builds, since the tree decides what a `hidden` or an `<s>` covers where tags are
// misnested or left open. htmlparser2's own parser mends markup differently, and takes quadratic time on deep pages.
import { Tokenizer } from "htmlparser2";
import { type Element, HEADINGS, LINES, type Node, PARAGRAPHS, PREFORMATTED, setOf, TABLE_PARTS } from "./elements.js";
import { decode } from "./entities.js";

/** Deeper elements become siblings, as in Chromium. This bounds every search of the stack, and every recursion. */
const DEEPEST = 512;
/** No more formatting elements than this are opened again in each block. */
const MOST_REOPENED = 12;

const VOID = /* @__PURE__ */ setOf("area base br col embed hr img input link meta param source track wbr");
/** In these, `&amp;` is five characters. */
const RAW = /* @__PURE__ */ setOf("script style xmp plaintext");
/** Left open, these carry on in the next block. */
const FORMATTING = /* @__PURE__ */ setOf("a b big code em font i nobr s small strike strong tt u");
/** No tag inside one of these closes an element outside it, a table's own tags aside. */
const WALLS = /* @__PURE__ */ setOf("table td th caption template object marquee select foreignobject");
/** Text and other elements that stand directly in these are moved before the table. */
const GRID = /* @__PURE__ */ setOf("table thead tbody tfoot tr colgroup");
const HOLDS_HTML = /* @__PURE__ */ setOf("foreignobject desc title mi mo mn ms mtext annotation-xml");

const isBlock = (name: string): boolean => PARAGRAPHS.has(name) || LINES.has(name);
const isWall = (name: string): boolean => WALLS.has(name);
/** The end tag of an inline element does not reach past these. */
const isSpecial = (name: string): boolean =>
  name !== "dialog" && (isBlock(name) || isWall(name) || name === "button" || name === "noscript");
/** Formatting from outside does not carry on in these. */
const startsAfresh = (name: string): boolean => isWall(name) && name !== "table";
const copyOf = (element: Element, children: Node[] = []): Element => ({ ...element, children });

class Builder {
  readonly root: Element = { name: "body", attributes: {}, children: [] };
  readonly styles: Element[] = [];
  readonly stack = [this.root];
  /** The formatting elements that no end tag has closed, for the page and for each open cell. */
  readonly #unclosed: Element[][] = [[]];
  #isInForm = false;
  /** Of the radio buttons of one name in one form, only the last that is marked is checked. */
  readonly #radios = new Map<string, Record<string, unknown>>();
  #forms = 0;

  get current(): Element {
    return this.stack.at(-1)!;
  }

  get isForeign(): boolean {
    return this.current.isForeign === true && !HOLDS_HTML.has(this.current.name);
  }

  /** The depth of the innermost open element with one of these names, or 0 if there is none before a stop. */
  #find(names: string | ((name: string) => boolean), stops = isWall): number {
    for (let depth = this.stack.length - 1; depth > 0; depth--) {
      const { name } = this.stack[depth]!;
      if (typeof names === "string" ? name === names : names(name)) return depth;
      if (stops(name)) break;
    }
    return 0;
  }

  /** Closes the element at this depth, and all inside it. */
  #closeAt(depth: number): void {
    while (depth > 0 && this.stack.length > depth) if (startsAfresh(this.stack.pop()!.name)) this.#unclosed.pop();
  }

  #findP = (): number => this.#find("p", (name) => isWall(name) || name === "button");
  #findInTable = (name: string): number => this.#find(name, (other) => other === "table" || other === "template");

  #append(node: Node, depth = this.stack.length - 1): void {
    const isStray = GRID.has(this.stack[depth]!.name) && (typeof node === "string" || !TABLE_PARTS.has(node.name));
    if (!isStray) this.stack[depth]!.children.push(node);
    else this.stack[this.stack.findLastIndex(({ name }) => name === "table") - 1]?.children.splice(-1, 0, node);
  }

  #push(element: Element): void {
    if (this.stack.length > DEEPEST) this.#closeAt(DEEPEST);
    this.#append(element);
    this.stack.push(element);
    if (startsAfresh(element.name)) this.#unclosed.push([]);
  }

  #reopen(): void {
    const unclosed = this.#unclosed.at(-1)!;
    let at = unclosed.length;
    while (at > 0 && this.stack.lastIndexOf(unclosed[at - 1]!) < 0) at--;
    for (; at < unclosed.length; at++) {
      unclosed[at] = copyOf(unclosed[at]!);
      this.#push(unclosed[at]!);
    }
  }

  /** The standard's "adoption agency": `<b>1<p>2</b>3` becomes `<b>1</b><p><b>2</b>3`. */
  #closeFormatting(name: string): void {
    const { stack } = this;
    const unclosed = this.#unclosed.at(-1)!;
    for (let round = 0; round < 8; round++) {
      const at = unclosed.findLastIndex((one) => one.name === name);
      if (at < 0) return;
      const element = unclosed[at]!;
      const depth = stack.lastIndexOf(element);
      if (depth >= 0 && !this.#find(name)) return;
      const blockDepth = depth < 0 ? -1 : stack.findIndex((one, its) => its > depth && isSpecial(one.name));
      if (blockDepth < 0 || stack[blockDepth - 1]!.children.at(-1) !== stack[blockDepth]) {
        unclosed.splice(at, 1);
        this.#closeAt(depth);
        return;
      }
      stack[blockDepth - 1]!.children.pop();
      const [block, ...inner] = stack.splice(blockDepth) as [Element, ...Element[]];
      for (const between of stack.splice(depth).slice(1)) {
        const its = unclosed.indexOf(between);
        if (its < 0) continue;
        unclosed[its] = copyOf(between);
        this.#push(unclosed[its]);
      }
      this.#append(block);
      unclosed[at] = copyOf(element, block.children);
      block.children = [unclosed[at]];
      stack.push(block, unclosed[at], ...inner);
    }
  }

  /** Goes to where a row, a cell or the like belongs, and opens what the page left out. */
  #enterTable(name: string): boolean {
    const table = this.#findInTable("table");
    const parents = name === "td" || name === "th" ? ["tbody", "tr"] : name === "tr" ? ["tbody"] : [];
    if (!table) return false;
    let depth = table + 1;
    for (const parent of parents) {
      if (!/^t(?:head|body|foot|r)$/.test(this.stack[depth]?.name ?? "")) {
        this.#closeAt(depth);
        this.#push({ name: parent, attributes: {}, children: [] });
      }
      depth++;
    }
    this.#closeAt(depth);
    return true;
  }

  /** Closes what cannot hold an element of this name. */
  #makeWayFor(name: string): void {
    if (name === "li" || name === "dt" || name === "dd") {
      const isItem = (other: string): boolean => (name === "li" ? other === name : other === "dt" || other === "dd");
      this.#closeAt(this.#find(isItem, (other) => isSpecial(other) && !/^(?:address|div|p)$/.test(other)));
    } else if (name === "a" || name === "nobr") this.#closeFormatting(name);
    else if (name === "button") this.#closeAt(this.#find(name));
    else if (name === "table") this.#closeAt(this.#find(name, (other) => /^(?:t[dh]|caption|template)$/.test(other)));
    else if (name === "input") this.#closeAt(this.#find("select"));
    else if (name === "option" || name === "optgroup") {
      if (this.current.name === "option") this.stack.pop();
      if (name === "optgroup" && this.current.name === name) this.stack.pop();
    } else if ((name === "rt" || name === "rp") && this.#find("ruby")) {
      while (/^(?:r[btp]|p|li|d[dt])$/.test(this.current.name)) this.stack.pop();
    }
    if (isBlock(name)) this.#closeAt(this.#findP());
    else if (!/^(?:script|style|title|template|meta|link|textarea|iframe|noembed|r[tp])$/.test(name)) this.#reopen();
    if (HEADINGS.has(name) && HEADINGS.has(this.current.name)) this.stack.pop();
  }

  open(name: string, attributes: Element["attributes"], closesItself = false): void {
    const isHtml = isBlock(name) || FORMATTING.has(name) || /^(?:span|br|img|su[bp])$/.test(name);
    while (this.isForeign && isHtml && name !== "a") this.stack.pop();
    const isForeign = this.isForeign || name === "svg" || name === "math";
    if (name === "html" || name === "body") Object.assign(this.root.attributes, attributes);
    if (name === "html" || name === "body" || name === "head" || (name === "form" && this.#isInForm)) return;
    if (name === "form") [this.#isInForm, this.#forms] = [true, this.#forms + 1];
    if (attributes.type === "radio" && attributes.name && attributes.checked !== undefined) {
      const group = `${this.#isInForm && this.#forms} ${attributes.name}`;
      delete this.#radios.get(group)?.checked;
      this.#radios.set(group, attributes);
    }
    const isEmpty = isForeign ? closesItself : VOID.has(name) || (name === "form" && GRID.has(this.current.name));
    if (TABLE_PARTS.has(name) && !this.#enterTable(name)) return;
    if (!TABLE_PARTS.has(name) && !this.isForeign) this.#makeWayFor(name);
    const element: Element = { name, attributes, children: [], isForeign };
    if (name === "style" && !this.#find("template", () => false)) this.styles.push(element);
    if (isEmpty) this.#append(element);
    else this.#push(element);
    const unclosed = this.#unclosed.at(-1)!;
    if (FORMATTING.has(name) && !isForeign && unclosed.push(element) > MOST_REOPENED) unclosed.shift();
  }

  close(name: string): void {
    // After `<!--`, a script may write `<script></script>` without ending.
    const code = name === "script" && this.current.name === name ? this.current.children : [];
    const comment =
      code.length === 1 && typeof code[0] === "string" ? code[0].split("-->").at(-1)!.split("<!--")[1] : "";
    if (comment && /<script[\s>]/i.test(comment)) return;
    if (name === "br" || (name === "p" && !this.#findP())) this.open(name, {});
    if (name === "form") {
      // Only the form ends. What is open inside it stays open.
      const depth = this.#isInForm ? this.#find(name) : 0;
      while (depth && /^(?:p|li|d[dt]|r[tp])$/.test(this.current.name)) this.stack.pop();
      if (depth && this.current.name === name) this.stack.pop();
      else if (depth && this.stack[depth - 1]!.children.at(-1) === this.stack[depth]) this.stack.splice(depth, 1);
      this.#isInForm = false;
    } else if (FORMATTING.has(name) && !this.current.isForeign) this.#closeFormatting(name);
    else if (name === "p") this.#closeAt(this.#findP());
    else if (name === "template") this.#closeAt(this.#find(name, () => false));
    else if (name === "table" || TABLE_PARTS.has(name)) this.#closeAt(this.#findInTable(name));
    else if (name === "li") this.#closeAt(this.#find(name, (other) => isWall(other) || /^[ou]l$/.test(other)));
    else if (HEADINGS.has(name)) this.#closeAt(this.#find((other) => HEADINGS.has(other)));
    else this.#closeAt(this.#find(name, isBlock(name) || isWall(name) || name === "button" ? isWall : isSpecial));
  }

  text(source: string): void {
    const { name, children } = this.current;
    if (GRID.has(name) && !source.trim()) return;
    if (!RAW.has(name) && !/^(?:title|textarea|iframe|noembed)$/.test(name)) this.#reopen();
    const text = PREFORMATTED.has(name) && children.length === 0 ? source.replace(/^\n/, "") : source;
    this.#append(RAW.has(name) ? text : decode(text));
  }
}

/** The page's body, with what its head holds, and its `style` elements. */
export function treeOf(source: string): { root: Element; styles: readonly Element[] } {
  const html = source.replace(/\r\n?/g, "\n");
  const builder = new Builder();
  const nameAt = (start: number, end: number): string => html.slice(start, end).toLowerCase();
  let [tag, key, value] = ["", "", ""];
  let attributes: Record<string, string> = {};
  const ignore = (): void => {};
  const tokenizer = new Tokenizer(
    { decodeEntities: false },
    {
      onopentagname(start, end) {
        tag = nameAt(start, end);
        attributes = {};
      },
      onattribname(start, end) {
        key = nameAt(start, end);
        value = "";
      },
      onattribdata(start, end) {
        value += html.slice(start, end);
      },
      onattribend() {
        attributes[key] ??= decode(value);
      },
      onopentagend: () => builder.open(tag, attributes),
      onselfclosingtag: () => builder.open(tag, attributes, true),
      onclosetag: (start, end) => builder.close(nameAt(start, end)),
      ontext: (start, end) => builder.text(html.slice(start, end)),
      oncdata: (start, end, closing) => builder.isForeign && builder.text(html.slice(start, end - closing)),
      isInForeignContext: () => builder.isForeign,
      onattribentity: ignore,
      ontextentity: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return builder;
}
