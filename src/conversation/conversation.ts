import { describe } from "../check.js";
import type { Compacted } from "../compact.js";
import { PinfoldError } from "../errors.js";
import { checkOptions, type Options, type Summary } from "../options.js";
import { type Recalled, type RecallQuery, recall } from "../recall.js";
import { type Appended, appendMessages, appendSummaries } from "./append.js";
import { readEnd } from "./end.js";
import { readAll } from "./read.js";
import type { Store } from "./store.js";
import { viewOf } from "./view.js";

export const MAX_ID_LENGTH = 200;

/** Those of `compact`, but for `summaries`, which a conversation keeps in its log. */
export type ConversationOptions<Message = unknown> = Omit<Options<Message>, "summaries">;

/**
 * The truth of one conversation. Every call sees what any writer has stored. It remembers only which conversation it
 * knows: once that one is deleted, it appends to no later one of the same id until `position` or `log` has read that.
 */
export interface Conversation<Message = unknown> {
  /** The number of messages, which is where the next one goes. */
  position(): Promise<number>;
  /**
   * Adds all of the messages at position `at`, or none, and gives the position after them. If the same messages stand
   * there already it adds nothing, so a retry is safe. Otherwise a wrong position throws a `ConflictError`.
   */
  append(messages: readonly Message[], expected: { at: number }): Promise<number>;
  /** As `append`, for the summaries that later views use. Here `at` counts summaries. */
  appendSummaries(summaries: readonly Summary[], expected: { at: number }): Promise<number>;
  /**
   * The messages to send now. `options` go over those that the conversation was opened with. It is recorded as a
   * request, so that a later view can fold where the cache has expired, or where other options rewrite what was sent.
   */
  view(options?: ConversationOptions<Message>): Promise<Compacted<Message[]>>;
  /** As `view`, for a view that is not sent, such as a meter's. It records nothing. */
  peek(options?: ConversationOptions<Message>): Promise<Compacted<Message[]>>;
  recall(query: RecallQuery): Promise<Recalled>;
  /** Everything that was appended, as it was. */
  log(): Promise<{ messages: Message[]; summaries: Summary[] }>;
  /** Removes the conversation from its store. The id is then free again. */
  delete(): Promise<void>;
}

export function checkId(id: unknown): void {
  if (typeof id === "string" && id !== "" && id.length <= MAX_ID_LENGTH && id.isWellFormed()) return;
  const cause = `expected a text of 1 to ${MAX_ID_LENGTH} characters, got ${describe(id)}`;
  throw new PinfoldError("invalid_input", "id", cause);
}

/** `source` names the options in the error. */
export function checkNoSummaries({ summaries }: Pick<Options, "summaries">, source: string): void {
  if (summaries === undefined) return;
  throw new PinfoldError("invalid_option", `${source}.summaries`, "a conversation keeps its own; append them to it");
}

function checkViewOptions(options: unknown): void {
  checkOptions(options);
  checkNoSummaries(options, "options");
}

/**
 * Opens a conversation, new or old. `options` are those of `compact`, for its views.
 *
 * @example
 * const conversation = openConversation(memoryStore(), "fix-checkout", { window: 200_000 });
 * await conversation.append([{ role: "user", content: "Fix the checkout test." }], { at: 0 });
 * const { body: messages } = await conversation.view();
 */
export function openConversation<Message = unknown>(
  store: Store,
  id: string,
  options: ConversationOptions<Message> = {},
): Conversation<Message> {
  if (typeof store?.open !== "function") {
    throw new PinfoldError("invalid_input", "store", `expected a store such as memoryStore(), got ${describe(store)}`);
  }
  checkId(id);
  checkViewOptions(options);
  const log = store.open(id);
  let known: string | undefined;

  function learn({ position, generation }: Appended): number {
    known = generation;
    return position;
  }

  async function view(more: ConversationOptions<Message>, peek: boolean): Promise<Compacted<Message[]>> {
    checkViewOptions(more);
    const { view, stored } = await viewOf(log, { ...options, ...more } as Options, peek);
    known ??= stored.end.generation;
    return view as Compacted<Message[]>;
  }

  return {
    position: () => readEnd(log).then(({ messages, generation }) => learn({ position: messages, generation })),
    append: (messages, expected) =>
      appendMessages(log, messages, { at: expected?.at, generation: known }, options).then(learn),
    appendSummaries: (summaries, expected) =>
      appendSummaries(log, summaries, { at: expected?.at, generation: known }).then(learn),
    view: (more = {}) => view(more, false),
    peek: (more = {}) => view(more, true),
    recall: async (query) => recall((await readAll(log)).messages as Message[], query, options),
    async log() {
      const { messages, summaries, end } = await readAll(log);
      known = end.generation;
      return { messages: messages as Message[], summaries };
    },
    delete: () => log.delete(),
  };
}
