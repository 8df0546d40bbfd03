// A limit on each body does not bound an isolate that reads ten at once, so large bodies take turns. One owner's never
// fill more than half of the room, so that no owner can keep another out. Small ones never wait.
import { LARGE_BYTES, OWNER_ROOM_BYTES, ROOM_BYTES } from "./limits.js";

/** A turn ends by itself when it is not renewed for this long: the runtime may cancel a request without unwinding it. */
const TURN_MS = 20_000;
/** The runtime takes a request that only awaits another request's promise for hung, so waiters look for themselves. */
const LOOK_MS = 25;

interface Place {
  readonly owner: string;
  readonly bytes: number;
  /** `queued` waits for its own owner's turns, and `next` only for those of others. */
  state: "queued" | "next" | "running";
  until: number;
}

export interface Turn {
  /** Fulfils when there is room. */
  begin(): Promise<void>;
  renew(): void;
  /** Whether it holds room for which another owner waits. */
  isInTheWay(): boolean;
  end(): void;
}

/** In order of arrival. */
const places = new Set<Place>();

function stateOf(place: Place): Place["state"] {
  const now = Date.now();
  let [owners, all, isAhead] = [0, 0, true];
  for (const other of places) {
    if (other === place) isAhead = false;
    else if (other.until < now) places.delete(other);
    else {
      if (isAhead && other.owner === place.owner) owners += other.bytes;
      if (other.state === "running" || (isAhead && other.state === "next")) all += other.bytes;
    }
  }
  if (owners > 0 && owners + place.bytes > OWNER_ROOM_BYTES) return "queued";
  return all > 0 && all + place.bytes > ROOM_BYTES ? "next" : "running";
}

export function turnFor(owner: string, bytes: number): Turn {
  const place: Place = { owner, bytes, state: "queued", until: 0 };
  const renew = (): void => {
    place.until = Date.now() + TURN_MS;
  };
  return {
    renew,
    async begin() {
      while (bytes > LARGE_BYTES && place.state !== "running") {
        renew();
        places.add(place);
        place.state = stateOf(place);
        if (place.state !== "running") await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
      }
    },
    isInTheWay: () =>
      place.state === "running" && [...places].some((other) => other.state === "next" && other.owner !== owner),
    end: () => void places.delete(place),
  };
}

/** Runs `work` when there is room for `bytes` more. */
export async function withRoom<Result>(owner: string, bytes: number, work: () => Promise<Result>): Promise<Result> {
  const turn = turnFor(owner, bytes);
  try {
    await turn.begin();
    return await work();
  } finally {
    turn.end();
  }
}
