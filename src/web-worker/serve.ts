// What the worker does with a job.
import { answerCall } from "../adapters/answer.js";
import { compact } from "../compact.js";
import { type ErrorCode, PinfoldError } from "../errors.js";
import { recall } from "../recall.js";
import type { Token } from "./flatten.js";
import { type Parcel, unpack } from "./pieces.js";
import { flattenResult, rebuild } from "./rebuild.js";

const FUNCTIONS = { compact, recall, answerCall };

export interface Job extends Parcel {
  readonly name: keyof typeof FUNCTIONS;
}

/** Posting keeps the class of the language's own errors, and of no others. */
export type Reply =
  | { readonly result: Token[] }
  | { readonly refusal: readonly [code: ErrorCode, path: string, cause: string] }
  | { readonly error: unknown };

export function serve(job: Job, held: Map<number, readonly Token[]>): Reply {
  const tokens = unpack(job, held);
  try {
    const originals: unknown[] = [];
    const result = Reflect.apply(FUNCTIONS[job.name], undefined, rebuild(tokens, originals) as unknown[]);
    return { result: flattenResult(result, originals) };
  } catch (error) {
    if (!(error instanceof PinfoldError)) return { error };
    const { code, path, message } = error;
    return { refusal: [code, path, path ? message.slice(`${path}: `.length) : message] };
  }
}
