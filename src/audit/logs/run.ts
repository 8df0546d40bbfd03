import type { FormatName } from "../../formats/index.js";

/** Tokens by what they are charged as. None includes another. */
export interface Tokens {
  /** Neither read from the cache nor written to it. */
  readonly input: number;
  readonly cacheRead: number;
  readonly cacheWrite: number;
  /** Written to Anthropic's one-hour cache. */
  readonly cacheWriteHour: number;
  readonly output: number;
}

/** What the provider charged for one request. */
export interface Usage extends Tokens {
  /** The request was the first so many messages of the run. One that was rewound stands where its branch began. */
  readonly messages: number;
  readonly model?: string | undefined;
  /** When it was made, in milliseconds. */
  readonly time?: number | undefined;
  /** The same in each file that records it: a session that is resumed or forked copies the one before. */
  readonly id?: string | undefined;
}

/** One history that grew by appending: a session, a sub-agent's run, or the part of either between two compactions. */
export interface RecordedRun {
  /** Tells it from the file's other runs, as in `part 2` or `sub-agent 1`; empty if it is the only one. */
  readonly label: string;
  readonly source: "request" | "claude-code" | "codex";
  /** A request body that holds all of it, for `audit` or `compact`. */
  readonly body: unknown;
  /** Where the source decides it. */
  readonly format: FormatName | undefined;
  /** Each request's charge, in order, where the log has them. */
  readonly usage?: readonly Usage[] | undefined;
}

export function partLabel(index: number, count: number): string {
  return count > 1 ? `part ${index + 1}` : "";
}

/** A count as a log gives it, which may be missing or null. */
export const countOf = (value: unknown): number => (Number.isFinite(value) ? Math.max(0, value as number) : 0);

export const timeOf = (timestamp: unknown): number | undefined => Date.parse(String(timestamp)) || undefined;

/** All that a request sent. */
export const promptOf = ({ input, cacheRead, cacheWrite, cacheWriteHour }: Tokens): number =>
  input + cacheRead + cacheWrite + cacheWriteHour;
