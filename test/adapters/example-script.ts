// What the model does in every example: it runs the tests, asks badly, then asks for a hidden line as models spell it.
import { expect } from "vitest";
import type { Script } from "../support/mock-api.js";
import { refsIn } from "../support/parts.js";

export const exampleScript: Script = (parts) => {
  const [log, advice, recalled] = parts.filter(({ kind }) => kind === "result").map(({ text }) => text);
  if (!log) return { name: "run_tests", input: {} };
  if (!advice) return { name: "pinfold_recall", input: { lines: true } };
  if (!recalled) return { name: "pinfold_recall", input: { ref: refsIn(log)[0], lines: "500-500", search: null } };
  return [/^FAIL.*/m.exec(log), advice, recalled, `a log of ${log.length} characters`].join("\n");
};

export function expectAnswered(output: string) {
  expect(output).toMatch(/expected 90, received 100\n.*needs a ref.*\nPASS src\/shop.test.ts > case 500 \(16 ms\)\n/);
  expect(Number(/a log of (\d+)/.exec(output)![1])).toBeLessThan(10_000);
}

/** Nothing is inherited, so that no real key or address can be used, and nothing is reported to a framework's maker. */
export const environmentFor = (url: string) => ({
  ANTHROPIC_API_KEY: "test",
  ANTHROPIC_BASE_URL: url,
  OPENAI_API_KEY: "test",
  OPENAI_BASE_URL: url,
  OPENAI_AGENTS_DISABLE_TRACING: "1",
  MASTRA_TELEMETRY_DISABLED: "1",
});
