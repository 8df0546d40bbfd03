// A value's keys and values, copied out into a flat list. They are priced, and they show a change made in place.
import type { Fields } from "../check.js";
import { MAX_NESTING } from "../limits.js";
import { tooDeep } from "./fault.js";

/** Whether a block's field says how to cache it. Clients move these from request to request, and they decide nothing. */
export function holdsCacheMarker(key: string): boolean {
  return (
    key === "cache_control" || key === "cachePoint" || key === "prompt_cache_breakpoint" || key === "providerOptions"
  );
}

function collect(value: unknown, path: string, leaves: string[], skipsMarkers: boolean, depth: number): string[] {
  if (typeof value === "string") leaves.push(value);
  else if (typeof value !== "object" || value === null) {
    if (value !== undefined && typeof value !== "function") leaves.push(String(value));
  } else if (depth === MAX_NESTING) {
    throw tooDeep(path);
  } else if (Array.isArray(value)) {
    for (const item of value) collect(item, path, leaves, skipsMarkers, depth + 1);
  } else if (!ArrayBuffer.isView(value)) {
    for (const key of Object.keys(value)) {
      const inner = (value as Fields)[key];
      if (inner === undefined || (skipsMarkers && holdsCacheMarker(key))) continue;
      leaves.push(key);
      if (typeof inner === "string") leaves.push(inner);
      else collect(inner, path, leaves, skipsMarkers, depth + 1);
    }
  }
  return leaves;
}

/** Appends the leaves of data, such as a call's arguments, in which any key is the model's to read. */
export function leavesAt(value: unknown, path: string, leaves: string[] = []): string[] {
  return collect(value, path, leaves, false, 0);
}

/** The same for system text and tools, without their cache markers. */
export function unmarkedLeaves(value: unknown, path: string, leaves: string[] = []): string[] {
  return collect(value, path, leaves, true, 0);
}
