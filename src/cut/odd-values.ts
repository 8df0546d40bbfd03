import type { OpenText } from "../scan/index.js";

const FIELD = /^[\s"'-]{0,40}([A-Za-z_][\w .-]{0,40})["']? {0,40}[:|=]/;
/** A field with more values than this is a name or an amount, and no state. */
const MAX_VALUES = 8;
/** A value is odd where no more than this share of its field's lines have it. */
const ODD_SHARE = 0.03;

/** `status='paid'`, `'status': 'paid'` or `<status>paid<`. */
const FIELD_WITHIN_LINE = /\b(\w{1,40})(?:["']? ?[:=] ?["']|>)([^"'<>\n]{1,40})["'<]/g;

/** The places at which each field has each of its values. */
class Fields<Place> {
  private readonly fields = new Map<string, Map<number | string, Place[]>>();

  note(name: string, value: number | string, place: Place): void {
    const values = this.fields.get(name) ?? new Map<number | string, Place[]>();
    this.fields.set(name, values);
    if (values.size > MAX_VALUES) return;
    if (!values.get(value)?.push(place)) values.set(value, [place]);
  }

  odd(): Place[] {
    return [...this.fields.values()].flatMap((values) => {
      const groups = values.size > MAX_VALUES ? [] : [...values.values()];
      const count = groups.reduce((sum, { length }) => sum + length, 0);
      return groups.filter(({ length }) => length <= count * ODD_SHARE).flat();
    });
  }
}

/** The lines that give a field a value which it seldom has, as one `status: failed` among many `status: paid`. */
export function oddValues(text: OpenText): number[] {
  const fields = new Fields<number>();
  for (let line = 0; line < text.lineCount; line++) {
    const name = FIELD.exec(text.line(line))?.[1];
    if (name !== undefined) fields.note(name, text.letterHash(line), line);
  }
  return fields.odd();
}

/** Such values themselves, where many records share a line. */
export function oddValuesWithinLines(text: string): string[] {
  const fields = new Fields<string>();
  for (const [, name, value] of text.matchAll(FIELD_WITHIN_LINE)) fields.note(name!, value!, value!);
  return [...new Set(fields.odd())];
}
