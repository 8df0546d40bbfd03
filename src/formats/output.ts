// A result that is a list of blocks, read into its texts and attachments, and written back with new texts.
import type { Fields } from "../check.js";
import { eachAt } from "./fault.js";
import type { ReadContext, Rewritten } from "./format.js";
import { priceLabels } from "./media/index.js";
import { addMedia, type Media, type Message, type Result } from "./message.js";
import { readOther } from "./opaque.js";

export type Output = Pick<Result, "text" | "parts" | "media" | "attachments" | "sources" | "ownText">;

/** How a format spells the blocks of a result. */
export interface Spelling {
  /** The text of a block that is nothing but text. */
  textOf(block: Fields, path: string): string | undefined;
  /** The text of a search result or a text document. */
  sourcedTextOf(block: Fields): string | undefined;
  /** What such a block says of where its text is from. */
  labelsOf(block: Fields): unknown[];
  /** A block of either sort, with other text. */
  withText(block: Fields, text: string): Fields;
  /** One block in place of `texts`, which may be none. */
  merge(texts: readonly Fields[], text: string): Fields;
  isMedia(block: Fields): boolean;
  price(block: Fields, context: ReadContext): Media;
}

/** One block's text is returned itself, not a copy, so that comparing it with the last request's costs nothing. */
export function joined(texts: readonly string[]): string {
  return texts.length === 1 ? texts[0]! : texts.join("\n");
}

/** What is neither text nor media is counted with its message, and stays. */
export function readBlocks(
  spelling: Spelling,
  blocks: unknown,
  message: Message,
  context: ReadContext,
  path: string,
): Output {
  const parts: string[] = [];
  const sources: (string | undefined)[] = [];
  let attachments: Fields[] | undefined;
  let media: Media | undefined;
  eachAt(blocks, path, (block) => {
    const own = spelling.textOf(block, "text");
    const text = own ?? spelling.sourcedTextOf(block);
    if (text !== undefined) {
      const labels =
        own === undefined ? spelling.labelsOf(block).filter((label) => typeof label === "string") : undefined;
      parts.push(text);
      sources.push(labels?.join(", "));
      if (labels) media = addMedia(media, priceLabels(labels));
    } else if (spelling.isMedia(block)) {
      attachments ??= [];
      attachments.push(block);
      media = addMedia(media, spelling.price(block, context));
    } else readOther(block, message, context);
  });
  const output = { text: joined(parts), parts: parts.length > 1 ? parts : undefined, media, attachments };
  if (sources.every((source) => source === undefined)) return output;
  return { ...output, sources, ownText: joined(parts.filter((_, at) => sources[at] === undefined)) };
}

const CACHE_MARKERS = ["cache_control", "prompt_cache_breakpoint"];

export function markersOf(blocks: readonly Fields[]): Fields {
  const markers: Record<string, unknown> = {};
  for (const block of blocks) for (const key of CACHE_MARKERS) if (block[key]) markers[key] = block[key];
  return markers;
}

/** A request may hold only four markers, so a block that is shown a second time goes without. */
export function withoutMarkers(block: Fields): Fields {
  return Object.fromEntries(Object.entries(block).filter(([key]) => !CACHE_MARKERS.includes(key)));
}

/**
 * Each new part goes into the block that it came from. Where the form has no parts, its text cannot be told to be from
 * one source, so it stands in a plain block, where the first stood. A cache marker on a block that goes is kept.
 */
export function replaceBlocks(spelling: Spelling, blocks: readonly Fields[], form: Rewritten): Fields[] {
  const texts = blocks.map((block) => spelling.textOf(block, "") ?? spelling.sourcedTextOf(block));
  const count = texts.filter((text) => text !== undefined).length;
  const parts = form.parts ?? (form.keepsMedia && count === 1 ? [form.text] : undefined);
  const isByPart = parts?.length === count && parts.some((part) => part.trim());
  const kept: Fields[] = [];
  const gone: Fields[] = [];
  let place: number | undefined;
  let next = 0;
  blocks.forEach((block, at) => {
    const part = isByPart && texts[at] !== undefined ? parts[next++] : undefined;
    if (
      part === undefined ? texts[at] === undefined && (form.keepsMedia || !spelling.isMedia(block)) : part === texts[at]
    )
      kept.push(block);
    // Claude refuses blank text.
    else if (part?.trim()) kept.push(spelling.withText(block, part));
    else {
      place ??= kept.length;
      gone.push(block);
    }
  });
  const markers = markersOf(gone);
  if (!isByPart) {
    const own = gone.filter((block) => spelling.textOf(block, "") !== undefined);
    kept.splice(place ?? 0, 0, { ...spelling.merge(own, form.text), ...markers });
  } else if (Object.keys(markers).length > 0) kept.push({ ...kept.pop(), ...markers });
  return form.attached ? [...kept, ...form.attached] : kept;
}
