// A limit on each body does not bound an isolate that reads ten at once, so large bodies take turns: together they
// are never more than one body at the limit. Small ones never wait.
import { LARGE_BYTES, MAX_BODY_BYTES } from "./limits.js";

/** A turn ends by itself after this long: its client may have stalled, or the runtime cancelled it without unwinding. */
const TURN_MS = 20_000;
/** The runtime takes a request that only awaits another request's promise for hung, so waiters look for themselves. */
const LOOK_MS = 25;

interface Turn {
  readonly bytes: number;
  until: number;
}

/** In order of arrival, running or waiting. */
const turns = new Set<Turn>();

function isDue(turn: Turn): boolean {
  const now = Date.now();
  turn.until = now + TURN_MS;
  let ahead = 0;
  for (const other of turns) {
    if (other === turn) break;
    if (other.until < now) turns.delete(other);
    else ahead += other.bytes;
  }
  return ahead === 0 || ahead + turn.bytes <= MAX_BODY_BYTES;
}

/** Runs `work` when there is room for `bytes` more. */
export async function withRoom<Result>(bytes: number, work: () => Promise<Result>): Promise<Result> {
  if (bytes <= LARGE_BYTES) return work();
  const turn = { bytes, until: 0 };
  turns.add(turn);
  try {
    while (!isDue(turn)) await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
    return await work();
  } finally {
    turns.delete(turn);
  }
}
