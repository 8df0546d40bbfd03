// Edits quote a file, so what may be one is never packed, and what surely is one is left to the kind for files.
import type { Action } from "./action.js";

const ADDRESS = /\bhttps?:\/\/\S*/g;
const FILE_NAME = /[\w*]\.(?:json\w*|ndjson|ipynb|lock|map|mdx?|markdown|rst|txt|[ct]sv|html?|xml|ya?ml|vue|svelte)\b/i;
/** No agent edits these by their text. */
const NOT_EDITED = /^https?:|\.(?:pdf|docx?|pptx?|xlsx?|epub)$/i;

const namesFile = ({ paths }: Action): boolean => paths.some((path) => !NOT_EDITED.test(path));

export function readsFile(action: Action): boolean {
  return action.verb === "edit" || ((action.verb === "read" || action.verb === "mixed") && namesFile(action));
}

/** Whether the call so much as names a file, which a script or a tool of any name may then print. */
export function mayBeFile(action: Action): boolean {
  if (action.verb === "edit" || action.printsRaw || namesFile(action)) return true;
  return action.texts.some(
    (text) => FILE_NAME.test(text.replace(ADDRESS, "")) || (action.verb === "read" && /^(?:file:|[.~]?\/)/.test(text)),
  );
}
