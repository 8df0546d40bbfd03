// Most records of a list have the same keys in the same order. One pattern, made from an example, reads such a record
// in a single match, where the general reader would find and look up each key.

import { isContainer, type Span } from "../../parse/json.js";
import { ahead, valuePattern } from "../../parse/json-patterns.js";
import type { Field, Row, Tally } from "../records/tally.js";

/** What was tallied of the example: a value that stands in the text, or a size, which the layout itself fixes. */
export type Note = { readonly field: Field | undefined } & (Span | { readonly size: string });

/** A pattern takes about 2 ms to compile for each thousand characters, so a longer one would not pay. */
const LONGEST_PATTERN = 8000;
/** A list or an object in a field is matched to this depth. */
const FIELD_VALUE_DEPTH = 2;

const literal = (text: string): string => text.replace(/[^\w\s":,]/g, "\\$&");

export class Layout {
  /** How many records it has read. */
  uses = 0;
  readonly #pattern: RegExp;
  /** Each field with its value, or else with none, which stands for the pattern's next group. */
  readonly #fields: { readonly field: Field | undefined; readonly value: string | undefined }[] = [];

  /** `notes` are those of the record at `span`, in the order in which they were made. */
  constructor(text: string, span: Span, notes: readonly Note[]) {
    let source = "";
    let at = span.start;
    for (const note of notes) {
      let value: string | undefined;
      if ("size" in note) value = note.size;
      else {
        if (isContainer(text.charCodeAt(note.start))) value = text[note.start];
        source += literal(text.slice(at, note.start));
        source += value ? `(?=\\${value})(?:${valuePattern(FIELD_VALUE_DEPTH)})` : `(${valuePattern(0)})`;
        at = note.end;
      }
      this.#fields.push({ field: note.field, value });
    }
    source += literal(text.slice(at, span.end));
    this.#pattern = new RegExp(source.length > LONGEST_PATTERN ? "(?!)" : source, "y");
  }

  /** Tallies the record at `start` and returns its end, or -1 if it has another layout. */
  read(text: string, start: number, row: Row, tally: Tally): number {
    this.#pattern.lastIndex = 0;
    const groups = this.#pattern.exec(ahead(text, start));
    if (!groups) return -1;
    this.uses++;
    let group = 1;
    for (const { field, value } of this.#fields) tally.note(field, row, value ?? groups[group++]!);
    return start + this.#pattern.lastIndex;
  }
}
