import { PinfoldError } from "../errors.js";
import { type End, isSameConversation } from "./end.js";
import type { EntryKind } from "./entry.js";

const DELETED = "the conversation was deleted since this writer read it; read it again";

/**
 * Thrown when the log is not as the writer expected. Nothing was written or deleted.
 *
 * @example
 * if (error instanceof ConflictError) setMessages((await conversation.log()).messages);
 */
export class ConflictError extends PinfoldError {
  /** Where the log does end. */
  readonly position: number;
  /** The conversation that the writer knew was deleted. Its writes are refused until it reads the log again. */
  readonly deleted: boolean;

  constructor(kind: EntryKind, at: number, position: number, deleted = false, why?: string) {
    const cause = why ?? (at < position ? `other ${kind} stand at ${at}` : `${at} is past the end`);
    super("conflict", why ? "" : "at", deleted ? DELETED : `${cause}; the conversation ends at ${position}`);
    this.position = position;
    this.deleted = deleted;
  }
}

/** For a writer who knew `generation`, and finds that the log has moved on to `end`. */
export function staleWriter(generation: string | undefined, end: End, kind: EntryKind = "messages"): ConflictError {
  const deleted = generation !== undefined && !isSameConversation(generation, end.generation);
  const why = "another writer has changed the conversation since this one read it; read it again";
  return new ConflictError(kind, end[kind], end[kind], deleted, why);
}
