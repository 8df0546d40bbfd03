// The words for what a browser draws and does not write: fields, pictures, icons and states.
import { childrenOf, type Element, textOf } from "./elements.js";

/** A token that a form must send back is short. A framework's saved state is not. */
const LONGEST_HIDDEN = 100;
const STATES = ["checked", "selected", "pressed", "disabled"];

const has = ({ attributes }: Element, name: string): boolean => attributes[name] !== undefined;
const said = (...facts: unknown[]): string => facts.filter(Boolean).join(", ");

function optionsOf(select: Element): string {
  const options: { option: Element; isDisabled: boolean }[] = [];
  const gather = (parent: Element, isOff: boolean): void => {
    for (const option of childrenOf(parent)) {
      const isDisabled = isOff || has(option, "disabled");
      if (option.name === "option") options.push({ option, isDisabled });
      else gather(option, isDisabled);
    }
  };
  gather(select, false);
  // A drop-down always shows one option: the last that is marked, or else the first that can be chosen.
  const only =
    options.findLast(({ option }) => has(option, "selected")) ??
    (Number(select.attributes.size) > 1 ? undefined : options.find(({ isDisabled }) => !isDisabled));
  return options
    .map(({ option, isDisabled }) => {
      const isSelected = has(select, "multiple") ? has(option, "selected") : option === only?.option;
      const state = said(isSelected && "selected", isDisabled && "disabled", has(option, "hidden") && "hidden");
      return (option.attributes.label || textOf(option).trim()) + (state && ` (${state})`);
    })
    .join("; ");
}

/** The words that stand for an element and all in it, if it is a field or a picture. */
export function wordsFor(element: Element, isDisabled: boolean): string | undefined {
  const { name, attributes } = element;
  const { placeholder, alt, max, "aria-label": label } = attributes;
  const value = name === "textarea" ? textOf(element).trim() : attributes.value;
  const field = (kind: string, ...facts: unknown[]): string => {
    const all = said(attributes.name, label, ...facts, isDisabled && "disabled");
    return `(${kind}${all && `: ${all}`})`;
  };
  const content = value ? `value "${value}"` : placeholder && `placeholder "${placeholder}"`;
  if (name === "img") return alt?.trim() ? `(image: ${alt})` : undefined;
  if (name === "select") return `${field(name)} ${optionsOf(element)}`;
  if (name === "textarea") return field(name, content);
  if (name === "progress" || name === "meter") return field(name, value && `${value} of ${max ?? 1}`);
  if (name !== "input") return undefined;
  const type = attributes.type?.toLowerCase() || "text";
  if (type === "hidden" && (!value || value.length > LONGEST_HIDDEN)) return "";
  const tick = (type === "checkbox" || type === "radio") && (has(element, "checked") ? "checked" : "not checked");
  return field(`${type} input`, alt, content, tick);
}

/** The state of a control that is built of plain elements. */
export function stateOf({ attributes }: Element): string {
  if (!attributes.role && !attributes["aria-pressed"] && !attributes["aria-disabled"]) return "";
  const states = STATES.map((state) => {
    const value = attributes[`aria-${state}`];
    return value === "true" ? state : value === "false" && state === "checked" && "not checked";
  });
  return said(...states);
}

/** What an icon means. In a table, where a blank cell would mislead, its class or file will do. */
export function labelOf(element: Element, isInCell: boolean): string | undefined {
  const { name, attributes } = element;
  const label =
    attributes["aria-label"] ||
    attributes.title ||
    (element.isForeign ? childrenOf(element, "title").map(textOf)[0] : "");
  if (label || !isInCell || attributes.alt === "" || !/^(?:i|img|svg)$/.test(name)) return label?.trim();
  const drawn = childrenOf(element, "use")[0]?.attributes ?? attributes;
  const hint = (drawn.href ?? drawn["xlink:href"] ?? drawn.src)?.split("/").at(-1) ?? attributes.class;
  return hint && hint.length <= LONGEST_HIDDEN ? `icon: ${hint}` : name === "i" ? undefined : "icon";
}
