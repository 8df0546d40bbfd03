import { readRequest } from "./formats/read.js";
import { checkOptions, type Options } from "./options.js";
import { planRequest, readSettings, writeView } from "./plan/index.js";
import { type Report, reportOf } from "./report.js";
import { scanning } from "./scan/index.js";

/** The type of one message of a request body or of a bare array. */
export type MessageOf<Body> = Body extends readonly (infer Message)[]
  ? Message
  : ItemOf<Body[keyof Body & ("messages" | "input" | "contents" | "prompt")]>;

type ItemOf<List> = [Extract<List, readonly unknown[]>] extends [never]
  ? unknown
  : Extract<List, readonly unknown[]>[number];

/** Any value. As a constraint it keeps `role: "user"`, in a request that is written in place, from becoming a `string`. */
export type AsWritten =
  "" | true | AsWritten[] | { [key: string]: AsWritten } | NonNullable<unknown> | null | undefined;

export interface Compacted<Body> {
  /** The view: send this, and keep the original as the history. */
  readonly body: Body;
  readonly report: Report;
}

/**
 * Gives a smaller request that the agent can still work from. It is pure: the input is never changed, and messages that
 * stay as they are come back by reference.
 *
 * @example
 * const { body, report } = compact(request, { window: 200_000 });
 * await anthropic.messages.create(body);
 */
export function compact<Body extends AsWritten>(body: Body, options?: Options<MessageOf<Body>>): Compacted<Body>;
export function compact(body: unknown, options: unknown = {}): Compacted<unknown> {
  checkOptions(options);
  const request = readRequest(body, options);
  return scanning(() => {
    const plan = planRequest(request, readSettings(options, request));
    return { body: writeView(body, request, plan), report: reportOf(request, plan) };
  });
}
