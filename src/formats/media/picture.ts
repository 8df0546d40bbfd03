// A picture's size, from its header, and what each provider charges for that size.
import { isLaterClaude, type Provider } from "../models.js";
import type { Payload } from "./payload.js";

export type Size = readonly [width: number, height: number];

/** A JPEG's size follows its metadata, which real files keep to a few dozen segments. */
const MAX_SEGMENTS = 256;

/** For a model that does not scale a picture down: 30 megapixels. A header that claims more is taken to be damaged. */
const MAX_PATCHES = 30_000;

function bigEndian(bytes: string, at: number, count: number): number {
  let value = 0;
  for (let index = 0; index < count; index++) value = value * 256 + bytes.charCodeAt(at + index);
  return value;
}

function littleEndian(bytes: string, at: number, count: number): number {
  let value = 0;
  for (let index = count - 1; index >= 0; index--) value = value * 256 + bytes.charCodeAt(at + index);
  return value;
}

function jpegSize(payload: Payload): Size | undefined {
  for (let at = 2, segments = 0; segments < MAX_SEGMENTS; segments++) {
    const segment = payload.read(at, 9);
    if (segment.length < 9 || segment[0] !== "\xff") break;
    const code = segment.charCodeAt(1);
    const startsFrame = code >> 4 === 0xc && code !== 0xc4 && code !== 0xc8 && code !== 0xcc;
    if (startsFrame) return [bigEndian(segment, 7, 2), bigEndian(segment, 5, 2)];
    at += code === 0xff ? 1 : 2 + bigEndian(segment, 2, 2);
  }
  return undefined;
}

function webpSize(head: string): Size {
  if (head[15] === "X") return [littleEndian(head, 24, 3) + 1, littleEndian(head, 27, 3) + 1];
  if (head[15] !== "L") return [littleEndian(head, 26, 2) & 0x3fff, littleEndian(head, 28, 2) & 0x3fff];
  const bits = littleEndian(head, 21, 4);
  return [(bits & 0x3fff) + 1, ((bits >>> 14) & 0x3fff) + 1];
}

export function pictureSize(payload: Payload, head: string): Size | undefined {
  let size: Size | undefined;
  if (head.startsWith("\x89PNG")) size = [bigEndian(head, 16, 4), bigEndian(head, 20, 4)];
  else if (head.startsWith("GIF8")) size = [littleEndian(head, 6, 2), littleEndian(head, 8, 2)];
  else if (head.startsWith("WEBPVP8", 8)) size = webpSize(head);
  else if (head.startsWith("\xff\xd8")) size = jpegSize(payload);
  return size?.every((side) => side > 0) ? size : undefined;
}

function shrunk([width, height]: Size, side: number, limit: number): Size {
  return side <= limit ? [width, height] : [(width * limit) / side, (height * limit) / side];
}

const squares = ([width, height]: Size, side: number): number => Math.ceil(width / side) * Math.ceil(height / side);

function claudeTokens(size: Size, model: string): number {
  const [longest, most] = isLaterClaude(model) ? [2576, 4784] : [1568, 1568];
  return Math.min(most, squares(shrunk(size, Math.max(...size), longest), 28));
}

function openaiTokens(size: Size, model: string, detail: unknown): number {
  const minor = Number(/gpt-5\.(\d+)/.exec(model)?.[1] ?? (/gpt-[6-9]/.test(model) ? 9 : 0));
  const small = /(?:gpt-4\.1|gpt-5[.\d]*|o4)-(mini|nano)/.exec(model)?.[1];
  if (small || minor >= 2) {
    const most = minor >= 6 && detail !== "high" ? MAX_PATCHES : minor >= 4 ? 2500 : 1536;
    const limit = detail === "low" ? 256 : detail === "original" ? Math.max(most, 10_000) : most;
    return Math.ceil(Math.min(limit, squares(size, 32)) * (small === "nano" ? 2.46 : small ? 1.62 : 1.2));
  }
  const [base, tile] = model.includes("gpt-5") ? [70, 140] : [85, 170];
  const fitted = shrunk(size, Math.max(...size), 2048);
  return detail === "low" ? base : base + tile * squares(shrunk(fitted, Math.min(...fitted), 768), 512);
}

export const isEarlyGemini = (model: string): boolean => /gemini-[12]\b/.test(model);

function geminiTokens(size: Size, model: string, detail: unknown): number {
  if (isEarlyGemini(model)) return 258 * squares(shrunk(size, Math.max(...size), 3072), 768);
  const level = String(detail).toUpperCase();
  return level.endsWith("LOW") ? 280 : level.endsWith("MEDIUM") ? 560 : level.endsWith("ULTRA_HIGH") ? 2240 : 1120;
}

export function pictureTokens(size: Size, provider: Provider, model: string, detail: unknown): number {
  if (provider === "claude") return claudeTokens(size, model);
  return (provider === "gemini" ? geminiTokens : openaiTokens)(size, model, detail);
}
