// An attachment in words, for a reader who cannot be shown it.
import { type Fields, isFields } from "../../check.js";
import { type Payload, payloadOf } from "./payload.js";
import { pdfPages } from "./pdf.js";
import { pictureSize } from "./picture.js";

/** Formats put an attachment's facts at any depth down to this, under one of these keys. */
const MAX_DEPTH = 4;
const TYPE_KEY = /^(?:(?:media|mime)_?type|format)$/i;
const NAME_KEY = /^(?:title|(?:file_?|display_?)?name|(?:file_?)?(?:id|ur[il]))$/i;
const DATA_KEY = /^(?:(?:file_)?data|bytes|image|(?:image_)?url|blob)$/;
const MAX_NAME = 200;
const CHUNK = 3 * 2 ** 13;

interface Facts {
  type?: string;
  name?: string;
  payload?: Payload;
}

function gather(fields: Fields, facts: Facts, depth: number): Facts {
  for (const [key, value] of Object.entries(fields)) {
    const payload = DATA_KEY.test(key) ? payloadOf(value) : undefined;
    const text = value instanceof URL ? value.href : value;
    if (payload) facts.payload ??= payload;
    else if (isFields(text) && depth < MAX_DEPTH) gather(text, facts, depth + 1);
    else if (typeof text !== "string") continue;
    else if (TYPE_KEY.test(key)) facts.type ??= text;
    else if (NAME_KEY.test(key) || DATA_KEY.test(key)) facts.name ??= text;
  }
  return facts;
}

function describe({ type, name, payload }: Facts): string {
  const head = payload?.read(0, 30) ?? "";
  const size = payload && pictureSize(payload, head);
  const pages = payload && head.startsWith("%PDF") ? pdfPages(payload) : undefined;
  const what = size ? `a picture of ${size.join("x")} pixels` : pages ? `a ${pages}-page PDF` : "an attachment";
  const details = [payload?.type ?? type, name].flatMap((detail) => detail?.slice(0, MAX_NAME) || []);
  return details.length > 0 ? `${what} (${details.join(", ")})` : what;
}

/** As in "a picture of 1024x768 pixels (image/png)". */
export function describeAttachment(block: Fields): string {
  return describe(gather(block, {}, 0));
}

/** The text of a text file that is attached as bytes. */
export function attachedText(block: Fields): string | undefined {
  const { type, payload } = gather(block, {}, 0);
  if (!payload || !/^(?:text\/|application\/(?:json|xml)$|(?:txt|md|csv|html)$)/.test(payload.type ?? type ?? ""))
    return undefined;
  const decoder = new TextDecoder();
  let text = "";
  for (let at = 0; at < payload.size; at += CHUNK) {
    text += decoder.decode(
      Uint8Array.from(payload.read(at, CHUNK), (byte) => byte.charCodeAt(0)),
      { stream: true },
    );
  }
  return text || undefined;
}
