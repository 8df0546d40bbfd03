import type { DurableObjectId } from "@cloudflare/workers-types";
import type { Env as ServerEnv, Service as ServerService } from "../src/server/env.js";

/** What wrangler.toml and the secrets give the Worker. */
export interface Env extends ServerEnv {
  readonly CONVERSATIONS: {
    idFromName(name: string): DurableObjectId;
    get(id: DurableObjectId): { fetch: typeof fetch };
  };
}

export interface Service extends ServerService {
  Bindings: Env;
}
