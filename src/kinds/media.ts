// What the caller wants left as it is until a fold, as pictures are. No text is ever taken for this by itself.
import type { ResultKind } from "./kind.js";

export const media: ResultKind<"media"> = {
  name: "media",
  recognises: () => false,
  limit: "none",
  chanceOfRecall: 1,
  cut: () => undefined,
  repeats: () => "never",
  staysInPlay: false,
  reportsFailures: false,
};
