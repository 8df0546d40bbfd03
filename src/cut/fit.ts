import type { Preview } from "./preview.js";

/** Markers are priced only once they are written, so a cut tries again with less room until it fits, if it ever does. */
export function fitted(maxTokens: number, attempt: (room: number) => Preview): Preview | undefined {
  let room = maxTokens;
  for (let tries = 0; ; tries++) {
    const preview = attempt(room);
    if (preview.tokens <= maxTokens) return preview;
    if (room === 0) return undefined;
    room = Math.max(0, room - Math.min(preview.tokens - maxTokens, room >> 1) - (4 << tries));
  }
}
