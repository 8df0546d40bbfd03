// The view of the request in hand. Only the messages that differ from the last request's are read and priced.
import type { Fields } from "../check.js";
import type { Call, Message } from "../formats/message.js";
import type { Request } from "../formats/read.js";
import { argumentsOf } from "../rules/arguments.js";
import type { Price } from "./net/tokens.js";
import { contentsOf, type Text, type Texts } from "./texts.js";

export interface Entry {
  readonly raw: unknown;
  readonly message: Message;
  readonly texts: readonly Text[];
  readonly tokens: number;
}

export function entryOf(texts: Texts, price: Price, message: Message, raw: unknown): Entry {
  return { raw, message, texts: contentsOf(message).map((content) => texts.add(content)), tokens: price(message, raw) };
}

/** What a harness would run. */
export function parsedAction(call: Call): string {
  return JSON.stringify(argumentsOf(call));
}

function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length && keys.every((key) => sameValue((a as Fields)[key], (b as Fields)[key]))
  );
}

export class Shown {
  readonly entries: Entry[] = [];
  /** The last view's own objects. A fold writes equal messages anew, and these are compared by value only once. */
  #last: readonly unknown[] = [];
  /** The tokens of the first 0, 1, 2… messages. */
  readonly #sums = [0];
  /** The history's own messages, which most views are mostly made of. */
  readonly #known = new Map<unknown, Entry>();

  constructor(
    readonly request: Request,
    readonly texts: Texts,
    readonly price: Price,
  ) {}

  know(entry: Entry): void {
    this.#known.set(entry.raw, entry);
  }

  tokensOfFirst(count: number): number {
    return this.#sums[count]!;
  }

  /** Takes the next view. Gives the number of messages with which both begin, and those that are not the history's. */
  update(view: readonly unknown[], opening: number): { shared: number; written: Entry[] } {
    const { entries, request } = this;
    let shared = 0;
    const last = this.#last;
    const most = Math.min(view.length, last.length);
    while (shared < most && (view[shared] === last[shared] || sameValue(view[shared], last[shared]))) shared++;
    this.#last = view.slice();
    for (const gone of entries.splice(shared)) for (const text of gone.texts) text.inView--;
    this.#sums.length = shared + 1;

    const written: Entry[] = [];
    for (let at = shared; at < view.length; at++) {
      const raw = view[at] as Fields;
      let entry = this.#known.get(raw);
      if (!entry) {
        const { format, model, provider } = request;
        const message = format.readMessage(raw, { model, provider, afterOpening: at >= opening });
        entry = entryOf(this.texts, this.price, message, raw);
        written.push(entry);
      }
      entries.push(entry);
      this.#sums.push(this.#sums[at]! + entry.tokens);
      for (const text of entry.texts) text.inView++;
    }
    return { shared, written };
  }
}
