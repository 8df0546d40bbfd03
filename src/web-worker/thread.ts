// The script of the worker itself. It is built into one file, `pinfold-worker.js`, that imports nothing.
import { serve } from "./serve.js";

const held = new Map();
addEventListener("message", ({ data }) => postMessage(serve(data, held)));
addEventListener("messageerror", () => reportError(new Error("a job could not be read")));

// No event tells a page that its worker was ended, but a lock is let go then. Pages that are not secure have no locks.
const lock = `pinfold-${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => postMessage({ lock }))).catch(() => {});
