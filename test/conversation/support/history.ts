import { compact } from "../../../src/index.js";

export const FAILURE = "FAIL src/checkout.test.ts > applies 10% coupon: expected 90, received 100";

export function testLog(lines = 600, suite = "cart") {
  const passes = Array.from(
    { length: lines },
    (_, index) => `PASS src/${suite}.test.ts > case ${index} (${index % 9} ms)`,
  );
  return passes.toSpliced(lines / 2, 0, FAILURE).join("\n");
}

export const say = (content: unknown) => ({ role: "user", content });

/** One step in the OpenAI chat format. */
export function step(number: number, output = testLog(600, `suite${number}`)) {
  const id = `call_${number}`;
  const call = { id, type: "function", function: { name: "bash", arguments: '{"command":"npm test"}' } };
  return [
    { role: "assistant", content: null, tool_calls: [call] },
    { role: "tool", tool_call_id: id, content: output },
  ];
}

export const history = (steps = 2) => [
  say("Fix the checkout test."),
  ...Array.from({ length: steps }, (_, index) => step(index + 1)).flat(),
];

/** Over 10 MB, with characters of every width, so that some lie across any boundary between rows or chunks. */
export function hugeText() {
  const line = `ok é 한 🙂 \ud83d \udc00 \0 ${"built module and linked it ".repeat(7)}\n`;
  return line.repeat(Math.ceil((10 * 2 ** 20) / line.length));
}

/** Of the result in `history(1)`, handed over before that result is first sent. */
export const firstSummary = () => ({
  refs: [compact(history(1)).report.changes[0].ref],
  text: "Only the coupon test fails.",
  at: 1,
});

/** UI messages of the AI SDK. */
export const asked = (text: string) => ({
  id: text,
  metadata: undefined,
  role: "user",
  parts: [{ type: "text", text }],
});
export const answer = (text: string) => ({ ...asked(text), role: "assistant" });

/** The run that `make-released.ts` has a release store. */
export const RUN_ID = "Team/run é";
export const RUN = {
  messages: [say("Fix the café's tests \ud83d"), ...step(1), ...step(2), ...step(3, testLog(4))],
  summaries: [{ refs: ["r2-012hm4"], text: "Only the coupon test fails.", at: 2 }],
};
