// From a ref to its text, in the history itself. The hash decides; the position is only where to look first.

import { unmarkedLeaves } from "../formats/leaves.js";
import { attachedText, describeAttachment } from "../formats/media/describe.js";
import type { Message, Place, Result, Step } from "../formats/message.js";
import { writeMessage } from "../formats/transcript.js";
import { addHashes, hashStep, hashText, type Ref, subtractHashes } from "../refs.js";
import { brief } from "../text/clip.js";
import { countLineEnds } from "../text/lines.js";
import { lineRange, marker } from "../text/markers.js";
import type { History } from "./history.js";

export interface Found {
  /** Exactly the text whose lines the markers count. */
  readonly text: string;
  /** What else the result held, to be said after any part of the text: whose lines are whose, and its attachments. */
  readonly notes: readonly string[];
  /** For a result's ref: the result, and where it is. */
  readonly result?: Result;
  readonly place?: Place;
  readonly step?: Step;
}

/** Enough for a title and its address. */
const MAX_LABEL = 300;
/** A result with more attachments than this has the rest counted, not described. */
const MAX_DESCRIBED = 8;

function sourceNotes({ text, parts = [text], sources = [] }: Result): string[] {
  let last = 0;
  return sources.flatMap((source, at) => {
    const first = last + 1;
    last = first + countLineEnds(parts[at]!);
    return source ? marker(`the source of ${lineRange(first, last)}: ${brief(source, MAX_LABEL)}`) : [];
  });
}

function attachmentNotes({ attachments = [] }: Result): string[] {
  const texts = attachments.map(attachedText);
  const label = (at: number): string => brief(describeAttachment(attachments[at]!), MAX_LABEL);
  const notes = texts.flatMap((text, at) =>
    text ? `${marker(`the result held ${label(at)}, with this text`)}\n${text}` : [],
  );
  const others = texts.flatMap((text, at) => (text ? [] : at));
  if (others.length === 0) return notes;
  const more = others.length > MAX_DESCRIBED ? ` and ${others.length - MAX_DESCRIBED} more` : "";
  const advice = "which cannot be given as text; to see the present state, make the same call again";
  return [
    ...notes,
    marker(`the result held ${others.slice(0, MAX_DESCRIBED).map(label).join(", ")}${more}, ${advice}`),
  ];
}

function findResult(history: History, { position, hash }: Ref): Found | undefined {
  const there = history.resultAt(position);
  const isThere = there && hashText(history.scanner, there.result.text) === hash;
  const [found, ...others] = isThere ? [there] : history.resultsWith(hash, position);
  if (!found || others.some(({ result }) => result.text !== found.result.text)) return undefined;
  // Results with equal text may hold different pictures, and then the ref does not say whose.
  if (others.length > 0 && [found, ...others].some(({ result }) => result.attachments)) {
    return found.result.text ? { text: found.result.text, notes: [] } : undefined;
  }
  return { ...found, text: found.result.text, notes: [...sourceNotes(found.result), ...attachmentNotes(found.result)] };
}

/** A document that the user pasted has the position 0. */
function findPasted({ scanner, steps }: History, { hash }: Ref): Found | undefined {
  const texts = steps.flatMap(({ messages }) => messages.flatMap(({ role, words }) => (role === "user" ? words : [])));
  const text = texts.find((text) => hashText(scanner, text) === hash);
  return text === undefined ? undefined : { text, notes: [] };
}

/** Version 0.1.0 read neither the text of sources nor arguments that are named like cache markers, and its refs hold. */
function asFirstRead(message: Message): Message {
  return {
    ...message,
    calls: message.calls.map((call) =>
      typeof call.input === "object" ? { ...call, leaves: unmarkedLeaves(call.input, "input") } : call,
    ),
    results: message.results.map((result) => ({ ...result, text: result.ownText ?? result.text })),
  };
}

/** The index of the first of the ref's steps. */
function firstStep(
  steps: readonly Step[],
  { position, hash, count }: Ref,
  hashOf: (step: Step) => number,
): number | undefined {
  const there = steps.slice(position, position + count);
  if (there.length === count && there.map(hashOf).reduce(addHashes) === hash) return position;
  const hashes = steps.map(hashOf);
  let sum = 0;
  const last = hashes.findIndex((next, index) => {
    sum = subtractHashes(addHashes(sum, next), hashes[index - count] ?? 0);
    return index + 1 >= count && sum === hash;
  });
  return last < 0 ? undefined : last + 1 - count;
}

function findSteps(history: History, ref: Ref): Found | undefined {
  const { scanner, steps } = history;
  const first =
    firstStep(steps, ref, (step) => history.hashOf(step)) ??
    firstStep(steps, ref, ({ messages }) => hashStep(scanner, { messages: messages.map(asFirstRead) }));
  if (first === undefined) return undefined;
  const lines = steps
    .slice(first, first + ref.count)
    .flatMap(({ messages }, index) => [`--- step ${ref.position + index} ---`, ...messages.flatMap(writeMessage)]);
  return { text: lines.join("\n"), notes: [] };
}

export function find(history: History, ref: Ref): Found | undefined {
  if (ref.of === "steps") return findSteps(history, ref);
  return (ref.position === 0 ? findPasted : findResult)(history, ref);
}
