import type { ParsedJson } from "../json.js";
import type { LedgerRecord } from "../ledger/record.js";
import type { Bytes, Intake } from "./body.js";
import type { Env } from "./env.js";
import type { Outcome } from "./proxy/outcome.js";
import type { Marks } from "./proxy/timeline.js";

/** Hears a body's pieces, and then its end, however that comes. Neither throws. */
export interface Tap {
  piece(bytes: Uint8Array): void;
  end(): unknown;
}

export type WaitUntil = (work: Promise<unknown>) => void;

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
  /** The same answer, whose body `tap` hears as it passes. `waitUntil` lets work outlast a Worker's response. */
  tap(answer: Response, tap: Tap, waitUntil: WaitUntil): Response;
  log(line: object): void;
  /** Gets the record of each request with a history, once its answer has ended. */
  account(record: LedgerRecord, env: Env): void;
  /** Hears what the proxy did with each request, when its answer begins. */
  observe?(outcome: Outcome): void;
}
