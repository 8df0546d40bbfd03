// What an attachment costs. Its bytes say little about that: a picture is priced by its size, a PDF by its pages.
import type { ReadContext } from "../format.js";
import type { Media } from "../message.js";
import type { Provider } from "../models.js";
import { payloadOf } from "./payload.js";
import { pdfPages } from "./pdf.js";
import { isEarlyGemini, pictureSize, pictureTokens, type Size } from "./picture.js";

/** A picture that is only referred to is taken for a full screenshot, and such a document for a short one. */
const UNSEEN_SIZE: Size = [1920, 1080];
const UNSEEN_PAGES = 3;
/** Claude and OpenAI read a page's text and its image. */
const PAGE_TOKENS: Readonly<Record<Provider, number>> = { claude: 2300, openai: 1500, gemini: 560 };
/** Rough rates for what has no header to go by: compressed speech, video, and a text or office document. */
const BYTES_A_TOKEN = { audio: 500, video: 1000, text: 3 };
/** A rough rate for reasoning that is sent back encrypted, in characters of base64. */
const SEALED_A_TOKEN = 6;
/** The same for a signature of Claude's: four characters of base64 hold three of text, and four of those are a token. */
const SIGNATURE_A_TOKEN = 16 / 3;
/** What a provider puts around a search result or a document. */
const SOURCE_TOKENS = 12;
/** Claude takes few pictures in a request that has one with a longer side, in pixels. */
const LARGE_SIDE = 2000;

/**
 * `data` is base64, a URL or bytes. `type` is a media type or a block's own name, such as `document`; it is asked only
 * where the bytes do not tell. `detail` is the resolution that the request asks for.
 */
export function priceMedia(
  { provider, model = "" }: ReadContext,
  data: unknown,
  type: unknown,
  detail?: unknown,
): Media {
  const payload = payloadOf(data);
  const head = payload?.read(0, 30) ?? "";
  const size = payload && pictureSize(payload, head);
  const named = payload?.type || String(type);
  const pageTokens = isEarlyGemini(model) ? 258 : PAGE_TOKENS[provider];
  let tokens: number;
  if (payload && head.startsWith("%PDF")) tokens = pdfPages(payload) * pageTokens;
  else if (size || /image|screenshot/.test(named)) tokens = pictureTokens(size ?? UNSEEN_SIZE, provider, model, detail);
  else if (!payload || named.includes("pdf")) tokens = UNSEEN_PAGES * pageTokens;
  else tokens = Math.ceil(payload.size / BYTES_A_TOKEN[(/audio|video/.exec(named)?.[0] ?? "text") as "text"]);
  const large = Number(size !== undefined && Math.max(...size) > LARGE_SIDE);
  return { tokens, bytes: payload ? Math.ceil((payload.size * 4) / 3) : 0, count: 1, large };
}

/** Encrypted content costs what it holds, which only its length hints at. It is no attachment. */
export function priceSealed(sealed: unknown): Media | undefined {
  if (typeof sealed !== "string") return undefined;
  return { tokens: Math.ceil(sealed.length / SEALED_A_TOKEN), bytes: 0, count: 0 };
}

export function thinkingTokens(signature: unknown): number {
  const length = ArrayBuffer.isView(signature)
    ? (signature.byteLength * 4) / 3
    : typeof signature === "string"
      ? signature.length
      : 0;
  return Math.ceil(length / SIGNATURE_A_TOKEN);
}

/** The title and address of a source in a result. Like a picture, they stay with a cut and go with a stub. */
export function priceLabels(labels: readonly string[]): Media {
  const length = labels.reduce((sum, label) => sum + label.length, 0);
  return { tokens: SOURCE_TOKENS + Math.ceil(length / BYTES_A_TOKEN.text), bytes: 0, count: 0 };
}

/** A document that is given as text. It goes by length, since reading a message scans no text. */
export function priceText({ length }: string): Media {
  return { tokens: Math.ceil(length / BYTES_A_TOKEN.text), bytes: length, count: 1 };
}
