import { afterAll, beforeAll, beforeEach } from "vitest";
import { MAX_BODY_BYTES, MB } from "../../../src/server/limits.js";
import { startWorker } from "../../worker/support/start.js";
import { startUpstream, type Upstream } from "../../worker/support/upstream.js";
import { type Local, startLocal } from "./local.js";

export const RUNTIMES = ["workerd", "Node"] as const;

export type Server = Pick<Local, "direct" | "call" | "post" | "stop">;

/** The app in one runtime, before a mock provider, for the tests of one `describe`. Both have the edge's body limit. */
export function serving(runtime: (typeof RUNTIMES)[number], own: Record<string, string> = {}) {
  const running = {} as { server: Server; upstream: Upstream };
  beforeAll(async () => {
    running.upstream = await startUpstream();
    const options = { vars: { ...running.upstream.vars, ...own }, flags: ["--max-body", String(MAX_BODY_BYTES / MB)] };
    running.server = await (runtime === "Node" ? startLocal : startWorker)(options);
  });
  beforeEach(() => running.upstream.reset());
  afterAll(async () => {
    await running.server.stop();
    running.upstream.stop();
  });
  return running;
}
