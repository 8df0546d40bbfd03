// The task and the one tool of the SDK examples: a test run whose log is some 30,000 tokens.
import type { Report } from "pinfold";

export const task = "Run the tests. Say which one fails, and how long case 500 took.";

export const description = "Runs the test suite and returns its log.";

export function runTests(): string {
  const lines = Array.from(
    { length: 1800 },
    (_, index) => `PASS src/shop.test.ts > case ${index + 1} (${index % 23} ms)`,
  );
  lines.splice(900, 0, "FAIL src/checkout.test.ts > applies 10% coupon: expected 90, received 100");
  return [...lines, "Tests: 1 failed, 1800 passed"].join("\n");
}

export function onReport({ steps, tokensBefore, tokensAfter }: Report): void {
  console.log(`step ${steps}: ${tokensBefore} -> ${tokensAfter} tokens`);
}
