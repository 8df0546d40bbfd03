// How an element looks, from its name, its style and what it stands in: hidden, struck out, raised, a block, a link.
import { type Element, LINES, LISTS, PARAGRAPHS, PREFORMATTED, TABLE_PARTS } from "./elements.js";
import type { Mark } from "./markdown.js";
import type { Values } from "./style.js";

/** What an element passes on to all that it holds. */
export interface Look {
  /** What its text is written between. A mark that says it is hidden comes first. */
  readonly marks: readonly Mark[];
  /** Why nothing in it can be seen. `isInvisible` and `isTiny` are the kinds of hiding that a child can undo. */
  readonly hidden?: Mark | undefined;
  readonly isInvisible?: boolean;
  readonly isTiny?: boolean;
  /** As CSS's `white-space`. */
  readonly spacing?: string;
  readonly isDisabled?: boolean;
  /** In SVG, only a `text` element's text is drawn. */
  readonly isDrawing?: boolean;
  /** In a heading or a term, blocks do not break the line. */
  readonly isOneLine?: boolean;
  /** Whether it sets each child apart, as a flexible box does. */
  readonly isFlex?: boolean;
  readonly list?: List;
}

export interface List {
  readonly depth: number;
  readonly type: string | undefined;
  readonly step: number;
  readonly hidden: Mark | undefined;
  /** The number of the next item, or `NaN` where that is not known. */
  next: number;
}

export const HIDDEN: Mark = { open: "«hidden: ", close: "»" };
export const COLLAPSED: Mark = { open: "«collapsed: ", close: "»" };
export const DOUBTFUL: Mark = { open: "«maybe hidden: ", close: "»" };
const STRUCK: Mark = { open: "~~", close: "~~" };
/** Each line repeats its marks, so their number is bounded. */
const MOST_MARKS = 12;

export const marked = (look: Look, mark: Mark): Look =>
  look.marks.length < MOST_MARKS && !look.marks.includes(mark) ? { ...look, marks: [...look.marks, mark] } : look;

/** The look with its first mark brought up to date. */
export function veiled(look: Look): Look {
  const veil = look.isInvisible || look.isTiny ? HIDDEN : look.hidden;
  const others = look.marks.filter(({ close }) => close !== "»");
  return { ...look, marks: veil ? [veil, ...others] : others };
}

/** Whether an element takes no place on the screen. */
export function isGone({ name, attributes, isForeign }: Element, { display }: Values): boolean {
  if (display === "contents") return /^(?:object|canvas|img)$/.test(name);
  if (display) return display === "none";
  if (name === "datalist" || (name === "dialog" && attributes.open === undefined)) return true;
  return !isForeign && (attributes.hidden !== undefined || (attributes.popover !== undefined && name !== "dialog"));
}

/** How many line ends set an element apart. */
export function breaksOf({ name, attributes }: Element, style: Values, outer: Look): number {
  const isPopup = name === "dialog" || attributes.popover !== undefined;
  const { display = "", float = "none", position = isPopup ? "absolute" : "" } = style;
  const isOwnBox =
    (outer.isFlex && name !== "wbr") || float !== "none" || position === "absolute" || position === "fixed";
  if (name !== "p" && (display === "contents" || (display.startsWith("inline") && !isOwnBox))) return 0;
  if (PARAGRAPHS.has(name)) return outer.list ? 1 : 2;
  if (LINES.has(name) || name === "legend" || name === "caption" || name === "tr" || name === "mtr") return 1;
  if (/^(?:block|flex|grid|list-item|flow-root|table(?:-row)?)$/.test(display) && !outer.isFlex) return 1;
  return isOwnBox || display === "table-cell" || TABLE_PARTS.has(name) || /^(?:text|mtd)$/.test(name) ? SPACE : 0;
}
/** Less than a line end: a space. */
export const SPACE = 0.5;

