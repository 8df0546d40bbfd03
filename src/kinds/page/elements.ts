// What HTML's elements and attributes say of the text in them.
import type { Attributes } from "./tags.js";

const setOf = (names: string): Set<string> => new Set(names.split(" "));

export const HEADINGS = /* @__PURE__ */ setOf("h1 h2 h3 h4 h5 h6 title");
export const PARAGRAPHS = /* @__PURE__ */ setOf(
  "p blockquote section article main header footer nav aside figure form fieldset details dialog hr address dl",
);
export const LINES = /* @__PURE__ */ setOf("div br dd caption figcaption summary legend center body");
/** These stand apart on the screen even where the source has no space. */
export const APART = /* @__PURE__ */ setOf("button label option select textarea input img time text");
export const UNSEEN = /* @__PURE__ */ setOf("script style template");
export const VOID = /* @__PURE__ */ setOf("area base br col embed hr img input link meta source track wbr");

const ICONS = /* @__PURE__ */ setOf("svg i span");
const LONGEST_HIDDEN = 100;

const BOXES = /* @__PURE__ */ setOf("div section header ul ol table form");
const SIDE_ROLES = /* @__PURE__ */ setOf("navigation banner contentinfo search menu menubar");
const SIDE_NAME =
  /(?:^|\s)(?:(?:site|page|main|top|global|left|right)[-_]?)?(?:nav(?:bar|igation)?|menu|sidebar|footer|toc|cookies?(?:[-_]\w+)?)(?:\s|$)/i;

/** Whether an element holds what a site puts around every page. */
export function isBoilerplate(name: string, attributes: Attributes): boolean {
  if (name === "nav" || name === "footer") return true;
  if (!BOXES.has(name) && name !== "aside") return false;
  const { role = "", id = "", class: classes = "" } = attributes;
  return SIDE_ROLES.has(role) || (id !== "" && SIDE_NAME.test(id)) || (classes !== "" && SIDE_NAME.test(classes));
}

export function isMain(name: string, { role }: Attributes): boolean {
  return name === "main" || role === "main";
}

/** Where a link leads, unless that is this page or a script. */
export function targetOf({ href = "" }: Attributes): string | undefined {
  const target = href.trim();
  if (!target || /^(?:#|javascript:|data:)/i.test(target)) return undefined;
  if (!/[\s()]/.test(target)) return target;
  return target.replace(/\s/g, "%20").replaceAll("(", "%28").replaceAll(")", "%29");
}

/** The words for an element that has no text of its own. */
export function wordsFor(name: string, attributes: Attributes): string | undefined {
  if (name === "img") return attributes.alt?.trim() ? `(image: ${attributes.alt})` : undefined;
  if (ICONS.has(name)) return attributes["aria-label"] && `(${attributes["aria-label"]})`;
  if (name === "form") return attributes.action && `(form: ${attributes.method ?? "get"} ${attributes.action})`;
  if (name === "select" || name === "textarea") return attributes.name && `(${name}: ${attributes.name})`;
  if (name === "meta") return attributes.name === "description" ? attributes.content : undefined;
  if (name !== "input") return undefined;
  const { type = "text", value, placeholder, checked } = attributes;
  // A token that a form must send back is short. A framework's saved state is not.
  if (type === "hidden" && (!value || value.length > LONGEST_HIDDEN)) return undefined;
  const facts = [attributes.name, value || placeholder, checked === undefined ? "" : "checked"].filter(Boolean);
  return facts.length > 0 ? `(${type} input: ${facts.join(", ")})` : undefined;
}
