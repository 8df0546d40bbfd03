/** The service's settings: on the edge from wrangler.toml and the secrets, in Node from the environment. */
export interface Env {
  readonly PINFOLD_KEYS?: string;
  /** JSON text, or a table of wrangler.toml. */
  readonly PINFOLD_OPTIONS?: unknown;
  readonly PINFOLD_ORIGINS?: string;
  /** `off` keeps no record of requests' usage. */
  readonly PINFOLD_LEDGER?: string;
  readonly OPENAI_UPSTREAM?: string;
  readonly ANTHROPIC_UPSTREAM?: string;
  readonly GEMINI_UPSTREAM?: string;
  readonly RATE_LIMIT?: { limit(options: { key: string }): Promise<{ success: boolean }> };
}

export interface Service {
  Bindings: Env;
  Variables: {
    /** Whose key this is, as a hash. */
    owner: string;
    /** What a route adds to the request's log line. */
    figures: Readonly<Record<string, number | string | undefined>>;
  };
}

/** A variable that lists things, separated by commas or line ends. */
export function listIn(variable: string | undefined): string[] {
  return (variable ?? "")
    .split(/[,\n]/)
    .map((item) => item.trim())
    .filter(Boolean);
}

export const keepsLedger = ({ PINFOLD_LEDGER = "" }: Env): boolean =>
  !/^(?:off|false|no|0)$/i.test(String(PINFOLD_LEDGER).trim());

/** An origin is often copied from the address bar, with its slash. */
export function originsIn(env: Env): string[] {
  return listIn(env.PINFOLD_ORIGINS).map((origin) => origin.toLowerCase().replace(/\/$/, ""));
}
