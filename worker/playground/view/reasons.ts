import type { Reason } from "../../../src/report.js";

/** Each of the report's reasons, for someone who has not read the manual. */
export const REASON_WORDS: Readonly<Record<Reason, string>> = {
  packed: "the same, in fewer tokens",
  "over its limit": "over the size limit for its kind",
  repeat: "the view already shows this text",
  "only changes": "only what differs from an earlier result",
  "refers to a hidden read": "it points to a read that is cut or gone, so that read's ref is added",
  "cut to fit": "cut further, to fit the window",
  summary: "a model's summary stands for it",
  "replaced by a newer state": "a newer state replaced it",
  old: "old, and a fold paid for itself",
  "cache expired": "old, and the prompt cache had expired",
  "tool loaded": "old, and loading a tool had forfeited the prompt cache",
  "fold asked for": "old, and a fold was asked for",
  "window full": "the window was full",
  "too many attachments": "over the provider's limit for attachments",
};
