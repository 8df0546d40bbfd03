// Whether an agent edits by line number. If it does, it must see every number.
import { isFields } from "../check.js";
import { KEYS } from "./keys.js";
import { toolNamed } from "./tools.js";

const SCHEMA_KEY = /^(?:input_?schema|parameters(?:_?json_?schema)?)$/i;
/** Anthropic's own editor is declared by its type alone, and inserts at a line. */
const BUILT_IN_EDITOR = /^text_editor_\d{8}$/;
/** What follows `name` where that is a property within a schema, and no tool's name. */
const SCHEMA_WORD = /^(?:type|description|title)$/;

/** Whether an edit's arguments give a line's number. */
export function namesALine(input: unknown): boolean {
  if (Array.isArray(input)) return input.some(namesALine);
  if (!isFields(input)) return false;
  return Object.keys(input).some((key) => {
    const value = input[key];
    const first: unknown = Array.isArray(value) ? value[0] : value;
    const isNumber = typeof first === "number" || (typeof first === "string" && /^\d/.test(first));
    return isNumber ? KEYS.line.pattern.test(key) : namesALine(value);
  });
}

/** Whether a request declares an editing tool that takes a line's number. `preamble` is its keys and values, in order. */
export function toolsEditByLine(preamble: readonly string[]): boolean {
  /** Some encoders sort keys, which puts a tool's name after its schema. */
  let nameComesLast: boolean | undefined;
  let edits = false;
  let takesALine = false;
  for (const [at, leaf] of preamble.entries()) {
    if (BUILT_IN_EDITOR.test(leaf)) return true;
    if (SCHEMA_KEY.test(leaf)) nameComesLast ??= true;
    else if (preamble[at - 1] === "name" && !SCHEMA_WORD.test(leaf)) {
      nameComesLast ??= false;
      edits = toolNamed(leaf).verb === "edit";
      if (nameComesLast && edits && takesALine) return true;
      takesALine = false;
    } else if (KEYS.line.pattern.test(leaf)) {
      if (!nameComesLast && edits) return true;
      takesALine = true;
    }
  }
  return false;
}
