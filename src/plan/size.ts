// What a result and a step add to the view as they stand.
import type { Media } from "../formats/message.js";
import { countMedia } from "./count.js";
import type { ViewResult, ViewStep } from "./entries.js";

export interface Size {
  readonly tokens: number;
  readonly mediaBytes: number;
  readonly mediaCount: number;
}

export function mediaShown({ fate, form, truth }: ViewResult): Media | undefined {
  return fate !== "dropped" && form?.keepsMedia !== false ? truth.media : undefined;
}

export function sizeOfStep(step: ViewStep, unit: number): Size {
  const { messageTokens: own, dropped } = step;
  const size = { tokens: own.system + (dropped === "all" ? 0 : own.user), mediaBytes: 0, mediaCount: 0 };
  if (!dropped) size.tokens += own.actions + (step.thinkingRemoved ? 0 : own.thinking);
  for (const result of step.results) {
    const media = mediaShown(result);
    size.tokens += result.tokens + countMedia(media, unit);
    size.mediaBytes += media?.bytes ?? 0;
    size.mediaCount += media?.count ?? 0;
  }
  for (const { role, media } of step.messages) {
    if (!media || (dropped && (role !== "user" || dropped === "all"))) continue;
    size.mediaBytes += media.bytes;
    size.mediaCount += media.count;
  }
  return size;
}
