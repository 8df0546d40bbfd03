// One request to a provider, sent again while it says that it is busy.
import { setTimeout } from "node:timers/promises";
import { type Fields, isFields, jsonIn } from "../../check.js";
import { brief } from "../../text/clip.js";
import { decode, send } from "../local/send.js";

/** 529 is Anthropic's "overloaded". None of these is charged. */
const BUSY = [408, 429, 500, 502, 503, 504, 529];
const ATTEMPTS = 6;
const FIRST_WAIT_MS = 1000;
/** A provider that asks for a longer wait has run out of quota for now. */
const LONGEST_WAIT_MS = 15 * 60_000;
/** These are about one request. After any other, the next would fail too. */
const OF_ONE_REQUEST = [400, 413, 422];

export class Refused extends Error {
  constructor(
    message: string,
    readonly endsAll: boolean,
    /** The provider may have done the work. */
    readonly mayBeCharged = false,
  ) {
    super(message);
  }
}

export interface Posting {
  readonly url: URL;
  readonly headers: Headers;
  readonly signal: AbortSignal;
  tell(text: string): void;
}

/** In milliseconds: OpenAI's header, the standard one as seconds or a date, or the delay in Gemini's error. */
function waitAsked(headers: Headers, text: string): number | undefined {
  const after = headers.get("retry-after") ?? /"retryDelay":\s*"([\d.]+)s"/.exec(text)?.[1] ?? "none";
  const waits = [Number(headers.get("retry-after-ms") ?? "none"), 1000 * Number(after), Date.parse(after) - Date.now()];
  return waits.find(Number.isFinite);
}

function fieldsIn(text: string): Fields | undefined {
  const value = jsonIn(text);
  return isFields(value) ? value : undefined;
}

export async function post(body: unknown, { url, headers, signal, tell }: Posting): Promise<Fields> {
  for (let attempt = 1; ; attempt++) {
    const { response, text } = await send(url, { method: "POST", headers, body: JSON.stringify(body), signal })
      .then(async (answer) => ({ response: answer, text: await new Response(decode(answer)).text() }))
      .catch((error: NodeJS.ErrnoException) => {
        signal.throwIfAborted();
        const isUnsent = ["ECONNREFUSED", "ENOTFOUND"].includes(error.code ?? "");
        throw new Refused(`${url.origin} gave no answer (${error.code ?? error.message})`, isUnsent, !isUnsent);
      });
    const { status, ok } = response;
    const answer = fieldsIn(text);
    if (ok && answer) return answer;
    if (ok) throw new Refused(`the answer is not JSON: ${brief(text, 80)}`, true, true);

    const wait = waitAsked(response.headers, text) ?? FIRST_WAIT_MS * 2 ** (attempt - 1);
    if (!BUSY.includes(status) || attempt === ATTEMPTS || wait > LONGEST_WAIT_MS) {
      const { message = text } = Object(answer?.error);
      throw new Refused(
        `the provider answered ${status}: ${brief(String(message), 300)}`,
        !OF_ONE_REQUEST.includes(status),
      );
    }
    tell(`the provider answered ${status}; waiting ${Math.ceil(Math.max(0, wait) / 1000)} s`);
    await setTimeout(Math.max(0, wait), undefined, { signal });
  }
}
