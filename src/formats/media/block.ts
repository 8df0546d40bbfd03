// Typed media blocks. The frameworks pass on each provider's spelling and MCP's, so one reader knows them all.
import { type Fields, isFields } from "../../check.js";
import type { ReadContext } from "../format.js";
import type { Media } from "../message.js";
import { priceMedia, priceText } from "./index.js";

const MEDIA_TYPE =
  /^(?:(?:input_)?(?:image|audio|video|file)(?:[-_](?:url|data|id|file-id|reference|file-reference))?|document|reasoning-file|media|text-plain|computer_screenshot)$/;
/** The fields that hold the bytes or the URL, or an object that does. */
const HOLDERS = [
  "source",
  "data",
  "image",
  "image_url",
  "input_audio",
  "audio_url",
  "file",
  "file_data",
  "url",
  "uri",
  "bytes",
];

export function isMediaBlock({ type }: Fields): boolean {
  return typeof type === "string" && MEDIA_TYPE.test(type);
}

export function priceBlock(block: Fields, context: ReadContext): Media {
  let type = block.type;
  let detail: unknown;
  let data: unknown = block;
  for (let depth = 0; depth < 4 && isHolder(data); depth++) {
    const holder: Fields = data;
    const text = holder.type === "text" ? (holder.text ?? holder.data) : holder.text;
    if (typeof text === "string") return priceText(text);
    if (holder.type === "content") return priceText(JSON.stringify(holder.content) ?? "");
    type = holder.mediaType ?? holder.media_type ?? holder.mimeType ?? holder.mime_type ?? type;
    detail ??= holder.detail ?? holder.resolution;
    data = holder[HOLDERS.find((key) => holder[key] != null) ?? "data"];
  }
  return priceMedia(context, data, type, detail);
}

function isHolder(value: unknown): value is Fields {
  return isFields(value) && !(ArrayBuffer.isView(value) || value instanceof ArrayBuffer || value instanceof URL);
}
