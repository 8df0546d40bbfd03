import type { FormatName } from "../../index.js";
import type { Env } from "../env.js";
import { ServiceError } from "../errors.js";

export interface Provider {
  readonly variable: keyof Env & `${string}_UPSTREAM`;
  /** The paths that carry a history. Where one names the model, that is its first group. */
  readonly endpoints: readonly (readonly [path: RegExp, format: FormatName, within?: string])[];
  /** How its SDKs expect to hear of a failure in the middle of a stream. */
  readonly errorEvent: string;
}

const CHAT = [/\/chat\/completions$/, "openai-chat"] as const;
const CUT = '"message":"pinfold: the connection to the provider was cut"';

export const PROVIDERS: Readonly<Record<string, Provider>> = {
  openai: {
    variable: "OPENAI_UPSTREAM",
    endpoints: [CHAT, [/\/responses(?:\/compact)?$/, "openai-responses"]],
    errorEvent: `event: error\ndata: {"type":"error","error":{"type":"server_error","code":"upstream_cut",${CUT}}}`,
  },
  anthropic: {
    variable: "ANTHROPIC_UPSTREAM",
    endpoints: [[/^(?:\/v1)*\/messages$/, "anthropic"], CHAT],
    errorEvent: `event: error\ndata: {"type":"error","error":{"type":"api_error",${CUT}}}`,
  },
  gemini: {
    variable: "GEMINI_UPSTREAM",
    endpoints: [
      // Code Assist, which Gemini CLI calls after a log-in with Google.
      [/^\/v1internal:(?:generateContent|streamGenerateContent)$/, "gemini", "request"],
      [/\/([^/:]+):(?:generateContent|streamGenerateContent)$/, "gemini"],
      [/\/interactions$/, "gemini-interactions"],
      CHAT,
    ],
    errorEvent: `data: {"event_type":"error","error":{"code":502,"status":"UNAVAILABLE",${CUT}}}`,
  },
};

export interface Endpoint {
  readonly format: FormatName;
  readonly model: string | undefined;
  /** The field that holds the request, where the body is a wrapper. */
  readonly within: string | undefined;
}

export function endpointAt({ endpoints }: Provider, path: string): Endpoint | undefined {
  for (const [pattern, format, within] of endpoints) {
    const found = pattern.exec(path);
    if (found) return { format, model: found[1], within };
  }
  return undefined;
}

/** The request sets only the path and the query, so nothing in it can choose another host. */
export function upstreamUrl({ variable }: Provider, env: Env, path: string, query: string): URL {
  const base = env[variable]?.trim() ?? "";
  if (!/^https?:\/\//i.test(base) || !URL.canParse(base)) {
    throw new ServiceError("not_configured", `set ${variable} to the provider's base URL, with https://`);
  }
  const url = new URL(base);
  const root = url.pathname.replace(/\/+$/, "");
  // Some clients add /v1 to their base URL and some expect it there, so it may come from both sides.
  url.pathname = (path.startsWith("/v1/") ? root.replace(/\/v1$/, "") : root) + path;
  url.search = [url.search.slice(1), query.slice(1)].filter(Boolean).join("&");
  return url;
}
