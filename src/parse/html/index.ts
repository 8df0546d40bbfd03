// HTML as the text that a browser shows with scripts off, written as Markdown. What the page hides is kept and said to be
// hidden: a closed tab often holds the answer, and a wrong guess about a style then loses nothing.
import { CARD_RULE, cardsIn } from "./cards.js";
import { labelOf, stateOf, wordsFor } from "./controls.js";
import {
  childrenOf,
  type Element,
  HEADINGS,
  isBoilerplate,
  isElement,
  type Node,
  PREFORMATTED,
  roomAfter,
  setOf,
  targetOf,
  textOf,
} from "./elements.js";
import { breaksOf, bulletOf, COLLAPSED, HIDDEN, isGone, type Look, lookOf, marked, SPACE, veiled } from "./look.js";
import { Markdown } from "./markdown.js";
import { Sheet, type Style, type Values } from "./style.js";
import { gridOf, type Row } from "./table.js";
import { treeOf } from "./tree.js";

export interface Readable {
  readonly text: string;
  /** Navigation, footers and the like, in order. */
  readonly boilerplate: readonly { readonly start: number; readonly end: number }[];
  /** The offset of each place that a link can name after its `#`. */
  readonly anchors: ReadonlyMap<string, number>;
  /** Where a table's cell is written again, for another row or column that it spans. */
  readonly repeated: readonly number[];
}

/** No browser draws what these hold. */
const UNDRAWN = /* @__PURE__ */ setOf(`script style template title meta iframe noembed noframes video audio rp
desc defs symbol metadata annotation annotation-xml mphantom`);
/** What stands before the first part of a formula and before each further one. */
const FORMULAS: ReadonlyMap<string, readonly string[]> = /* @__PURE__ */ new Map([
  ["mfrac", ["", "/"]],
  ["msup", ["", "^"]],
  ["mover", ["", "^"]],
  ["msub", ["", "_"]],
  ["munder", ["", "_"]],
  ["msubsup", ["", "_", "^"]],
  ["munderover", ["", "_", "^"]],
  ["mroot", ["", "^1/"]],
  ["semantics", [""]],
]);
const AROUND: ReadonlyMap<string, readonly [string, string]> = /* @__PURE__ */ new Map([
  ["dt", ["**", "**"]],
  ["q", ["“", "”"]],
  ["rt", ["(", ")"]],
  ["msqrt", ["√(", ")"]],
  ["mfrac", ["(", ")"]],
]);
const DIGIT = /\d/;
const LETTER = /[\p{L}\p{N}]/u;
/** Deeper lists are indented no further. */
const DEEPEST_LIST = 4;
/** A tall cell of up to this many characters is repeated in each of its rows. */
const LONGEST_REPEATED = 200;
/** A heading or a term with more characters than this was never closed. */
const LONGEST_HEADING = 1500;
const PLAIN: Look = { marks: [] };

class Reader {
  readonly out = new Markdown();
  readonly boilerplate: { start: number; end: number }[] = [];
  readonly anchors = new Map<string, number>();
  readonly repeated: number[] = [];
  readonly #sheet: Sheet;
  /** A section gives each address once. */
  readonly #targets = new Set<string>();
  /** That of the element being read. */
  #style: Style | undefined;
  #sideStart = -1;
  #countAtCard = -1;
  #isInFence = false;
  #hasTitle = false;

  constructor(sheet: Sheet) {
    this.#sheet = sheet;
  }

  read(node: Node, outer: Look): void {
    if (!isElement(node)) this.#text(node, outer);
    else if (UNDRAWN.has(node.name) && !node.attributes.shadowrootmode) this.#aboutPage(node, outer);
    else {
      const { out } = this;
      const { name, attributes } = node;
      const parent = this.#style;
      this.#style = this.#sheet.styleOf(node, parent);
      const style = this.#style.values;
      const look = lookOf(node, style, outer);
      const [count, due] = [out.count, isGone(node, style) && { ...out.due }];
      const anchor = attributes.id ?? (name === "a" ? attributes.name : undefined);
      if (anchor) this.anchors.set(anchor, out.length);
      if (name === "main" || attributes.role === "main") this.#endSide();
      const isSide = this.#sideStart < 0 && !out.isInCell && isBoilerplate(node);
      if (isSide) this.#sideStart = out.length;
      const breaks = breaksOf(node, style, outer);
      // A class may set cents apart from dollars in a sheet that pinfold cannot see.
      const isStyled = (attributes.class ?? attributes.style) !== undefined && !look.spacing?.startsWith("pre");
      this.#separate(breaks, isStyled, outer);
      this.#element(node, style, look, outer);
      this.#separate(breaks, isStyled, outer);
      this.#style = parent;
      if (isSide) this.#endSide();
      if (due && out.count === count) out.due = due;
    }
  }

  #separate(breaks: number, isStyled: boolean, { isOneLine }: Look): void {
    const { out } = this;
    if (breaks > SPACE && !isOneLine) out.break(this.#isInFence ? 1 : breaks);
    else if (breaks > 0) out.due.space = true;
    else if (isStyled) out.due.apart ??= DIGIT;
  }

