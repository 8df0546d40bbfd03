// Seeded inputs that read like real ones: build and test logs, and agent runs made of them.

export const KINDS = ["ASCII", "two-byte", "bytes"] as const;
export type Kind = (typeof KINDS)[number];

const WORDS = "cart coupon total invoice session order price stock ledger refund basket route cache token draft".split(
  " ",
);

export function wordsFrom(seed: number): { next(below: number): number; word(): string } {
  let state = seed + 1;
  const next = (below: number): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % below;
  };
  return { next, word: () => WORDS[next(WORDS.length)]! };
}

/** Mostly progress and passing tests; a line in fifty is a warning, and one in four hundred opens a failure. */
export function logOf(length: number, seed = 0, tick = "ok"): string {
  const { next, word } = wordsFrom(seed);
  const place = (): string => `src/${word()}/${word()}.ts:${next(900)}:${next(80)}`;
  const line = (dice: number): string => {
    if (dice < 1)
      return `FAIL ${word()} > ${word()}\nAssertionError: expected ${next(99)} to be 100\n    at ${place()}`;
    if (dice < 9) return `${place()} warning: '${word()}' is defined but never used`;
    if (dice < 100)
      return `[${next(999)}/999] Compiling ${word()}-${word()} v${next(9)}.${next(30)}.0 (packages/${word()})`;
    if (dice < 160)
      return `10:${10 + next(50)}:${10 + next(50)} INFO GET /api/${word()}/${next(99_999)} 200 in ${next(300)} ms`;
    return ` ${tick} test/${word()}.test.ts > ${word()} > keeps the ${word()} of a ${word()} (${next(40)} ms)`;
  };
  // Past a few megabytes new lines would only slow the set-up, so the text goes round again.
  const lines: string[] = [];
  for (let size = 0; size < Math.min(length, 4e6); size += lines.at(-1)!.length + 1) lines.push(line(next(400)));
  return flat(`${lines.join("\n")}\n`.repeat(Math.ceil(length / 4e6)).slice(0, length));
}

/** A string of its own in one piece, as a parser or a socket gives one. */
export function flat(text: string): string {
  return JSON.parse(JSON.stringify(text));
}

export function textOf(kind: Kind, length: number): string | Uint8Array {
  const text = logOf(length, 0, kind === "two-byte" ? "✓" : "ok");
  return kind === "bytes" ? new TextEncoder().encode(text) : text;
}

export function sourceOf(lines: number, seed: number): string {
  const { next, word } = wordsFrom(seed);
  const line = (at: number): string =>
    at % 12 === 0
      ? `export function ${word()}Of${next(999)}(${word()}) {`
      : `  const ${word()}_${next(99)} = await ${word()}.find(${word()}, ${next(999)});`;
  return Array.from({ length: lines }, (_, at) => `${at + 1}\t${line(at)}`).join("\n");
}

/** About how many characters a step of `runOf` has. */
export const STEP_LENGTH = 4000;

/** A Chat Completions request in which an agent reads, edits and tests in turn. */
export function runOf(steps: number, seed = 0, tick = "ok"): { messages: object[] } {
  const messages: object[] = [{ role: "user", content: `Fix the checkout tests, case ${seed}.` }];
  for (let step = 0; step < steps; step++) {
    const own = seed * 100_003 + step;
    const path = `src/part${Math.floor(step / 6)}.ts`;
    const turns = [
      () => ["read_file", { path }, sourceOf(90, own)],
      () => ["edit_file", { path, old_string: sourceOf(3, own), new_string: sourceOf(4, own + 1) }, "Edited."],
      () => ["bash", { command: `npm test -- part${step}` }, logOf(step % 9 === 2 ? 16_000 : 1500, own, tick)],
    ];
    const [name, input, content] = turns[step % 3]!();
    const call = { id: `call_${step}`, type: "function", function: { name, arguments: JSON.stringify(input) } };
    messages.push(
      { role: "assistant", content: `Next is step ${step}, in ${path}.`, tool_calls: [call] },
      { role: "tool", tool_call_id: call.id, content },
    );
  }
  return JSON.parse(JSON.stringify({ messages }));
}
