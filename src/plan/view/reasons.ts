/** The rules that change a result, as the report names them. */
export const REASONS = [
  "packed",
  "over its limit",
  "repeat",
  "only changes",
  "refers to a hidden read",
  "cut to fit",
  "summary",
  "replaced by a newer state",
  "old",
  "cache expired",
  "tool loaded",
  "fold asked for",
  "window full",
  "too many attachments",
] as const;

export type Reason = (typeof REASONS)[number];