  #endSide(): void {
    if (this.#sideStart >= 0) this.boilerplate.push({ start: this.#sideStart, end: this.out.length });
    this.#sideStart = -1;
  }

  #text(source: string, { spacing = "", marks, isDrawing, isOneLine }: Look): void {
    const { out } = this;
    const text = source.replaceAll("\xad", "");
    if (isDrawing || (isOneLine && /^[¶#§]$/.test(text))) return;
    const keepsLines = !isOneLine && (spacing.startsWith("pre") || spacing === "break-spaces");
    for (const [at, line] of (keepsLines ? text.split("\n") : [text]).entries()) {
      if (at > 0 && !out.due.prefix) out.due.breaks++;
      if (!keepsLines || spacing === "pre-line") out.text(line, marks);
      else if (line) out.exact(line.replaceAll("\xa0", " "), marks);
    }
  }

  /** The title, the description and the data in scripts, which are named since they are not on the page. */
  #aboutPage(element: Element, { isDrawing }: Look): void {
    const { out } = this;
    const { name, attributes } = element;
    const isTitle = name === "title" && !element.isForeign && !isDrawing && !this.#hasTitle;
    const isData = name === "script" && attributes.type?.endsWith("json");
    const text = isTitle || isData ? textOf(element) : attributes.name === "description" ? attributes.content : "";
    this.#hasTitle ||= isTitle;
    if (!text?.trim() || out.isInCell) return;
    const start = out.length;
    out.break(2, isTitle ? "Title: " : isData ? "Structured data: " : "Description: ");
    // No JSON string holds a line end, so the indentation can go.
    if (isData) out.exact(text.trim().replace(/\n\s*/g, ""), []);
    else out.text(text, []);
    out.break(2);
    // A shop's data mostly repeats its text, so it is shown only if asked for.
    if (isData && this.#sideStart < 0) this.boilerplate.push({ start, end: out.length });
  }

  /** Words of pinfold's own, which stand apart from the text around them. */
  #say(words: string, { marks }: Look): void {
    this.out.text(` ${words} `, marks);
  }

  #element(element: Element, style: Values, own: Look, outer: Look): void {
    const { out } = this;
    const { name, attributes, children } = element;
    const isDisabled = own.isDisabled === true || attributes.disabled !== undefined;
    const words = wordsFor(element, isDisabled);
    if (words) this.#say(words, own);
    if (name === "br" && own.isOneLine) out.due.space = true;
    else if (name === "br") out.break(out.due.breaks > 0 ? 2 : 1);
    if (words !== undefined || name === "br") return;

    let look = own;
    const wrap = (open: string, close: string, isLink = false): void => {
      look = marked(look, { open, close, isLink });
    };
    const { count } = out;
    const isMath = /^m(?:ath|[in])$/.test(name);
    if (isMath) out.due.apart = LETTER;
    const target = name === "a" && !this.#isInFence ? targetOf(element) : undefined;
    if (target && !this.#targets.has(target)) wrap("[", `](${target})`, true);
    if (AROUND.has(name)) wrap(...AROUND.get(name)!);
    if (name === "button") wrap(isDisabled ? "(disabled button: " : "(button: ", ")");
    const align = style["vertical-align"] ?? (name === "sup" ? "super" : name);
    const shift = align === "super" ? "^" : align === "sub" ? "_" : "";
    const isWord = children.length === 1 && !isElement(children[0]) && /^[\p{L}\p{N}]+$/u.test(children[0]!);
    if (shift) wrap(isWord ? shift : `${shift}(`, isWord ? "" : ")");
    if (name === "form" && attributes.action)
      this.#say(`(form: ${attributes.method ?? "get"} ${attributes.action})`, look);

    let prefix = "";
    if (HEADINGS.has(name) && !out.isInCell) prefix = `${"#".repeat(Number(name[1]))} `;
    if (name === "li") {
      const indent = out.isInCell ? 0 : Math.min(look.list?.depth ?? 1, DEEPEST_LIST) - 1;
      prefix = `${"  ".repeat(indent)}${bulletOf(element, style, look)} `;
    }
    if (!out.due.breaks || outer.isOneLine) prefix = "";
    // A heading that begins an item keeps the item's number.
    if (prefix) out.break(1, name === "li" ? prefix : prefix + out.due.prefix.replace(/^ *(?:- )?/, ""));
    if (name === "dt" && out.due.breaks) out.break(2);
    if (HEADINGS.has(name)) this.#targets.clear();
    if ((HEADINGS.has(name) || name === "dt") && roomAfter(element, LONGEST_HEADING) >= 0)
      look = { ...look, isOneLine: true };

    this.#content(element, look, outer);

    const isEmpty = out.count === count;
    const isIcon = isEmpty
      ? children.every((child) => isElement(child) || !child.trim())
      : attributes.role === "img" || (attributes["aria-label"] && !LETTER.test(textOf(element)));
    const label = isIcon && labelOf(element, out.isInCell);
    if (label) this.#say(name === "button" ? label : `(${label})`, look);
    const state = stateOf(element);
    if (state) this.#say(`(${state})`, own);
    if (prefix && out.count === count) out.due.prefix = "";
    if (target && out.count > count && !look.hidden) this.#targets.add(target);
    if (!isEmpty && (shift || name === "button" || isMath)) out.due.apart = LETTER;
  }

  #content(element: Element, look: Look, outer: Look): void {
    const { out } = this;
    const { name, attributes, children } = element;
    const isBlock = !out.isInCell && !this.#isInFence && !look.isOneLine;
    const rows =
      name === "table" && isBlock && gridOf(element, (...path) => isGone(path.at(-1)!, this.#styleAt(path).values));
    if (name === "table") for (const caption of childrenOf(element, "caption")) this.read(caption, look);
    if (rows) this.#table(rows, look);
    else if (element.isForeign && FORMULAS.has(name)) this.#formula(element, look);
    else if (PREFORMATTED.has(name) && isBlock && children.length > 0) {
      const fence = textOf(element).includes("```") ? "~~~~" : "```";
      out.break(1, out.due.prefix);
      if (out.due.prefix) this.#endLine("");
      this.#endLine(fence);
      this.#isInFence = true;
      for (const child of children) this.read(child, look);
      this.#isInFence = false;
      out.due.breaks = 1;
      this.#endLine(fence);
    } else if (name === "details" || name === "fieldset") {
      // The first summary is always shown, and the first legend is never disabled.
      const [first] = childrenOf(element, name === "details" ? "summary" : "legend");
      const isClosed = name === "details" && attributes.open === undefined;
      const rest = isClosed ? veiled({ ...look, hidden: look.hidden === HIDDEN ? HIDDEN : COLLAPSED }) : look;
      const its = { ...look, isDisabled: outer.isDisabled === true };
      for (const child of children) this.read(child, child === first ? its : rest);
    } else {
      const cards = isBlock ? cardsIn(element) : undefined;
      for (const child of children) {
        if (cards?.has(child)) this.#beginCard();
        if (!isElement(child) || child.name !== "caption") this.read(child, look);
      }
    }
  }

  /** A row of cards begins where its first card does, and needs one rule. An item's number stays with its text. */
  #beginCard(): void {
    const { out } = this;
    if (out.count === this.#countAtCard || out.due.prefix) return;
    out.break(2);
    out.exact(CARD_RULE, []);
    out.break(2);
    this.#countAtCard = out.count;
  }

  /** The style of an element further in, by the path to it. */
  #styleAt(path: readonly Element[]): Style {
    return path.reduce((parent, element) => this.#sheet.styleOf(element, parent), this.#style!);
  }

  #endLine(text: string): void {
    this.out.exact(text, []);
    this.out.break(1);
  }

  #formula(element: Element, look: Look): void {
    const parts = childrenOf(element);
    for (const [at, sign] of FORMULAS.get(element.name)!.entries()) {
      const part = parts[at];
      if (!part) return;
      const isBare = /^m[ino]$/.test(part.name) || element.name === "semantics";
      if (sign) this.out.exact(sign, look.marks);
      this.read(part, isBare ? look : marked(look, { open: "(", close: ")" }));
    }
  }

