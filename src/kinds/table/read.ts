// A table as rows under their header. Every other line is a unit too: a title, a footer, a warning among the rows.
import { type Doc, ITEM, type Range, URGENT, unitAt } from "../../cut/doc.js";
import { termsOf } from "../../cut/terms.js";
import { MAY_BE_NOTE, type Table } from "../../parse/tables/table.js";
import { FAILED_RECORD } from "../../scan/failure-words.js";
import { lineEnd } from "../../text/lines.js";
import type { Context } from "../kind.js";
import { fittingProfile, HOW_TO_QUERY } from "../records/profile.js";
import { keepFewAsked, LEAST_SAMPLED, rowPasses, surveyOf } from "../records/rows.js";

/** The share of the room for what markers say of the tables, and its most tokens. */
const NOTES = { share: 0.4, most: 700 };

/** Of that, the tokens that are not the profile of its columns. */
const CAUTION = 45;

function unitsOf(text: string, tables: readonly Table[]) {
  const [starts, parents, flags]: [number[], number[], number[]] = [[], [], []];
  let [at, heading] = [0, -1];
  const add = (end: number, flag: number): void => {
    starts.push(at);
    parents.push(heading);
    flags.push(flag);
    at = lineEnd(text, end) + 1;
  };
  const rows = tables.map((table): Range => {
    let first = 0;
    heading = -1;
    for (let index = 0; index < table.count; index++) {
      const { start, end } = table.row(index);
      while (at < start && lineEnd(text, at) < start) {
        const lineStop = lineEnd(text, at);
        // A rule or an empty line between two rows goes with the first.
        if (index > 0 && !/[\p{L}\d]/u.test(text.slice(at, lineStop))) at = lineStop + 1;
        else add(at, URGENT);
        if (index === 0 && table.header && lineStop >= table.header.start) heading = starts.length - 1;
      }
      if (index === 0) first = starts.length;
      if (at <= start) add(end, ITEM);
    }
    return [first, starts.length];
  });
  for (heading = -1; at <= text.length; ) add(at, URGENT);
  starts.push(at);
  return { rows, starts: Int32Array.from(starts), parents: Int32Array.from(parents), flags: Uint8Array.from(flags) };
}

export function readTables(text: string, tables: readonly Table[], maxTokens: number, context: Context): Doc {
  const { scanner } = context;
  const { rows, ...units } = unitsOf(text, tables);
  const { starts } = units;
  const surveys = tables.map(surveyOf);
  const odd = surveys.flatMap(({ odd }, at) => odd.map((row) => unitAt(units, tables[at]!.row(row).start)));
  // A question names the columns, which chooses no row.
  const searched = rows.map(
    ([from, to], at) =>
      " ".repeat(starts[from]! - starts[rows[at - 1]?.[1] ?? 0]!) + text.slice(starts[from], starts[to]),
  );
  const noun = tables.length > 1 ? "rows of this table" : "rows";
  const rowsIn = (from: number, to: number): number =>
    units.flags.subarray(from, to).filter((flag) => flag & ITEM).length;
  const doubts = tables.map(
    ({ doubt, count }, at) => doubt ?? (rowsIn(...rows[at]!) < count ? "records share a line" : ""),
  );
  // A line that is no row must be seen in its place, so then each gap has its marker.
  const isSample =
    tables.every(({ count }, at) => !doubts[at] && count === rows[at]![1] - rows[at]![0]) &&
    tables.some(({ count }) => count >= LEAST_SAMPLED);

  /** Each table's first gap tells of it. */
  function write(gaps: readonly Range[], room: number): string[] {
    const notes = gaps.map(() => "");
    const firsts = rows.map(([from, to]) => gaps.findIndex(([start]) => start >= from && start < to));
    const each = room / firsts.filter((gap) => gap >= 0).length - CAUTION;
    firsts.forEach((gap, at) => {
      if (gap < 0) return;
      const [from, to] = rows[at]!;
      const { count } = tables[at]!;
      const shown = gaps.reduce((left, [start, end]) => left - rowsIn(Math.max(start, from), Math.min(end, to)), count);
      const profile = fittingProfile(surveys[at]!.profile, each, termsOf(context), scanner);
      notes[gap] = doubts[at]
        ? `; the rows shown are not a fair sample, and none are counted, since ${doubts[at]}; recall finds rows with search, where, sort${doubts[at] === MAY_BE_NOTE ? ", and adds up with stats" : ""}`
        : `; of all ${count} ${noun}${profile}, the ${shown} shown are not a fair sample; ${HOW_TO_QUERY}`;
    });
    return notes;
  }

  return {
    ...units,
    text,
    searched: searched.join("").padEnd(text.length),
    passes: rowPasses(rows, odd, isSample, scanner.tokens(text), maxTokens),
    isSample,
    rescore: (scores) => isSample && keepFewAsked(units, scores),
    failure: tables[0]!.format === "json" ? FAILED_RECORD : undefined,
    notes: { ...NOTES, write },
  };
}
