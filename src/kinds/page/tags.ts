// HTML as a stream of tags and text. htmlparser2's tokenizer is used without its parser, whose stack of open elements
// takes quadratic time on a page that leaves many unclosed.
import { Tokenizer } from "htmlparser2";

/** The attributes that bear on a page's text. */
const NAMES = [
  "href",
  "id",
  "class",
  "role",
  "name",
  "alt",
  "type",
  "value",
  "placeholder",
  "content",
  "checked",
  "start",
  "colspan",
  "rowspan",
  "aria-label",
  "action",
  "method",
] as const;
const KNOWN: ReadonlySet<string> = /* @__PURE__ */ new Set(NAMES);

export type Attributes = { readonly [Name in (typeof NAMES)[number]]?: string };

export interface TagReader {
  /** `isEmpty` is for `<svg/>`, after which no closing tag comes. */
  open(name: string, attributes: Attributes, isEmpty: boolean): void;
  close(name: string): void;
  text(text: string): void;
}

const NONE: Attributes = {};

export function readTags(html: string, reader: TagReader): void {
  let [tag, key, value] = ["", "", ""];
  let attributes: Record<string, string> | undefined;
  const nameAt = (start: number, end: number): string => html.slice(start, end).toLowerCase();
  const ignore = (): void => {};
  const tokenizer = new Tokenizer(
    { decodeEntities: true },
    {
      onopentagname(start, end) {
        tag = nameAt(start, end);
        attributes = undefined;
      },
      onattribname(start, end) {
        key = nameAt(start, end);
        if (!KNOWN.has(key)) key = "";
        value = "";
      },
      onattribdata(start, end) {
        if (key) value += html.slice(start, end);
      },
      onattribentity(point) {
        if (key) value += String.fromCodePoint(point);
      },
      onattribend() {
        if (!key) return;
        attributes ??= {};
        attributes[key] = value;
      },
      onopentagend: () => reader.open(tag, attributes ?? NONE, false),
      onselfclosingtag: () => reader.open(tag, attributes ?? NONE, true),
      onclosetag: (start, end) => reader.close(nameAt(start, end)),
      ontext: (start, end) => reader.text(html.slice(start, end)),
      ontextentity: (point) => reader.text(String.fromCodePoint(point)),
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
}
