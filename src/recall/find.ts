// From a ref to its text, in the history itself. The hash decides; the position is only where to look first.
import type { Call, Message, Step } from "../formats/message.js";
import { addHashes, hashStep, hashText, type Ref, subtractHashes } from "../refs.js";
import type { Scanner } from "../scan/index.js";

function findResult(scanner: Scanner, steps: readonly Step[], { position, hash }: Ref): string | undefined {
  const texts = steps.flatMap(({ messages }) => messages.flatMap(({ results }) => results.map(({ text }) => text)));
  const there = texts[position - 1];
  if (there !== undefined && hashText(scanner, there) === hash) return there;
  const elsewhere = new Set(texts.filter((text) => hashText(scanner, text) === hash));
  return elsewhere.size === 1 ? [...elsewhere][0] : undefined;
}

function writeCall({ name, input, leaves }: Call): string[] {
  if (typeof input === "string") return leaves.length > 0 ? [`call ${name}: ${input}`] : [];
  return [`call ${name}: ${JSON.stringify(input, (_, value) => (typeof value === "bigint" ? String(value) : value))}`];
}

function writeMessage({ role, words, calls, results }: Message): string[] {
  return [
    ...results.map(({ text }) => `result:\n${text}`),
    ...words.filter(Boolean).map((text) => `${role}: ${text}`),
    ...calls.flatMap(writeCall),
  ];
}

function findSteps(scanner: Scanner, steps: readonly Step[], { position, hash, count }: Ref): string | undefined {
  const at = (first: number): Step[] => steps.slice(first, first + count);
  const hashOf = (step: Step): number => hashStep(scanner, step);
  let first = position;
  if (at(first).length < count || at(first).map(hashOf).reduce(addHashes) !== hash) {
    const hashes = steps.map(hashOf);
    let sum = 0;
    const last = hashes.findIndex((next, index) => {
      sum = subtractHashes(addHashes(sum, next), hashes[index - count] ?? 0);
      return index + 1 >= count && sum === hash;
    });
    if (last < 0) return undefined;
    first = last + 1 - count;
  }
  return at(first)
    .flatMap(({ messages }, index) => [`--- step ${position + index} ---`, ...messages.flatMap(writeMessage)])
    .join("\n");
}

export function findText(scanner: Scanner, steps: readonly Step[], ref: Ref): string | undefined {
  return ref.of === "result" ? findResult(scanner, steps, ref) : findSteps(scanner, steps, ref);
}
