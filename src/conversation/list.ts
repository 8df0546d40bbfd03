import { PinfoldError } from "../errors.js";
import { readHead } from "./entry.js";
import type { Listed } from "./store.js";

/** What a list tells of a conversation. All of it stands at the start of the last entry. */
export type Described = Omit<Listed, "id">;

/** One conversation that cannot be read must not hide the others. */
export function describeFailure(error: unknown): Described {
  if (error instanceof PinfoldError) return { messages: 0, error: error.message };
  throw error;
}

export function describeLast(entry: string, index: number): Described {
  try {
    const { messages, updated } = readHead(entry, index);
    return { messages, ...(updated !== undefined && { updated }) };
  } catch (error) {
    return describeFailure(error);
  }
}

export const newestFirst = (a: Described, b: Described): number => (b.updated ?? 0) - (a.updated ?? 0);
