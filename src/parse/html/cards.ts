// A card may show a badge, a price or a date above its heading. In plain text that would end the card before it.
import { childrenOf, type Element, HEADINGS, isElement, setOf } from "./elements.js";

/** The line that is written above such a card. */
export const CARD_RULE = "---";
/** A heading after more characters than this heads only a part of its element. */
const LONGEST_LEAD = 300;
const BOXES = /* @__PURE__ */ setOf("div article section li a");

/** Whether text stands before an element's heading; `undefined` if it has none near its start. */
function hasLead(box: Element): boolean | undefined {
  let [left, hasText] = [LONGEST_LEAD, false];
  function reachesHeading({ children }: Element): boolean {
    for (const child of children) {
      if (left-- < 0) break;
      if (!isElement(child)) {
        const { length } = child.trim();
        left -= length;
        hasText ||= length > 0;
      } else if (HEADINGS.has(child.name)) return true;
      else if (child.name !== "script" && child.name !== "style" && reachesHeading(child)) return true;
    }
    return false;
  }
  return reachesHeading(box) ? hasText : undefined;
}

/** The children that have text above their heading, where several have a heading. */
export function cardsIn(parent: Element): Set<unknown> | undefined {
  const boxes = parent.children.length > 1 ? childrenOf(parent).filter(({ name }) => BOXES.has(name)) : [];
  if (boxes.length < 2) return undefined;
  const leads = boxes.map(hasLead);
  return leads.filter((lead) => lead !== undefined).length > 1
    ? new Set(boxes.filter((_, at) => leads[at]))
    : undefined;
}
