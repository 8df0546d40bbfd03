// A value is odd where a field seldom has it, as one `status: failed` among many `status: paid`.
import { type Doc, type LineColumns, ODD, unitAt, unitCount } from "./doc.js";

/** A field with more values than this is a name or an amount, unless most units agree on one. */
const MOST_STATES = 8;
const MOST_VALUES = 64;
/** A value is odd where no more than this share of its field's units have it. */
const ODD_SHARE = 0.03;

/** Tells of every field's value in every unit. */
type EachValue = (note: (field: string | number, value: string, unit: number) => void) => void;

/** For each odd value, the units that have it. */
export function oddGroups(each: EachValue): number[][] {
  const fields = new Map<string | number, Map<string, number[]>>();
  each((field, value, unit) => {
    const values = fields.get(field) ?? fields.set(field, new Map()).get(field)!;
    if (values.size <= MOST_VALUES && !values.get(value)?.push(unit)) values.set(value, [unit]);
  });
  return [...fields.values()].flatMap((values) => {
    const sizes = Array.from(values.values(), ({ length }) => length);
    const count = sizes.reduce((sum, size) => sum + size);
    if (values.size > (2 * Math.max(...sizes) > count ? MOST_VALUES : MOST_STATES)) return [];
    return [...values.values()].filter(({ length }) => length <= count * ODD_SHARE);
  });
}

export function markOdd({ flags }: Pick<Doc, "flags">, each: EachValue): void {
  for (const units of oddGroups(each)) for (const unit of units) flags[unit]! |= ODD;
}

const FIELD = /^[\s"'-]{0,40}([A-Za-z_][\w .-]{0,40})["']? {0,40}[:|=](.*)/;

/** For lines of the form `field: value`. Values that differ only in their digits are alike. */
export function markOddLines(lines: LineColumns): void {
  markOdd(lines, (note) => {
    for (let line = 0; line < unitCount(lines); line++) {
      const found = FIELD.exec(lines.head(line));
      if (found) note(found[1]!, found[2]!.replace(/\P{L}+/gu, ""), line);
    }
  });
}

/** `status='paid'`, `'status': 'paid'` or `<status>paid<`. */
const FIELD_WITHIN_LINE = /\b(\w{1,40})(?:["']? ?[:=] ?["']|>)([^"'<>\n]{1,40})["'<]/g;

/** For records that share a line. */
export function markOddWithinLines(doc: Pick<Doc, "text" | "starts" | "flags">): void {
  markOdd(doc, (note) => {
    for (const found of doc.text.matchAll(FIELD_WITHIN_LINE)) note(found[1]!, found[2]!, unitAt(doc, found.index));
  });
}
