// HTML as a stream of tags and text. htmlparser2's tokenizer is used without its parser, whose stack of open elements
// takes quadratic time on a page that leaves many unclosed.
import { decode } from "./entities.js";
import { SkippingTokenizer } from "./tokenizer.js";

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

/** In these elements `&amp;` is five characters. */
const RAW: ReadonlySet<string> = /* @__PURE__ */ new Set(["script", "style", "textarea", "xmp"]);
/** A name of up to this many letters and digits fits a small integer, at six bits each. */
const SHORT_NAME = 5;
const NONE: Attributes = {};

/** Gives names in lower case. A page repeats a few, so a short one is made once and then found by its number. */
function nameReader(html: string): (start: number, end: number) => string {
  const names = new Map<number, string>();
  return (start, end) => {
    let id = end - start <= SHORT_NAME ? 0 : -1;
    for (let at = start; at < end && id >= 0; at++) {
      const code = html.charCodeAt(at);
      id = code >= 97 && code <= 122 ? id * 64 + code - 86 : code >= 48 && code <= 57 ? id * 64 + code - 47 : -1;
    }
    let name = names.get(id);
    if (name === undefined) {
      name = html.slice(start, end).toLowerCase();
      if (id >= 0) names.set(id, name);
    }
    return name;
  };
}

export function readTags(html: string, reader: TagReader): void {
  let [tag, key, value] = ["", "", ""];
  let attributes: Record<string, string> | undefined;
  let isRaw = false;
  const nameAt = nameReader(html);
  const takeText = (piece: string): void => reader.text(piece);
  const takeValue = (piece: string): void => {
    value += piece;
  };
  let ampersand = -1;
  /** Spans must come in order. One search serves all that lie before the next `&`. */
  const mayHoldEntity = (start: number, end: number): boolean => {
    if (ampersand < start) ampersand = (html.indexOf("&", start) + 1 || html.length + 1) - 1;
    return ampersand < end;
  };
  const ignore = (): void => {};
  const tokenizer = new SkippingTokenizer(
    { decodeEntities: false },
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
        if (!key) return;
        if (mayHoldEntity(start, end)) decode(html.slice(start, end), true, takeValue);
        else value = html.slice(start, end);
      },
      onattribend() {
        if (!key) return;
        attributes ??= {};
        attributes[key] = value;
      },
      onopentagend() {
        isRaw = RAW.has(tag);
        reader.open(tag, attributes ?? NONE, false);
      },
      onselfclosingtag: () => reader.open(tag, attributes ?? NONE, true),
      onclosetag(start, end) {
        isRaw = false;
        reader.close(nameAt(start, end));
      },
      ontext(start, end) {
        if (!isRaw && mayHoldEntity(start, end)) decode(html.slice(start, end), false, takeText);
        else reader.text(html.slice(start, end));
      },
      onattribentity: ignore,
      ontextentity: ignore,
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
