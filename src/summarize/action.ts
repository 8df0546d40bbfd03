// When two actions of an agent count as the same.
import { isFields } from "../check.js";

/** The same text for two actions that differ only in the order of their keys. */
export function spellAction(action: unknown): string | undefined {
  return JSON.stringify(action, (_, value: unknown) =>
    isFields(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
}
