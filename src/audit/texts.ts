// Every text that the history or a view has held, indexed by word, so that a look-up does not read the transcript.
import type { Message } from "../formats/message.js";
import { withoutLineNumbers } from "../rules/line-numbers.js";
import { stringsOf } from "./needs.js";
import { saysAllOf, withoutPlaces } from "./packed.js";

export interface Text {
  readonly content: string;
  /** Without line numbers; made when a quote first asks. */
  bare: string | undefined;
  inHistory: boolean;
  /** How many messages of the current view hold it. */
  inView: number;
}

export type Place = (text: Text) => boolean;
export const HISTORY: Place = (text) => text.inHistory;
export const VIEW: Place = (text) => text.inView > 0;

const WORD = /\w{3,}/g;

export function contentsOf({ words, thinking, other, calls, results }: Message): string[] {
  return [...words, ...thinking, ...other, ...calls.flatMap(stringsOf), ...results.map(({ text }) => text)];
}

export class Texts {
  readonly #all: Text[] = [];
  readonly #byContent = new Map<string, Text>();
  readonly #byWord = new Map<string, Text[]>();

  add(content: string): Text {
    const known = this.#byContent.get(content);
    if (known) return known;
    const text: Text = { content, bare: undefined, inHistory: false, inView: 0 };
    this.#all.push(text);
    this.#byContent.set(content, text);
    for (const word of content.match(WORD) ?? []) {
      const holders = this.#byWord.get(word);
      if (!holders) this.#byWord.set(word, [text]);
      else if (holders.at(-1) !== text) holders.push(text);
    }
    return text;
  }

  /** The texts that hold the rarest word of `whole`. */
  #candidates(whole: string): readonly Text[] {
    let fewest: readonly Text[] = this.#all;
    for (const word of whole.match(WORD) ?? []) {
      const holders = this.#byWord.get(word) ?? [];
      if (holders.length < fewest.length) fewest = holders;
    }
    return fewest;
  }

  withName(place: Place, name: string): Text | undefined {
    return this.#candidates(name).findLast((text) => place(text) && text.content.includes(name));
  }

  /** The newest text that holds the quote unbroken, line numbers aside. */
  withQuote(place: Place, quote: string): Text | undefined {
    // A quote may begin or end inside a word.
    const inner = quote.replace(/^\w+/, "").replace(/\b\w+$/, "");
    const holds = (text: Text): boolean => {
      if (text.content.includes(quote)) return true;
      text.bare ??= withoutLineNumbers(text.content);
      return text.bare.includes(quote);
    };
    return this.#candidates(inner).findLast((text) => place(text) && holds(text));
  }

  /** A text that says all that `whole` does, packed or not. */
  withAllOf(place: Place, whole: string): Text | undefined {
    const said = withoutPlaces(whole);
    const holds = ({ content }: Text): boolean => content === whole || saysAllOf(content, said);
    return this.#candidates(said).findLast((text) => place(text) && holds(text));
  }
}
