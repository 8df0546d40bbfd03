import type { ParsedJson } from "../json.js";
import type { Bytes, Intake } from "./body.js";
import type { Outcome } from "./proxy/outcome.js";
import type { Marks } from "./proxy/timeline.js";

export interface Outgoing {
  readonly method: string;
  readonly headers: Headers;
  readonly body: Bytes | string | ReadableStream<Uint8Array> | null;
  readonly signal: AbortSignal;
}

/** All that differs between the places where the app runs: a Worker, and `pinfold proxy` in Node. */
export interface Host {
  readonly version: string;
  /** Whether callers must show one of `PINFOLD_KEYS`. */
  readonly needsKey: boolean;
  readonly intake: Intake;
  /** The largest request that is kept until the provider answers, so that it can be folded and sent again. */
  readonly keptBytes: number;
  /** What the proxy remembers of requests. */
  readonly marks: Marks;
  /** Only a host that sees every request of a conversation, and forgets none, may fold by their times. */
  readonly keepsTimes: boolean;
  /** `parseBody`, or a quicker one that makes use of the path of fields to the messages. */
  parse(bytes: Bytes, path: readonly string[]): ParsedJson;
  /** Calls a provider. It follows no redirect, which would take the provider's key to a host that nobody configured. */
  send(url: URL, request: Outgoing): Promise<Response>;
  /** The body of one of `send`'s answers with its `Content-Encoding` undone, if it can be. */
  decode(answer: Response): ReadableStream<Uint8Array> | null;
  log(line: object): void;
  /** Hears what the proxy did with each request, and the status that the client got. */
  observe?(outcome: Outcome, status: number): void;
}