  #table(rows: readonly Row[], look: Look): void {
    const { out } = this;
    const table = this.#style;
    const written = new Map<Element, string>();
    out.break(2, "");
    for (const [at, { element, group, cells }] of rows.entries()) {
      const rule = `${"|---".repeat(cells.length)}|`;
      const isHeader =
        at === 0 && (group.name === "thead" || cells.every((cell) => cell?.name !== "td" || !textOf(cell).trim()));
      // Markdown has no table without a header.
      if (at === 0 && !isHeader) this.#endLine(`${"| ".repeat(cells.length)}|\n${rule}`);
      if (element.attributes.id) this.anchors.set(element.attributes.id, out.length);
      const style = this.#styleAt([group, element]);
      const rowLook = lookOf(element, style.values, lookOf(group, style.parent!.values, look));
      this.#style = style;
      for (const [column, cell] of cells.entries()) {
        const known = cell && written.get(cell);
        const text = out.cell(() => {
          if (known === undefined) return cell && this.read(cell, rowLook);
          this.repeated.push(out.length);
          if (known && cell === cells[column - 1]) out.repeat("(as left)");
          else out.repeat(known.length > LONGEST_REPEATED ? "(as above)" : known);
        });
        if (cell && known === undefined) written.set(cell, text);
      }
      this.#style = table;
      this.#endLine(isHeader ? `|\n${rule}` : "|");
    }
    out.break(2);
  }
}

export function readHtml(html: string): Readable {
  const { root, styles } = treeOf(html);
  const reader = new Reader(new Sheet(styles));
  reader.read(root, PLAIN);
  const { out, boilerplate, anchors, repeated } = reader;
  // Entities, or a link's brackets, could spell a marker that the page's own text does not hold.
  return { text: String(out).replace(/\[(?= ?pinfold ?:)/gi, "⟦"), boilerplate, anchors, repeated };
}
