// The few CSS properties that change what a page says, from an element's own style and the page's style sheets.
// A rule is applied where names and attributes decide it, as with `.price s.old`. One that also depends on the screen, a
// state or an element's position is only grounds for doubt.
import { type Element, textOf } from "./elements.js";

export type Values = Readonly<Record<string, string | undefined>>;

export interface Style {
  readonly values: Values;
  readonly keys: ReadonlySet<string>;
  readonly parent?: Style | undefined;
}

interface Declaration {
  readonly property: string;
  readonly value: string;
  /** The greater one wins: `!important` first, then an element's own style, then specificity, then order. */
  readonly weight: number;
}

interface Rule {
  /** What the element must have: `p`, `.note`, `#top`. */
  readonly parts: readonly string[];
  /** What elements around it must have, from the inside out. `>` marks one that must be the very next. */
  readonly above: readonly (readonly string[])[];
  readonly isSure: boolean;
  readonly declarations: readonly Declaration[];
}

const DECLARATION =
  /(?:^|;)\s*(display|visibility|opacity|font-size|white-space|vertical-align|text-decoration|list-style|float|position|counter)(?:-line|-type|-reset|-set|-increment)?\s*:([^;!]*)(!\s*important)?/g;
const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)/g;
const PART = /\[[^\]]*\]|[.#]?(?:[\w-]|\\.|[^\0-~])+|[*>]/g;
/** What a selector may ask that is not checked: a state, a position, a part of an attribute's value. */
const UNKNOWN = /(?<!\\):[\w-]+(?:\((?:[^()]|\([^()]*\))*\))?|\[[^\]]*(?:[~|^$*]=|\s)[^\]]*\]/g;
/** Ways to hide text that depend on the layout or on what lies behind it. */
const OUT_OF_SIGHT =
  /(?:^|[;\s])(?:content-visibility: ?hidden|(?:max-)?(?:height|width): ?0(?:px)?(?![^;])|(?:left|top|text-indent): ?-\d{4}|color: ?transparent)/i;
/** What a linked sheet, which pinfold cannot see, is likely to say. */
const USUAL = "@likely{.hidden,.hide,.d-none,.is-hidden,.invisible{display:none}}";
const [SPECIFIC, OWN, IMPORTANT] = [1e6, 1e13, 1e14];
/** With more rules than this for one class, the earliest are forgotten, so that time stays linear. */
const MOST_RULES = 32;
const LONGEST_SELECTOR = 200;

