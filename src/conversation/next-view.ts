// The view that follows those on record. Whether the last one still holds is found by making it again, so this notices
// any cause, a function among the options included, and a change that alters nothing costs no fold.
import { type Compacted, compact } from "../compact.js";
import type { Step } from "../formats/message.js";
import { readRequest } from "../formats/read.js";
import type { Options } from "../options.js";
import { type Scanner, scannerFor, scanning } from "../scan/index.js";
import type { Head, Sent } from "./entry.js";
import type { Stored } from "./read.js";
import { flatten } from "./values.js";

/** A view of the first `position` messages, which hold `steps` assistant turns. */
interface Request extends Sent {
  readonly position: number;
  readonly steps: number;
}

/** The last view of each step count, which is taken to be the one that the model answered. */
function requestsIn(heads: readonly Head[], steps: readonly Step[]): Request[] {
  const byStep = new Map<number, Request>();
  let step = 0;
  for (const { sent, messages: position } of heads) {
    while ((steps[step + 1]?.start ?? position) < position) step++;
    if (sent) byStep.set(step, { ...sent, position, steps: step });
  }
  return [...byStep.values()];
}

/** One for each step count from the first request's on. Where none was made, no time passes. */
function timesOf(requests: readonly Omit<Request, "hash">[]): number[] {
  return requests.flatMap(({ time, steps }, at) => Array((requests[at + 1]?.steps ?? steps + 1) - steps).fill(time));
}

/** A message that the view left alone counts by its place in the truth, which spares reading it. */
function hashOf(scanner: Scanner, view: readonly unknown[], truth: readonly unknown[]): number {
  const places = new Map(truth.map((message, place) => [message, place]));
  const { items } = flatten(
    view.map((message) => places.get(message) ?? message),
    "view",
  );
  return scanning(() => items.reduce<number>((hash, item) => scanner.hash(JSON.stringify(item), hash), 0));
}

/** Signed thinking needs the fold. Without any it only uses a cache that is lost anyway, unless folds are for need alone. */
function wantsFold(steps: readonly Step[], { fold, preset }: Options): boolean {
  const holdsThinking = steps.some(({ messages }) => messages.some(({ thinking }) => thinking.length > 0));
  return holdsThinking || (fold ? fold === "auto" : preset !== "safe");
}

/** pinfold 0.1 recorded no views. And a turn that follows an edited message answered another view than any on record. */
function hasUnknownViews({ generation, from, messages }: Head, steps: readonly Step[]): boolean {
  if (!generation) return true;
  return from !== undefined && messages > from + 1 && steps.some(({ start }) => start > from && start < messages);
}

/** `sent` is its record, unless that is in the log already. */
export function nextView(
  { messages, summaries, heads }: Stored,
  options: Options,
  now: number,
): { view: Compacted<unknown[]>; sent?: Sent } {
  const { steps } = readRequest(messages, options);
  const step = steps.length - 1;
  const scanner = scannerFor(options.backend);
  const requests = requestsIn(heads, steps);
  const earlier = requests.filter((request) => request.steps < step);

  function make(upTo: readonly Omit<Request, "hash">[]): Compacted<unknown[]> {
    const { position, steps: reached } = upTo.at(-1)!;
    const times = options.times?.slice(0, Math.max(0, options.times.length - (step - reached))) ?? timesOf(upTo);
    const foldAt = [...(options.foldAt ?? []), ...upTo.filter(({ folded }) => folded).map((request) => request.steps)];
    return compact(messages.slice(0, position), { ...options, summaries, foldAt, times });
  }

  const unrecorded = heads.findLast((head) => hasUnknownViews(head, steps))?.messages ?? 0;
  const previous = earlier.at(-1);
  const differs =
    unrecorded > (previous?.position ?? 0) ||
    (previous && hashOf(scanner, make(earlier).body, messages) !== previous.hash);
  const folded = step > 0 && differs && wantsFold(steps, options) ? { folded: true as const } : {};

  // Asked again, a view keeps its time: the answer to it may be under way. And a clock may be set back.
  const again = requests.find(({ position }) => position === messages.length);
  const time = again?.time ?? Math.max(now, previous?.time ?? now);
  const view = make([...earlier, { time, position: messages.length, steps: step, ...folded }]);
  const hash = hashOf(scanner, view.body, messages);
  const isOnRecord = again?.hash === hash && again.folded === folded.folded;
  return messages.length === 0 || isOnRecord ? { view } : { view, sent: { time, hash, ...folded } };
}
