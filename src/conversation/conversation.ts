import { describe } from "../check.js";
import type { Compacted } from "../compact.js";
import { PinfoldError } from "../errors.js";
import { checkOptions, type Options, type Summary } from "../options.js";
import { type Recalled, type RecallQuery, recall } from "../recall.js";
import { type Appended, appendMessages, appendSummaries, checkList } from "./append.js";
import { deleteKnown } from "./delete.js";
import { isAt, type Mark, markOf, readEnd } from "./end.js";
import { type LeftBehind, readAll } from "./read.js";
import { rewind } from "./rewind.js";
import { type Basis, save } from "./save.js";
import type { Store } from "./store.js";
import { checkIsRequest } from "./ui-messages.js";
import { copyOf } from "./values.js";
import { viewOf } from "./view.js";

export const MAX_ID_LENGTH = 200;

const EMPTY: Mark = { position: 0, generation: undefined };

/** Those of `compact`, but for `summaries`, which a conversation keeps in its log. */
export type ConversationOptions<Message = unknown> = Omit<Options<Message>, "summaries">;

/**
 * The truth of one conversation. Every call sees what any writer has stored, and the calls on one object take turns.
 * Once another writer has deleted the conversation or gone back in it, this one must read it again before it writes.
 */
export interface Conversation<Message = unknown> {
  /** The number of messages, which is where the next one goes. */
  position(): Promise<number>;
  /**
   * Adds all of the messages at position `at`, or none, and gives the position after them. If the same messages stand
   * there already it adds nothing, so a retry is safe. Otherwise a wrong position throws a `ConflictError`.
   */
  append(messages: readonly Message[], expected: { at: number }): Promise<number>;
  /**
   * Makes `messages` the conversation, storing only what differs, all or nothing, and gives their number. It throws a
   * `ConflictError` if another writer has changed the messages since this object's last `log` or write. Before either,
   * it can only add to what is stored. After a `log`, go on from its messages: any that the list lacks are left behind.
   */
  save(messages: readonly Message[]): Promise<number>;
  /** Goes back from position `at`, where the log must end, keeping the first `to` messages. Gives `to`. */
  rewind(to: number, expected: { at: number }): Promise<number>;
  /** What `save` and `rewind` have taken out, oldest first. */
  leftBehind(): Promise<LeftBehind<Message>[]>;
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
  /** The present messages and summaries, as they were given. */
  log(): Promise<{ messages: Message[]; summaries: Summary[] }>;
  /**
   * Removes the conversation from its store, and frees the id. It throws a `ConflictError` if the messages have changed
   * since this object read or wrote them. An object that has done neither deletes whatever is there.
   */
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

/** A write may wait for its turn, and the caller may change the items meanwhile. */
function snapshot(kind: "messages" | "summaries", items: readonly unknown[]): unknown[] {
  checkList(kind, items);
  return copyOf(items, kind);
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
  /** The generation that `append` and `rewind` expect. */
  let known: string | undefined;
  /** What `delete` expects. */
  let seen: Mark | undefined;
  /** What `save` expects. `position` and `view` do not move it, since they do not give the caller the messages. */
  let basis: Basis = {};
  let queue: Promise<unknown> = Promise.resolve();

  function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = queue.then(work);
    queue = result.catch(() => {});
    return result;
  }

  function learn(mark: Mark): number {
    known = mark.generation;
    seen = mark;
    return mark.position;
  }

  /** Makes a write that goes on from position `at`. */
  function write(at: number, work: () => Promise<Appended>): Promise<number> {
    return inTurn(async () => {
      const isFollowed = at === 0 || (basis.mark && basis.mark.position === at && basis.mark.generation === known);
      const mark = await work();
      const isPast = (later?: Mark): boolean =>
        !!later && later.generation === mark.generation && later.position > mark.position;
      // A late retry does not take back what this object has learnt since.
      if (isFollowed && !isPast(basis.mark)) Object.assign(basis, { mark, messages: undefined });
      if (!isPast(seen)) learn(mark);
      return mark.position;
    });
  }

  async function view(more: ConversationOptions<Message>, peek: boolean): Promise<Compacted<Message[]>> {
    checkViewOptions(more);
    return inTurn(async () => {
      const { view, stored } = await viewOf(log, { ...options, ...more } as Options, peek);
      known ??= stored.end.generation;
      if (!seen || (!peek && known === stored.end.generation)) seen = markOf(stored.end);
      return view as Compacted<Message[]>;
    });
  }

  return {
    position: () => inTurn(async () => learn(markOf(await readEnd(log)))),
    async append(messages, expected) {
      const [copy, at] = [snapshot("messages", messages), expected?.at];
      return write(at, () => appendMessages(log, copy, { at, generation: known }, options));
    },
    async appendSummaries(summaries, expected) {
      const [copy, at] = [snapshot("summaries", summaries), expected?.at];
      return inTurn(async () => {
        const { position, generation } = await appendSummaries(log, copy, { at, generation: known });
        known = generation;
        return position;
      });
    },
    async save(messages) {
      // A list rests on what had been read when it was handed over, and not on a `log` that is still under way.
      const [copy, restsOn] = [snapshot("messages", messages), basis];
      return inTurn(async () => {
        const mark = await save(log, copy, restsOn, options);
        basis = restsOn;
        return learn(mark);
      });
    },
    rewind: (to, expected) => write(expected?.at, () => rewind(log, to, { at: expected?.at, generation: known })),
    view: (more = {}) => view(more, false),
    peek: (more = {}) => view(more, true),
    recall: (query) =>
      inTurn(async () => {
        const { messages, end } = await readAll(log);
        checkIsRequest(end);
        return recall(messages as Message[], query, options);
      }),
    log: () =>
      inTurn(async () => {
        const { messages, summaries, end } = await readAll(log);
        learn(markOf(end));
        if (!basis.mark || !isAt(end, basis.mark)) basis = { mark: markOf(end) };
        return { messages: messages as Message[], summaries };
      }),
    leftBehind: () =>
      inTurn(async () => {
        const left: LeftBehind<Message>[] = [];
        await readAll(log, left);
        return left;
      }),
    delete: () =>
      inTurn(async () => {
        const mark = seen;
        await (mark ? deleteKnown(log, mark.generation, (end) => isAt(end, mark)) : log.delete());
        seen = EMPTY;
        Object.assign(basis, { mark: EMPTY, messages: undefined, tried: undefined });
      }),
  };
}
