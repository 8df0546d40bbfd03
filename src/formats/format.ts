// What a wire format must do. A format reads and writes single messages; steps and decisions are not its business.
import type { Fields } from "../check.js";
import type { Message, Place } from "./message.js";
import type { Provider } from "./models.js";

/** What a request says outside its messages. */
export interface Envelope {
  readonly model: string | undefined;
  /** The request's limit on the reply. */
  readonly reserve: number | undefined;
  /** The leaves of the system text and the tool schemas. */
  readonly preamble: readonly string[];
  /** Where in `preamble` the tools begin. */
  readonly toolsFrom: number;
  /** How many tools are in the prompt. */
  readonly toolCount: number;
  /** The leaves of each tool that is not in the prompt until a message loads it, by name. */
  readonly deferred?: ReadonlyMap<string, () => readonly string[]> | undefined;
  /** The request tells the provider to drop thinking whose history changed, rather than refuse it. */
  readonly dropsStaleThinking?: boolean;
  /** The field by which the request continues a history that the server holds. */
  readonly serverHistory?: string | undefined;
  /** The field that names text which the server holds and puts before the messages. */
  readonly serverPreamble?: string | undefined;
  /** It has a token to continue a reply that was paused, and must repeat the request that got that reply. */
  readonly resumes?: boolean;
}

export interface ReadContext {
  readonly model: string | undefined;
  /** Whose prices apply to media. */
  readonly provider: Provider;
  /** Whether an assistant turn came before this message. */
  readonly afterOpening: boolean;
}

export interface Replacement {
  readonly text: string;
  /** The new text of each of the result's parts, where they were cut one by one. Joined by `\n`, they are `text`. */
  readonly parts?: readonly string[] | undefined;
  /** A capped result keeps its pictures; an elided one does not. */
  readonly keepsMedia: boolean;
  /** An earlier result, whose attachments are shown again after the text if `mayAttach` says so. */
  readonly attach?: Place | undefined;
  /** Deferred tools of Claude's, to which the result refers in place of its text. */
  readonly references?: readonly string[] | undefined;
}

/** A replacement as a format writes it: with the blocks that `attach` stands for. */
export interface Rewritten extends Replacement {
  readonly attached?: readonly Fields[];
}

export interface Edit {
  /** One entry for each result of the message: its new form, `"remove"`, or `undefined` to leave it. */
  readonly results: readonly (Rewritten | "remove" | undefined)[];
  readonly removeThinking: boolean;
}

export interface Format<Name extends string = string> {
  readonly name: Name;
  /** The field of a request body that holds the messages. */
  readonly listKey: string;
  /** Another field that may hold them. */
  readonly otherListKey?: string;
  /** Whose way of counting applies when the request names no model that pinfold knows. Default: OpenAI's. */
  readonly provider?: Provider;
  /** Claude's rules on system messages and cache markers apply, unless the model is known to be another. */
  readonly carriesClaude?: true;
  /** The messages that a shorthand such as a lone string stands for, if `list` is one. */
  expand?(list: unknown): Fields[] | undefined;
  /** Whether the message has a shape that no other format has. */
  ownsMessage(message: Fields): boolean;
  /** The same for the fields around the messages; asked when no message tells. */
  ownsBody?(body: Fields): boolean;
  readEnvelope(body: Fields): Envelope;
  /** Runs on every message of every request, so it scans no text. Throws a `Fault` for what is malformed. */
  readMessage(message: Fields, context: ReadContext): Message;
  /** A copy of the message with the edit made, or `undefined` if nothing is left of it. */
  rewrite(message: Fields, edit: Edit): unknown;
  /** A copy of a user's message with other text for `words[index]`. Default: for text in `content`. */
  reword?(message: Fields, index: number, text: string): unknown;
  /** A user-role message with this text, to stand where `messages[index]` stood. */
  notice(text: string, messages: readonly Fields[], index: number): unknown;
  /** Repairs a view from which messages were removed, where the provider has rules on their order. */
  mend?(view: readonly unknown[]): unknown[];
}
