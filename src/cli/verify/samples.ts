// The requests at which the two arms are compared.
import { audit } from "../../audit/index.js";
import type { Fields } from "../../check.js";
import { compact } from "../../compact.js";
import { readRequest } from "../../formats/read.js";
import { seededRandom } from "../../ledger/stats/random.js";
import type { Report } from "../../report.js";
import type { Arms } from "./arms.js";

export interface Point {
  readonly arms: Arms;
  readonly step: number;
  /** It is the first so many messages. */
  readonly messages: number;
}

export interface Sample extends Point {
  readonly report: Report;
}

export const requestAt = ({ arms, messages }: Point, arm: "truth" | "view", more: readonly unknown[] = []): Fields => ({
  ...arms[arm],
  [arms.key]: [...arms.messages.slice(0, messages), ...more],
});

/** Where the view differs from the truth. */
export function pointsIn(arms: Arms): Point[] {
  const body = requestAt({ arms, step: 0, messages: Infinity }, "view");
  if (readRequest(body, arms.options).envelope.serverHistory) return [];
  const differing = audit(body, arms.options).series.filter((one) => one.tokensAfter !== one.tokensRecorded);
  return differing.map(({ step, messages }) => ({ arms, step, messages }));
}

/** In a random order, so that a check that is cut short is still a fair sample. */
export function samplesOf(points: readonly Point[], count: number, seed: number): Sample[] {
  const random = seededRandom(seed);
  return points
    .map((point) => ({ point, place: random() }))
    .sort((a, b) => a.place - b.place)
    .slice(0, count)
    .map(({ point }) => ({ ...point, report: compact(requestAt(point, "view"), point.arms.options).report }));
}
