// An isolate has 128 MB for all its requests. `npm run bench:edge` measures what these limits come to in memory.
export const MB = 1024 * 1024;

/**
 * A body that is held whole. At its peak it is in memory as bytes, as text, parsed, and in the scanner, beside the
 * plans that the planner remembers: up to ten times its size. Any lower, and a result of 10 MB would not fit as JSON.
 */
export const MAX_BODY_BYTES = 12 * MB;

/** A view reads the whole conversation, which costs what a body of that size does. */
export const MAX_CONVERSATION_BYTES = MAX_BODY_BYTES;

/** A text for /v1/cap, which is never held whole. This is Cloudflare's own limit on its smallest plans. */
export const MAX_STREAM_BYTES = 100 * MB;

/** Bodies above this size take turns. Raising it lets more of them be in memory at once. */
export const LARGE_BYTES = MB;

/** What one owner's large bodies may hold at once, and everyone's: a body at its peak, and another one arriving. */
export const OWNER_ROOM_BYTES = MAX_BODY_BYTES;
export const ROOM_BYTES = 2 * OWNER_ROOM_BYTES;

/** What a stream to /v1/cap holds: the batch that `capStream` works on. One of unknown length first gets a little free. */
export const STREAM_HELD_BYTES = 4 * MB;
export const STREAM_FREE_BYTES = MB / 8;

/** An upload that sends nothing for this long is given up. Its owner's other large bodies may be waiting behind it. */
export const STALL_SECONDS = 10;
