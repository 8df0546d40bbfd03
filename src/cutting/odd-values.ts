import type { OpenText } from "../scan/index.js";

const FIELD = /^[\s"'-]{0,40}([A-Za-z_][\w .-]{0,40})["']? {0,40}[:|=]/;
/** A field with more values than this is a name or an amount, and no state. */
const MAX_VALUES = 8;
/** A value is odd where no more than this share of its field's lines have it. */
const ODD_SHARE = 0.03;

/** The lines that give a field a value which it seldom has, as one `status: failed` among many `status: paid`. */
export function oddValues(text: OpenText): number[] {
  const fields = new Map<string, Map<number, number[]>>();
  for (let line = 0; line < text.lineCount; line++) {
    const name = FIELD.exec(text.line(line))?.[1];
    if (name === undefined) continue;
    const values = fields.get(name) ?? new Map<number, number[]>();
    fields.set(name, values);
    if (values.size > MAX_VALUES) continue;
    const value = text.letterHash(line);
    if (!values.get(value)?.push(line)) values.set(value, [line]);
  }
  return [...fields.values()].flatMap((values) => {
    const groups = values.size > MAX_VALUES ? [] : [...values.values()];
    const count = groups.reduce((sum, { length }) => sum + length, 0);
    return groups.filter(({ length }) => length <= count * ODD_SHARE).flat();
  });
}
