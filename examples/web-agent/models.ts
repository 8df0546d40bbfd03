// A model is a function from a Chat Completions request to the assistant's reply.
import type { Message } from "./messages.js";
import { Notice } from "./notice.js";
import { fieldsOf, parseOrSkip } from "./reply.js";

/** `message` is as the server gave it, and is yet to be checked. */
export interface Answer {
  message: unknown;
  isCutOff?: boolean;
}

export type Model = (request: { messages: Message[]; tools: unknown[] }, signal: AbortSignal) => Promise<Answer>;

export interface Endpoint {
  /** As an SDK's base URL, such as `http://localhost:11434/v1`. */
  url: string;
  model: string;
  key: string;
}

/** Long enough for a slow local model to think. */
const TIME_LIMIT_SECONDS = 120;

const ADVICE: Readonly<Record<number, string>> = {
  401: "Check the API key.",
  403: "Check the API key.",
  404: "Check the URL and the model's name.",
  429: "Wait a little, then press Continue.",
};

function readAnswer({ ok, status }: Response, text: string): Answer {
  const { error, choices } = fieldsOf(parseOrSkip(text));
  const cause = fieldsOf(error).message ?? error;
  if (!ok || error) {
    const said = typeof cause === "string" ? `: ${cause.slice(0, 300).replace(/\.$/, "")}` : "";
    throw new Notice(`The server answered ${ok ? "with an error" : status}${said}. ${ADVICE[status] ?? ""}`);
  }
  const { message, finish_reason: reason } = fieldsOf(Array.isArray(choices) && choices[0]);
  if (reason === "content_filter")
    throw new Notice("The server's content filter withheld the answer. Try other words.");
  if (!message) throw new Notice("The server's answer is not one whole chat completion. Check the URL.");
  return { message, isCutOff: reason === "length" };
}

export function openAiCompatible({ url: base, model, key }: Endpoint): Model {
  const url = URL.parse(base.trim());
  if (!url || !/^https?:$/.test(url.protocol)) throw new Notice("The URL must begin with http:// or https://.");
  if (/[^ -~]/.test(key.trim())) throw new Notice("The API key holds a character that no key has. Paste it again.");
  url.pathname = url.pathname.replace(/(?:\/chat\/completions)?\/*$/, "/chat/completions");
  const headers = new Headers({ "content-type": "application/json" });
  if (key.trim()) headers.set("authorization", `Bearer ${key.trim()}`);

  return async (request, stopped) => {
    const body = JSON.stringify({ model: model.trim(), ...request, stream: false });
    const late = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000);
    function fail(cause: string): never {
      throw new Notice(late.aborted ? `The model did not answer in ${TIME_LIMIT_SECONDS} seconds.` : cause);
    }
    const response = await fetch(url, {
      method: "POST",
      headers,
      body,
      signal: AbortSignal.any([stopped, late]),
    }).catch(() => fail(`Could not reach ${url}. Is it running, and does it allow this page's origin (CORS)?`));
    return readAnswer(response, await response.text().catch(() => fail("The server's answer broke off.")));
  };
}
