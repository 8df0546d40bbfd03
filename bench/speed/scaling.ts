// What ten times the input costs, and what a call costs in an agent's loop.
import { cap } from "../../src/index.js";
import { flat, logOf, runOf } from "./inputs.js";
import { coldCompact } from "./jobs.js";
import { race, ratioOf, spell } from "./race.js";
import { columns } from "./table.js";

const repeated = (part: string) => (length: number) => flat(part.repeat(length / part.length));

const SHAPES: Record<string, (length: number) => string> = {
  "a log": logOf,
  "one giant line": (length) => flat(logOf(length).replaceAll("\n", " ")),
  "only newlines": repeated("\n"),
  "every line a failure": (length) => flat(logOf(length).replaceAll("\n", "\nERROR ").slice(0, length)),
  "every line the same": repeated("FAIL src/cart.test.ts > expected 90, got 100 now\n"),
};

export function tenfold<Input>(make: (size: number) => Input, size: number, work: (input: Input) => unknown): string {
  const [small, large] = [make(size), make(10 * size)];
  const times = race({ small: () => work(small), large: () => work(large) });
  return spell(ratioOf(times.large!, times.small!));
}

export function scaling(): string {
  return columns([
    ["Ten times the input", "times the time"],
    ["compact, 300 to 3,000 steps in a window of 16,000", tenfold(runOf, 300, (body) => coldCompact(body, 16_000))],
    [
      "compact, 300 to 3,000 steps with no window",
      tenfold(runOf, 300, (body) => coldCompact(body, Number.MAX_SAFE_INTEGER)),
    ],
    ...Object.entries(SHAPES).map(([name, make]) => [`cap, 10 to 100 MB, ${name}`, tenfold(make, 1e7, cap)]),
  ]);
}