export function lookOf(element: Element, style: Values, outer: Look): Look {
  const { name, attributes } = element;
  const { display = "", visibility, opacity, "font-size": size } = style;
  let look = outer;
  const set = (more: Partial<Look>): void => {
    look = { ...look, ...more };
  };
  const isOff = isGone(element, style) || Number.parseFloat(opacity!) === 0;
  if (isOff && !style.mayShow) set({ hidden: HIDDEN });
  else if (isOff || style.mayHide) set({ hidden: outer.hidden ?? DOUBTFUL });
  if (visibility === "visible") set({ isInvisible: false });
  else if (visibility === "hidden" || visibility === "collapse")
    set(style.mayShow ? { hidden: look.hidden ?? DOUBTFUL } : { isInvisible: true });
  if (size && !/\dem|%/.test(size)) set({ isTiny: Number.parseFloat(size) === 0 });
  else if (outer.isTiny && /^(?:button|input|select|textarea)$/.test(name)) set({ isTiny: false });
  if (look !== outer) look = veiled(look);

  const decoration = style["text-decoration"] ?? (/^(?:s|del|strike)$/.test(name) ? "line-through" : "");
  if (decoration.includes("line-through")) look = marked(look, STRUCK);
  const spacing = style["white-space"] ?? (PREFORMATTED.has(name) ? "pre" : undefined);
  if (spacing && spacing !== "inherit") set({ spacing });
  const isFlex = display === "contents" ? outer.isFlex === true : /flex|grid/.test(display);
  if (isFlex !== (outer.isFlex === true)) set({ isFlex });
  if (name === "fieldset" && attributes.disabled !== undefined) set({ isDisabled: true });
  if (name === "svg" || name === "text" || name === "foreignobject") set({ isDrawing: name === "svg" });
  if (LISTS.has(name)) set({ list: listOf(element, style, look) });
  return look;
}

function listOf({ name, attributes, children }: Element, style: Values, outer: Look): List {
  const isReversed = attributes.reversed !== undefined;
  const start = Number.parseInt(attributes.start!, 10);
  // A reversed list starts at its number of items, which is sure only where they are all plain.
  const isPlain = (item: Element): boolean =>
    item.name === "li" && Object.keys(item.attributes).length === 0 && item.children.every(holdsNoItem);
  const items = isReversed ? children.filter((child) => typeof child !== "string") : [];
  const first = !isReversed ? 1 : items.every(isPlain) ? items.length : Number.NaN;
  return {
    depth: (outer.list?.depth ?? 0) + 1,
    type: name === "ol" && !style.counter ? (style["list-style"] ?? attributes.type ?? "1") : undefined,
    hidden: outer.hidden,
    step: isReversed ? -1 : 1,
    next: Number.isNaN(start) ? first : start,
  };
}

const holdsNoItem = (node: Element | string): boolean =>
  typeof node === "string" || LISTS.has(node.name) || (node.name !== "li" && node.children.every(holdsNoItem));

/** Counts an item, and gives its number as the browser draws it. Where that is not sure, it gives a dash. */
export function bulletOf(item: Element, style: Values, { list, hidden }: Look): string {
  if (!list || isGone(item, style) || (style.display ?? "list-item") !== "list-item") return "-";
  const value = Number.parseInt(item.attributes.value!, 10);
  const isUnsure = style.counter || hidden !== list.hidden;
  const number = isUnsure ? Number.NaN : Number.isNaN(value) ? list.next : value;
  list.next = number + list.step;
  const type = list.type && (style["list-style"] ?? item.attributes.type ?? list.type);
  if ((type === "1" || type === "decimal") && !Number.isNaN(number)) return `${number}.`;
  const a = /^(?:a|lower-(?:alpha|latin))$/.test(type!) ? 97 : /^(?:A|upper-(?:alpha|latin))$/.test(type!) ? 65 : 0;
  return a && number >= 1 && number <= 26 ? `${String.fromCharCode(a + number - 1)}.` : "-";
}
