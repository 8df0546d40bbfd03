// Which races are run.
import { KINDS, type Kind } from "./inputs.js";
import type { Times } from "./race.js";

export const JOBS = [
  "lines",
  "failures",
  "stems",
  "tokens",
  "repeats",
  "names",
  "hash",
  "estimateTokens",
  "cap",
  "compact",
] as const;
export type Job = (typeof JOBS)[number];

export const SIZES = [1e3, 1e5, 1e6, 1e7, 1e8];

export interface Entry {
  readonly job: Job;
  readonly kind: Kind;
  /** In characters, or bytes. */
  readonly size: number;
}

export interface Row extends Entry {
  readonly runtime: string;
  readonly times: Times;
}

export const sizeName = (size: number): string => (size < 1e6 ? `${size / 1e3} KB` : `${size / 1e6} MB`);

/** Past 1 MB a race takes seconds, so unless `all` is asked for only these jobs go on. */
const AT_EVERY_SIZE: readonly Job[] = ["estimateTokens", "cap"];

export function entriesUpTo(largest: number, jobs: readonly Job[], all: boolean): Entry[] {
  const entries = KINDS.flatMap((kind) => SIZES.flatMap((size) => jobs.map((job) => ({ job, kind, size }))));
  return entries
    .filter(({ job, size }) => size <= largest && (all || size <= 1e6 || AT_EVERY_SIZE.includes(job)))
    .filter(({ job, kind }) => kind !== "bytes" || (job !== "compact" && job !== "hash"));
}
