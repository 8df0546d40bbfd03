// A body's chunks, as they arrive in an isolate that others share: in turn, and only as long as they keep coming.
import { ServiceError } from "./errors.js";
import { MB, STALL_SECONDS } from "./limits.js";
import type { Turn } from "./room.js";

/** Progress is counted in looks and not by the clock, since a busy isolate reads nothing for a while either. */
const LOOKS_A_SECOND = 4;
/** After a second below this rate, an upload gives its room up to another owner who waits for it. */
const BRISK_BYTES_A_SECOND = MB;

export interface Upload {
  /** The next chunk, or `undefined` at the end. */
  read(): Promise<Uint8Array<ArrayBuffer> | undefined>;
  close(): void;
}

/** The turn begins once `freeBytes` have been read, and ends on `close`. */
export function watched(next: Upload["read"], turn: Turn, freeBytes: number): Upload {
  let [size, sizeAtLook, idleLooks, slowLooks] = [0, 0, 0, 0];
  /** Set while a chunk is awaited. */
  let fail: ((error: ServiceError) => void) | undefined;

  const watch = setInterval(() => {
    turn.renew();
    const gained = size - sizeAtLook;
    sizeAtLook = size;
    idleLooks = fail && gained === 0 ? idleLooks + 1 : 0;
    slowLooks = fail && gained < BRISK_BYTES_A_SECOND / LOOKS_A_SECOND ? slowLooks + 1 : 0;
    if (idleLooks >= STALL_SECONDS * LOOKS_A_SECOND) {
      fail?.(new ServiceError("upload_stalled", `none of the body arrived for ${STALL_SECONDS} seconds`));
    } else if (slowLooks >= LOOKS_A_SECOND && turn.isInTheWay()) {
      fail?.(new ServiceError("busy", "this slow upload had to make room; send it again", { "retry-after": "1" }));
    }
  }, 1000 / LOOKS_A_SECOND);

  return {
    async read() {
      if (size >= freeBytes) await turn.begin();
      const chunk = await new Promise<Awaited<ReturnType<typeof next>>>((resolve, reject) => {
        fail = reject;
        next().then(resolve, reject);
      });
      fail = undefined;
      size += chunk?.length ?? 0;
      return chunk;
    },
    close() {
      clearInterval(watch);
      turn.end();
    },
  };
}