const keyOf = (part: string): string => (/^\w/.test(part) ? part.toLowerCase() : part.replace(/["'\\]/g, ""));

function standsIn(parent: Style | undefined, above: Rule["above"]): boolean {
  let found = 0;
  for (let next = parent; next && found < above.length; next = next.parent) {
    const { keys } = next;
    if (above[found]!.every((part) => part === ">" || keys.has(part))) found++;
    else if (above[found]!.includes(">")) return false;
  }
  return found === above.length;
}

function declarationsOf(css: string, weight: number): Declaration[] {
  return Array.from(css.toLowerCase().matchAll(DECLARATION), ([, property, value, isImportant]) => ({
    property: property!,
    value: value!.trim(),
    weight: weight + (isImportant ? IMPORTANT : 0),
  })).slice(-MOST_RULES);
}

const hides = ({ property, value }: Declaration): boolean | undefined =>
  property === "display" ? value === "none" : property === "visibility" ? value !== "visible" : undefined;

export class Sheet {
  /** Each rule is under the last of its parts. */
  readonly #rules = new Map<string, Rule[]>();
  #count = 0;
  #hasAttributes = false;

  constructor(styles: readonly Element[]) {
    this.#read(USUAL);
    for (const style of styles) {
      const { media } = style.attributes;
      this.#read(media ? `@media ${media}{${textOf(style)}}` : textOf(style));
    }
  }

  #read(css: string): void {
    const pieces = css.replace(COMMENT, "").split(/([{}])/);
    const open: { head: string; isSure: boolean; isPrint: boolean }[] = [];
    for (let at = 1; at < pieces.length; at += 2) {
      const text = pieces[at - 1]!;
      if (pieces[at] === "{") {
        const head = text.slice(text.lastIndexOf(";") + 1).trim();
        const outer = open.at(-1);
        const isSure = !outer || (outer.isSure && /^@media (?:all|screen)$/.test(outer.head));
        open.push({ head, isSure, isPrint: outer?.isPrint || /^@media print$/.test(head) });
        continue;
      }
      const block = open.pop();
      const declarations = block && !block.isPrint ? declarationsOf(text, this.#count++) : [];
      if (declarations.length > 0)
        for (const one of block!.head.split(",")) this.#add(one.trim(), block!.isSure, declarations);
    }
  }

  #add(selector: string, isSure: boolean, declarations: readonly Declaration[]): void {
    if (selector.length > LONGEST_SELECTOR || /::|:before|:after/.test(selector)) return;
    const known = selector.replace(UNKNOWN, "");
    const [parts, ...above] = known
      .replace(/\s*>/g, "> ")
      .split(/[\s+~]+/)
      .map((compound) => compound.match(PART)?.map(keyOf) ?? [])
      .reverse();
    const key = parts!.at(-1);
    if (!key || key === "*") return;
    const specificity = [parts!, ...above]
      .flat()
      .reduce((sum, part) => sum + (part[0] === "#" ? 100 : /^\w/.test(part) ? 1 : part.length > 1 ? 10 : 0), 0);
    const rules = this.#rules.get(key) ?? [];
    this.#rules.set(key, rules);
    this.#hasAttributes ||= known.includes("[");
    rules.push({
      parts: parts!,
      above: /[+~]/.test(known) ? [] : above,
      isSure: isSure && known === selector && !/[+~]/.test(known),
      declarations: declarations.map((one) => ({ ...one, weight: one.weight + SPECIFIC * specificity })),
    });
    if (rules.length > MOST_RULES) rules.shift();
  }

  /** Every part of a selector that the element matches. */
  #keysOf({ name, attributes }: Element): Set<string> {
    // The body stands for the `html` element too.
    const keys = new Set([name, "*", name === "body" ? "html" : name]);
    if (attributes.id) keys.add(`#${attributes.id}`);
    for (const one of attributes.class?.split(/\s+/) ?? []) keys.add(`.${one}`);
    if (this.#hasAttributes) for (const key in attributes) keys.add(`[${key}]`).add(`[${key}=${attributes[key]}]`);
    return keys;
  }

  /** Beside the properties, `mayHide` and `mayShow` are set where a rule that may apply would do so. */
  styleOf(element: Element, parent: Style | undefined): Style {
    const { style: own, display, visibility } = element.attributes;
    const keys = this.#keysOf(element);
    const sure = own ? declarationsOf(own.replace(COMMENT, ""), OWN) : [];
    const unsure: Declaration[] = [];
    for (const key of keys) {
      for (const { parts, above, isSure, declarations } of this.#rules.get(key) ?? []) {
        if (!parts.every((part) => keys.has(part)) || !standsIn(parent, above)) continue;
        // `li:empty` would cast doubt on every `li`.
        if (isSure || /^[.#[]/.test(key) || above.length > 0) (isSure ? sure : unsure).push(...declarations);
      }
    }
    const values: Record<string, string | undefined> = element.isForeign ? { display, visibility } : {};
    const settled: string[] = [];
    for (const { property, value, weight } of sure.sort((a, b) => a.weight - b.weight)) {
      values[property] = value;
      if (weight >= OWN) settled.push(property);
    }
    for (const one of unsure) {
      if (hides(one) === undefined || (settled.includes(one.property) && one.weight < IMPORTANT)) continue;
      values[hides(one) ? "mayHide" : "mayShow"] = one.value;
    }
    if (own && OUT_OF_SIGHT.test(own)) values.mayHide = own;
    return { values, keys, parent };
  }
}
