// What an action needs from the history: the text that its edits quote, and the names that it uses. The rules are
// deliberately not the planner's own, so that a stub cannot score by sharing a blind spot with its judge.
import { isFields } from "../check.js";
import type { Call } from "../formats/message.js";
import { argumentsOf } from "../harness/action.js";

export interface Needs {
  /** Existing text that an edit must match: a replacement's old string, or a hunk's context and removed lines. */
  readonly quotes: string[];
  /** The identifiers and file names in its arguments. Those that the history never held are the model's own. */
  readonly names: string[];
}

const OLD_TEXT_KEY = /^old_?(?:str|string|text|code|content)$/i;
const PATCH_START = /^(?:\*\*\* Begin Patch|@@ -\d)/m;
const SEARCH_BLOCK = /^[<-]{7} SEARCH\n([\s\S]*?)\n={7}$/gm;

const NAME = /\b[A-Za-z_][\w-]{2,79}(?:\.[a-z]{1,4}\b(?![(.]))?/g;
/** A model can spell a plain word unaided. It cannot guess `applyCoupon`, `order_id`, `h264ify` or `pricing.ts`. */
const UNGUESSABLE =
  /[a-z][A-Z]|[A-Za-z\d]_[A-Za-z\d]|[A-Za-z]\d|\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|[ch]|cpp|md|json|ya?ml|toml)$/;
const SHORTEST_NAME = 6;

/** The lines that each hunk expects to find, in a unified diff or in OpenAI's `apply_patch` form. */
function hunksOf(patch: string): string[] {
  const hunks: string[][] = [];
  let open: string[] | undefined;
  for (const line of patch.split("\n")) {
    if (line.startsWith("@@") || line.startsWith("*** Update File:")) {
      open = [];
      hunks.push(open);
    } else if (/^(?:\*\*\* |diff |--- (?:a\/|\/dev\/null))/.test(line)) open = undefined;
    else if (line[0] === " " || line[0] === "-") open?.push(line.slice(1));
  }
  return hunks.map((lines) => lines.join("\n"));
}

function quotesIn(text: string, key: string): string[] {
  if (OLD_TEXT_KEY.test(key)) return [text];
  return PATCH_START.test(text) ? hunksOf(text) : Array.from(text.matchAll(SEARCH_BLOCK), (block) => block[1]!);
}

/** Every string among a call's arguments, with the key that it stands under. */
export function stringsOf(call: Call): { key: string; text: string }[] {
  const within = (value: unknown, key: string): { key: string; text: string }[] => {
    if (typeof value === "string") return [{ key, text: value }];
    if (Array.isArray(value)) return value.flatMap((item) => within(item, key));
    return isFields(value) ? Object.entries(value).flatMap(([name, inner]) => within(inner, name)) : [];
  };
  return within(argumentsOf(call).input, "");
}

export function namesIn(text: string): string[] {
  return [...new Set(text.match(NAME))].filter((name) => name.length >= SHORTEST_NAME && UNGUESSABLE.test(name));
}

/** What the calls of one assistant turn need. */
export function needsOf(calls: readonly Call[]): Needs {
  const strings = calls.flatMap(stringsOf);
  return {
    quotes: strings.flatMap(({ key, text }) => quotesIn(text, key)).filter((quote) => quote.trim()),
    names: namesIn(strings.map(({ text }) => text).join("\n")),
  };
}

/** For a quote that no one text holds unbroken, as after an earlier edit in its middle: the lines to look for. */
export function linesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}
