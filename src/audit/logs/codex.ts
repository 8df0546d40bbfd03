// Codex CLI's rollout files: the items of the Responses API in order, among records that are only for its own display.
import { type Fields, isFields } from "../../check.js";
import { tokensOf } from "../usage.js";
import { countOf, partLabel, type RecordedRun, timeOf, type Usage } from "./run.js";

const RECORD_TYPES = ["session_meta", "response_item", "turn_context", "event_msg", "compacted"];
/** Kept in the history for undo, and never sent. */
const LOCAL_ITEM = "ghost_snapshot";

/** Early versions wrote a header and then bare items. */
export const isCodex = (record: Fields): boolean =>
  (RECORD_TYPES.includes(record.type as string) && isFields(record.payload)) ||
  "record_type" in record ||
  ("id" in record && "timestamp" in record && "instructions" in record);

const isUsers = (item: Fields): boolean => item.role === "user";
const isModels = (item: Fields): boolean => item.role === "assistant" || /_call$|^reasoning$/.test(String(item.type));

/** The history between two compactions. */
class Part {
  readonly items: Fields[] = [];
  readonly usage: Usage[] = [];
  model: string | undefined;
  /** When the last item that is not the model's was written, which is when a request can be made. */
  #inputTime: number | undefined;
  /** The request of the newest response, until it is charged. */
  #uncharged: Pick<Usage, "messages" | "time"> | undefined;
  /** Some versions write a response's count before its items. */
  #chargedAhead = false;

  add({ internal_chat_message_metadata_passthrough, ...item }: Fields, time?: number): void {
    if (item.type === LOCAL_ITEM) return;
    if (!isModels(item)) this.#inputTime = time;
    else if (!isModels(this.items.at(-1) ?? {})) {
      this.#uncharged = this.#chargedAhead ? undefined : { messages: this.items.length, time: this.#inputTime };
    }
    if (isModels(item) || isUsers(item)) this.#chargedAhead = false;
    this.items.push(item);
  }

  charge(usage: Omit<Usage, "messages">): void {
    this.usage.push({ ...usage, ...(this.#uncharged ?? { messages: this.items.length, time: this.#inputTime }) });
    this.#chargedAhead = !this.#uncharged;
    this.#uncharged = undefined;
  }

  rollBack(turns: number): void {
    const { items, usage } = this;
    for (let left = turns; left > 0 && items.some(isUsers); left--) items.length = items.findLastIndex(isUsers);
    const messages = items.length;
    for (let at = usage.length - 1; at >= 0 && usage[at]!.messages > messages; at--)
      usage[at] = { ...usage[at]!, messages };
    this.#uncharged = undefined;
  }

  /** The part with which Codex goes on after it has compacted. */
  compacted({ replacement_history: history, message }: Fields, time: number | undefined): Part {
    const summary = { type: "message", role: "user", content: [{ type: "input_text", text: String(message ?? "") }] };
    const items = Array.isArray(history) ? history.filter(isFields) : [...this.items.filter(isUsers), summary];
    const next = new Part();
    for (const item of items) next.add(item, time);
    next.#uncharged = undefined;
    next.model = this.model;
    return next;
  }
}

/** For newer models the instructions are an item too, and are sent only as that. */
function bodyOf({ items, model }: Part, instructions: unknown): Fields {
  const holdsThem = ({ content }: Fields): boolean =>
    Array.isArray(content) && content.some((block) => isFields(block) && block.text === instructions);
  return { model, instructions: items.some(holdsThem) ? undefined : instructions, input: items };
}

export function readCodex(records: readonly Fields[]): RecordedRun[] {
  const parts = [new Part()];
  let instructions: unknown;
  let inputSoFar: unknown;
  let lastCall: unknown;
  for (const record of records) {
    const part = parts.at(-1)!;
    const { type, payload } = record;
    const time = timeOf(record.timestamp);
    if (!isFields(payload)) {
      if (typeof type === "string") part.add(record);
    } else if (type === "response_item") {
      part.add(payload, time);
      lastCall = payload.call_id ?? lastCall;
    } else if (type === "compacted") parts.push(part.compacted(payload, time));
    else if (type === "turn_context" && typeof payload.model === "string") part.model = payload.model;
    else if (type === "session_meta" && isFields(payload.base_instructions))
      instructions = payload.base_instructions.text;
    else if (payload.type === "thread_rolled_back") part.rollBack(Number(payload.num_turns));
    else if (payload.type === "token_count" && isFields(payload.info)) {
      const { last_token_usage: last, total_token_usage: total } = payload.info;
      if (!isFields(last) || !isFields(total)) continue;
      // A count is written again whenever the rate limits change. Only one that moves the total is a request's.
      if (total.input_tokens === inputSoFar) continue;
      inputSoFar = total.input_tokens;
      const id = lastCall === undefined ? undefined : `${lastCall} ${inputSoFar}`;
      if (countOf(last.input_tokens) > 0) part.charge({ ...tokensOf(last)!, model: part.model, id });
    }
  }
  return parts
    .filter(({ items, usage }) => usage.length > 0 || items.some(isModels))
    .map((part, index, { length }) => ({
      label: partLabel(index, length),
      source: "codex",
      format: "openai-responses",
      body: bodyOf(part, instructions),
      ...(part.usage.length > 0 && { usage: part.usage }),
    }));
}
