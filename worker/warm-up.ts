// An isolate's start has a CPU allowance of its own. Code and patterns that are compiled there cost no request anything.
import { compact } from "../src/index.js";

const lines = (count: number, line: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");

/** A history with a result of each common kind, long enough to be packed, cut, pointed to, elided and dropped. */
function history(tick: string): unknown[] {
  const source = lines(
    150,
    (at) => `${String(at + 1).padStart(6)}\texport function total${at}(cart) { /* ${tick} */ }`,
  );
  const log = `${lines(150, (at) => `PASS src/cart${at}.test.ts ${tick}`)}\nFAIL cart_total\nTests: 1 failed`;
  const steps = [
    ["Read", { file_path: "src/cart.ts" }, source],
    ["Bash", { command: "npm test 2>&1 | tail -200" }, log],
    ["Grep", { pattern: "total" }, lines(150, (at) => `src/cart${at >> 3}.ts:${at + 1}:  total(${tick});`)],
    ["Bash", { command: "./report" }, lines(150, (at) => `cart ${at} holds ${at % 7} items ${tick}`)],
    [
      "orders",
      {},
      JSON.stringify(
        Array.from({ length: 80 }, (_, id) => ({ id, state: tick })),
        null,
        2,
      ),
    ],
  ] as const;
  const turns = [...steps, ...steps].flatMap(([name, input, content], at) => [
    { role: "assistant", content: [{ type: "tool_use", id: `c${at}`, name, input }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: `c${at}`, content }] },
  ]);
  return [{ role: "user", content: "Why does cart_total fail in src/cart.ts?" }, ...turns];
}

export function warmUp(): void {
  // An engine compiles each pattern once for strings of one byte a character, and once for those of two.
  compact(history("ok"), { window: 200_000 });
  compact(history("✓"), { window: 4000, reserve: 0, capTokens: 300, maxFileTokens: 600, keepSteps: 2 });
}
