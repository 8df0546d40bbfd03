// What a wire format must do. A format reads and writes single messages; steps and decisions are not its business.
import type { Fields } from "../check.js";
import type { Message } from "./message.js";
import type { Provider } from "./models.js";

/** What a request says outside its messages. */
export interface Envelope {
  readonly model: string | undefined;
  /** The request's limit on the reply. */
  readonly reserve: number | undefined;
  /** The leaves of the system text and the tool schemas. */
  readonly preamble: readonly string[];
  /** How many tools it declares. */
  readonly toolCount: number;
  /** The request tells the provider to drop thinking whose history changed, rather than refuse it. */
  readonly dropsStaleThinking?: boolean;
  /** The field by which the request continues a history that the server holds. */
  readonly serverHistory?: string | undefined;
}

export interface Reading {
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
}

export interface Edit {
  /** One entry for each result of the message: its new form, `"remove"`, or `undefined` to leave it. */
  readonly results: readonly (Replacement | "remove" | undefined)[];
  readonly removeThinking: boolean;
}

export interface ToolSpec {
  readonly name: string;
  readonly description: string;
  readonly schema: {
    type: "object";
    properties: Record<string, Record<string, unknown>>;
    required: string[];
    additionalProperties: false;
  };
}

/** What a provider accepts in one request, beside tokens. */
export interface MediaLimit {
  readonly bytes: number;
  readonly count: number;
}

export interface Format<Name extends string = string, Tool = unknown> {
  readonly name: Name;
  /** The field of a request body that holds the messages. */
  readonly listKey: string;
  /** Another field that may hold them. */
  readonly otherListKey?: string;
  /** Whose way of counting applies when the request names no model that pinfold knows. Default: OpenAI's. */
  readonly provider?: Provider;
  /** The messages that a shorthand such as a lone string stands for, if `list` is one. */
  expand?(list: unknown): Fields[] | undefined;
  /** Whether the message has a shape that no other format has. */
  ownsMessage(message: Fields): boolean;
  /** The same for the fields around the messages; asked when no message tells. */
  ownsBody?(body: Fields): boolean;
  readEnvelope(body: Fields): Envelope;
  /** Runs on every message of every request, so it scans no text. Throws a `Fault` for what is malformed. */
  readMessage(message: Fields, reading: Reading): Message;
  /** A copy of the message with the edit made, or `undefined` if nothing is left of it. */
  rewrite(message: Fields, edit: Edit): unknown;
  /** A user-role message with this text, to stand where `messages[index]` stood. */
  notice(text: string, messages: readonly Fields[], index: number): unknown;
  /** Repairs a view from which messages were removed, where the provider has rules on their order. */
  mend?(view: readonly unknown[]): unknown[];
  tool(spec: ToolSpec): Tool;
}
