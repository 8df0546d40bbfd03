// The bytes of an attachment, however they are spelt, read a few at a time so that base64 is never decoded whole.

export interface Payload {
  /** What the caller gave, to know it again by. */
  readonly key: string | object;
  readonly size: number;
  /** The type that a data URL names. */
  readonly type: string | undefined;
  /** Up to `count` bytes from offset `from`, one a character. Empty where the base64 is not sound. */
  read(from: number, count: number): string;
}

function ofBytes(key: object, bytes: Uint8Array): Payload {
  const read = (from: number, count: number): string => String.fromCharCode(...bytes.subarray(from, from + count));
  return { key, size: bytes.length, type: undefined, read };
}

function ofBase64(text: string, start: number, type: string | undefined): Payload {
  function read(from: number, count: number): string {
    const digits = text.slice(start + Math.floor(from / 3) * 4, start + Math.ceil((from + count) / 3) * 4);
    try {
      return atob(digits.replaceAll("-", "+").replaceAll("_", "/")).slice(from % 3, (from % 3) + count);
    } catch {
      return "";
    }
  }
  return { key: text, size: Math.floor(((text.length - start) * 3) / 4), type, read };
}

/** How a data URL begins, and the base64 of a PNG, a JPEG, a GIF, a WebP or WAV, and a PDF. */
const FILE_START = /^(?:data:[\w/+.-]{1,80};base64,|iVBORw0KGgo|\/9j\/[\w+/]{20}|R0lGOD[dl]h|UklGR[\w+/]{20}|JVBERi0)/;

/** Whether a value is a file by its own evidence, wherever it stands. */
export function isFile(value: unknown): boolean {
  return typeof value === "string" ? FILE_START.test(value) : ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
}

/** `undefined` for what is only referred to, by a URL or an id. */
export function payloadOf(data: unknown): Payload | undefined {
  if (data instanceof ArrayBuffer) return ofBytes(data, new Uint8Array(data));
  if (ArrayBuffer.isView(data)) return ofBytes(data, new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  const text = data instanceof URL ? data.href : data;
  if (typeof text !== "string") return undefined;
  const head = text.slice(0, 200);
  const url = /^data:([^;,]*)[^,]*,/.exec(head);
  if (url) return ofBase64(text, url[0].length, url[1]);
  return head.includes(":") ? undefined : ofBase64(text, 0, undefined);
}
