// A real model, at any OpenAI-compatible URL.
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { Notice, serverError } from "./notice.js";
import type { Settings } from "./settings.js";

/** For one whole reply. It is long enough for a slow local model. */
const TIME_LIMIT_SECONDS = 300;

function parseBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text.replace(/<(style|script).*?<\/\1>|<\/?[a-z!][^>]*>/gis, " ");
  }
}

/** The SDK reads errors in OpenAI's shape alone, and would lose the reason that other servers give. */
const checkedFetch: typeof fetch = async (url, init) => {
  const late = new AbortController();
  const reason = new Notice(`The model did not finish its answer in ${TIME_LIMIT_SECONDS} seconds.`);
  setTimeout(() => late.abort(reason), TIME_LIMIT_SECONDS * 1000);
  const signal = AbortSignal.any([late.signal, init?.signal ?? late.signal]);

  const response = await fetch(url, { ...init, signal }).catch((error) => {
    if (signal.aborted) throw error;
    throw new Notice(`Could not reach ${url}. Is it running, and does it allow this page's origin (CORS)?`);
  });
  const isDocument = /\/(json|html)/.test(response.headers.get("content-type") ?? "");
  if (response.ok && !isDocument) return response;
  throw serverError(parseBody(await response.text()), response.status);
};

export function serverModel({ url, model, key }: Settings) {
  const apiKey = key.trim();
  return createOpenAICompatible({
    name: "server",
    baseURL: url.trim().replace(/(?:\/chat\/completions)?\/*$/, ""),
    ...(apiKey && { apiKey }),
    fetch: checkedFetch,
  })(model.trim());
}
