// What HTML's elements and attributes say of the text in them.

export interface Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  children: Node[];
  /** Whether it is SVG or MathML. */
  readonly isForeign?: boolean;
}
export type Node = Element | string;

export const setOf = (names: string): ReadonlySet<string> => new Set(names.split(/\s/));

export const HEADINGS = /* @__PURE__ */ setOf("h1 h2 h3 h4 h5 h6");
export const LISTS = /* @__PURE__ */ setOf("ul ol menu dir");
export const PREFORMATTED = /* @__PURE__ */ setOf("pre xmp listing plaintext");
/** Blocks with a blank line around them, and blocks without. The start of either ends a `p`. */
export const PARAGRAPHS = /* @__PURE__ */ setOf(`p blockquote section article main header footer nav aside figure form
fieldset details dialog hr address dl table hgroup search h1 h2 h3 h4 h5 h6`);
export const LINES = /* @__PURE__ */ setOf(
  "div dt dd li figcaption summary center ul ol menu dir pre xmp listing plaintext",
);
export const TABLE_PARTS = /* @__PURE__ */ setOf("caption colgroup col thead tbody tfoot tr td th");

export const isElement = (node: Node | undefined): node is Element => typeof node === "object";

export const childrenOf = ({ children }: Element, name?: string): Element[] =>
  children.filter((child): child is Element => isElement(child) && (!name || child.name === name));

export const textOf = (node: Node): string =>
  isElement(node) ? node.children.reduce<string>((text, child) => text + textOf(child), "") : node;

/** What is left of `room` characters after an element's text. Nothing is, after a table, a heading or lines of code. */
export function roomAfter({ children }: Element, room: number): number {
  let left = room;
  for (const child of children) {
    if (left < 0) break;
    if (!isElement(child)) left -= child.trim().length;
    else if (child.name === "table" || HEADINGS.has(child.name)) return -1;
    else if (child.name === "pre" && textOf(child).trim().includes("\n")) return -1;
    else if (child.name !== "script" && child.name !== "style") left = roomAfter(child, left - 1);
  }
  return left;
}

const BOXES = /* @__PURE__ */ setOf("div section header ul ol table form aside");
const SIDE_ROLES = /* @__PURE__ */ setOf("navigation banner contentinfo search menu menubar");
const SIDE_NAME =
  /(?:^|\s)(?:(?:site|page|main|top|global|left|right)[-_]?)?(?:nav(?:bar|igation)?|menu|sidebar|footer|toc|cookies?(?:[-_]\w+)?)(?:\s|$)/i;

/** Whether an element holds what a site puts around every page. */
export function isBoilerplate({ name, attributes }: Element): boolean {
  if (!BOXES.has(name)) return name === "nav" || name === "footer";
  const { role = "", id = "", class: classes = "" } = attributes;
  return SIDE_ROLES.has(role) || SIDE_NAME.test(`${id} ${classes}`);
}

/** Where a link leads, unless that is this page or a script. */
export function targetOf({ attributes: { href = "" } }: Element): string | undefined {
  const target = href.trim();
  if (!target || /^(?:#|javascript:|data:)/i.test(target)) return undefined;
  return target
    .replace(/[\s|«»]/g, encodeURIComponent)
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");
}
