import { OPTIONS } from "../../../examples/checkout/run.js";
import type { Example, Source } from "../engine/open.js";
import { type Place, START } from "./place.js";

interface Shown {
  readonly link: string;
  readonly source: Source;
  readonly place: Place;
}

const shown = (example: Example, link: string, name: string, place: Partial<Place> = {}): Shown => ({
  link,
  source: { name: `Example: ${name}`, data: { example } },
  place: { ...START, ...place },
});

export const EXAMPLES = [
  // It opens on the request that first holds its test log.
  shown("coding", "a coding agent", "an agent fixes a checkout test", { options: OPTIONS, picked: 2 }),
  shown("research", "a research agent", "an agent books a ferry"),
  shown("table", "a table to query", "a table of sailings", {
    asked: { question: "Is any sailing cancelled?", caller: "tool" },
  }),
] as const;

export const isExample = (source: Source): boolean => typeof source.data === "object" && "example" in source.data;
