// JSON without the white space between its tokens. Numbers and the order of keys stay as they were written.
import { stringAt, stringEnd } from "../../parse/json.js";

/** The keys under which a tool's answer stands as a string. `content` is not one: it is as often a file. */
const ANSWER_KEY = /"(?:text|result|body|output|stdout)"\s?:\s?$/;
const LONGEST_KEY = 12;
/** A shorter string has too little in it to pack. */
const LEAST_ANSWER = 80;
/** The pieces are joined this often, so that their number does not grow with the text. */
const PIECES = 4096;

/** A word in another script is many times shorter without its escapes. One escape alone stays as it was written. */
const UNICODE_ESCAPES = /\\\\|(?:\\u[\da-f]{4}){2,200}/gi;
/** What can be seen, and means nothing to JSON or in a marker. */
const VISIBLE = /^(?:(?![ -~])[\p{L}\p{M}\p{N}\p{P}\p{S}])+$/u;

function withCharacters(raw: string): string {
  return raw.replace(UNICODE_ESCAPES, (escapes) => {
    const characters: string = JSON.parse(`"${escapes.replaceAll("U", "u")}"`);
    return VISIBLE.test(characters) ? characters : escapes;
  });
}

/** A string that is cut short may end in the middle of an escape. */
function valueOfOpen(raw: string): string | undefined {
  const whole = raw.replace(/\\(?:u[\da-f]{0,3})?$/i, "");
  return [raw, whole].map((open) => stringAt(`${open}"`, { start: 0, end: open.length + 1 })).find(Boolean);
}

function repacked(raw: string, isOpen: boolean, packAnswer: (text: string) => string): string {
  const value = isOpen ? valueOfOpen(raw) : stringAt(raw, { start: 0, end: raw.length });
  const packed = value && packAnswer(value);
  return packed === value ? raw : JSON.stringify(packed).slice(0, isOpen ? -1 : undefined);
}

/** `json` may be cut short. `packAnswer` packs a string that holds a tool's answer, which may be JSON again. */
export function minify(json: string, packAnswer?: (text: string) => string): string {
  let written = "";
  let pieces: string[] = [];
  let copied = 0;
  const put = (from: number, to: number, text: string): void => {
    if (pieces.push(json.slice(copied, from), text) >= PIECES) [written, pieces] = [written + pieces.join(""), []];
    copied = to;
  };
  for (let at = 0; at < json.length; ) {
    const start = at;
    if (json.charCodeAt(at) <= 32) {
      while (at < json.length && json.charCodeAt(at) <= 32) at++;
      put(start, at, "");
    } else if (json[at++] === '"') {
      const end = stringEnd(json, start);
      at = end < 0 ? json.length : end;
      const isAnswer =
        at - start >= LEAST_ANSWER && ANSWER_KEY.test(json.slice(Math.max(0, start - LONGEST_KEY), start));
      if (packAnswer && isAnswer) put(start, at, repacked(json.slice(start, at), end < 0, packAnswer));
    }
  }
  const minified = written + pieces.join("") + json.slice(copied);
  return minified.includes("\\u") ? withCharacters(minified) : minified;
}
