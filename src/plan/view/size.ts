// What a result and a step add to the view as they stand.
import type { Media } from "../../formats/message.js";
import type { MediaLimit } from "../../formats/models.js";
import { countMedia } from "./count.js";
import type { Stays, ViewResult, ViewStep } from "./entries.js";

export interface Size {
  readonly tokens: number;
  readonly mediaBytes: number;
  readonly mediaCount: number;
  readonly largePictures: number;
}

export function mediaShown({ fate, form, truth }: ViewResult): Media | undefined {
  return fate !== "dropped" && form?.keepsMedia !== false ? truth.media : undefined;
}

export function sizeOfResult(result: ViewResult, unit: number): Size {
  const media = mediaShown(result);
  return {
    tokens: result.tokens + countMedia(media, unit),
    mediaBytes: media?.bytes ?? 0,
    mediaCount: media?.count ?? 0,
    largePictures: media?.large ?? 0,
  };
}

/** `whole`, once a part of it has gone from one size to another. */
export function resized(whole: Size, from: Size, to: Size): Size {
  return {
    tokens: whole.tokens - from.tokens + to.tokens,
    mediaBytes: whole.mediaBytes - from.mediaBytes + to.mediaBytes,
    mediaCount: whole.mediaCount - from.mediaCount + to.mediaCount,
    largePictures: whole.largePictures - from.largePictures + to.largePictures,
  };
}

/** The tokens of a step that no fold can take. */
export function lastingTokensOf({ messageTokens: own, results }: ViewStep, stays: Stays): number {
  const firm = results.reduce((sum, { protection, tokens }) => (protection === "firm" ? sum + tokens : sum), 0);
  return own.system + firm + (stays === "nothing" ? 0 : own.user) + (stays === "all" ? own.actions : 0);
}

export function sizeOfStep(step: ViewStep, unit: number): Size {
  const { messageTokens: own, dropped } = step;
  const size = {
    tokens: own.system + (dropped === "all" ? 0 : own.user),
    mediaBytes: 0,
    mediaCount: 0,
    largePictures: 0,
  };
  if (!dropped) size.tokens += own.actions + (step.thinkingRemoved ? 0 : own.thinking);
  const attach = (media: Media | undefined): void => {
    size.mediaBytes += media?.bytes ?? 0;
    size.mediaCount += media?.count ?? 0;
    size.largePictures += media?.large ?? 0;
  };
  for (const result of step.results) {
    size.tokens += result.tokens + countMedia(mediaShown(result), unit);
    attach(mediaShown(result));
  }
  for (const { role, media } of step.messages) if (!dropped || (role === "user" && dropped !== "all")) attach(media);
  return size;
}

/** How many attachments the provider takes in a request of this size. */
export function mostAttachments({ largePictures }: Size, limit: MediaLimit): number {
  return largePictures > 0 ? limit.countWithLarge : limit.count;
}
