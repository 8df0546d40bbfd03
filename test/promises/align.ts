// A view laid beside its truth, step by step.
import assert from "node:assert/strict";
import type { Conversation, Request } from "../support/generate.js";
import { isNotice, type Part, partsOf } from "../support/parts.js";

export interface Aligned {
  readonly truth: Part;
  readonly step: number;
  /** For a call or a result, the tool. */
  readonly tool: string | undefined;
  /** What the view has for it. */
  view?: Part;
}

/** A stub may stand below what a browser's tool said before the page. */
export const STUB = /(?:^|\n)\[pinfold: \S+ result of .* elided, ref [^\n]*\]$/;

const isTurn = ({ kind, text }: Part) =>
  ["assistant", "thinking", "call", "served"].includes(kind) || (kind === "other" && text !== "");

function numbered(parts: readonly Part[]): Aligned[] {
  let step = 0;
  const asked: string[] = [];
  return parts.map((truth, at) => {
    if (isTurn(truth) && !(at > 0 && isTurn(parts[at - 1]!))) step++;
    if (truth.kind === "call") asked.push(/<function=(\w+)>/.exec(truth.text)?.[1] ?? truth.text.split(" ")[0]!);
    return {
      truth,
      step,
      tool: truth.kind === "result" ? asked.shift() : truth.kind === "call" ? asked.at(-1) : undefined,
    };
  });
}

/** A generated user's text begins with a word and the number of its turn. */
const opensAlike = (a: string, b: string) => a.split(" ", 2).join() === b.split(" ", 2).join();

function match(shown: readonly Part[], parts: readonly Aligned[], mayCutUser: boolean) {
  let next = 0;
  for (const part of shown) {
    const isSame = ({ truth }: Aligned) =>
      truth.kind === part.kind &&
      truth.id === part.id &&
      (part.kind === "result" ||
        truth.text === part.text ||
        (mayCutUser && part.kind === "user" && opensAlike(truth.text, part.text)));
    while (next < parts.length && !isSame(parts[next]!)) next++;
    assert(next < parts.length, `the truth has no such ${part.kind}: ${part.text}`);
    parts[next++]!.view = part;
  }
}

function alignOnce({ format, options }: Conversation, { truth, view }: Request) {
  const shown = partsOf(format, view);
  const parts = numbered(partsOf(format, truth));
  // System text may wait behind a notice and the user's text, but it never passes a turn.
  const isSystem = ({ kind }: Part) => kind === "system";
  match(
    shown.filter((part) => !isSystem(part) && !isNotice(part)),
    parts,
    options.cutPasted === true,
  );
  match(shown.filter(isSystem), parts, false);
  const order = parts.flatMap(({ view }) => (view && (isSystem(view) || isTurn(view)) ? view.message : []));
  assert.deepEqual(
    order,
    order.toSorted((a, b) => a - b),
    "system text passed a turn",
  );
  return { parts, notices: shown.filter(isNotice), results: parts.filter(({ truth }) => truth.kind === "result") };
}

const aligned = new WeakMap<Request, ReturnType<typeof alignOnce>>();

/** Throws unless the view, notices aside, is the truth in order with parts left out and results changed. */
export function align(conversation: Conversation, at: number) {
  const request = conversation.requests[at]!;
  if (!aligned.has(request)) aligned.set(request, alignOnce(conversation, request));
  return aligned.get(request)!;
}

/** Whether the caller has protected it, or it goes to the model's program. */
export function isFirm({ options: { pin = [], tools } }: Conversation, { truth, tool }: Aligned) {
  const isPinned = typeof pin === "function" ? pin(undefined, truth.message) : pin.includes(truth.message);
  return (
    isPinned ||
    (truth.kind === "result" && truth.unread === true) ||
    (tool !== undefined && tools?.[tool]?.protect === true)
  );
}
