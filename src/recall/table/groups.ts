// One line for each group of rows, with the figures of the columns that were asked for.
import { type Figures, figuresOf, inWords, spelt, tallyOf, upTo } from "../../kinds/records/profile.js";
import { shortest } from "../../parse/tables/decimal.js";
import type { Cell } from "../../parse/tables/index.js";
import { asLabels } from "../../parse/tables/labels.js";
import { readValues, unitsOf } from "../../parse/tables/values.js";
import { Advice } from "./ask.js";
import { FIGURE, listed, type Part, type Parts } from "./names.js";
import { firstOf, noteUnread, type Order, orderOf, type Used } from "./rows.js";

/** How much of an ISO date `month(day)` and the like keep. */
const PERIODS: Readonly<Record<string, number>> = { year: 4, month: 7, day: 10, date: 10 };
const OTHER_NAMES: Readonly<Record<string, string>> = {
  total: "sum",
  avg: "mean",
  average: "mean",
  min: "least",
  max: "greatest",
};

interface Group {
  readonly labels: readonly Cell[];
  readonly rows: readonly number[];
}

/** A row's group. As for `=`, all spellings of a quantity are one value, and the first stands for them. */
function labelling({ cells, values, note }: Used, all: readonly number[]): (row: number) => Cell {
  const { type, labels, numerals } = values();
  if (type !== "numbers" || labels || unitsOf(values(), all).length > 1) return (row) => cells[row];
  const firsts = new Map<string, Cell>();
  const merged = new Map<Cell, Cell>();
  for (const row of all) {
    if (!numerals[row] || merged.has(cells[row])) continue;
    const number = shortest(numerals[row]);
    if (!firsts.has(number)) firsts.set(number, cells[row]);
    merged.set(cells[row], firsts.get(number));
  }
  const example = [...merged].find(([cell, first]) => cell !== first);
  if (example) note(`spellings of one number are one group, such as ${example.map(spelt).join(" and ")}`);
  return (row) => merged.get(cells[row]) ?? cells[row];
}

function divided(groups: readonly Group[], column: Used, period: string | undefined, all: readonly number[]): Group[] {
  const { name, cells, values } = column;
  if (period && values().type !== "dates") throw new Advice(`${name} holds no ISO dates; group by ${name} itself`);
  const labelOf = labelling(column, all);
  return groups.flatMap(({ labels, rows }) => {
    const parts = new Map<Cell, number[]>();
    for (const row of rows) {
      const label = period && !Number.isNaN(values().keys[row]) ? cells[row]!.slice(0, PERIODS[period]) : labelOf(row);
      if (!parts.get(label)?.push(row)) parts.set(label, [row]);
    }
    return Array.from(parts, ([label, own]) => ({ labels: [...labels, label], rows: own }));
  });
}

/** A column's figures in each group. A column of text has none. */
function figuresIn(groups: readonly Group[], column: Used, all: readonly number[]): Figures[] {
  const { values, note, isShared } = column;
  if (values().type === "text") return groups.map(() => ({}));
  noteUnread(column, all);
  return groups.map(({ rows }) => {
    const spans = isShared && rows.some((row) => values().keys[row] && isShared(row));
    if (spans) note("a number that spans several cells may count once or for each, so there is no sum");
    return figuresOf(values(), rows, !spans);
  });
}

/** Without `countsRows`, only the cells that hold a number or a date are told of. */
export function writeGroups(
  rows: readonly number[],
  { groupBy, stats, sort }: Parts,
  use: (name?: string) => Used,
  limit: number,
  head: string[],
  countsRows: boolean,
): string[] {
  const groups = groupBy.reduce<Group[]>(
    (all, { name, word }) => divided(all, use(name), word, rows),
    [{ labels: [], rows }],
  );
  const asked = [...stats, ...sort.filter(({ word = "" }) => FIGURE.test(word))];
  const summed = [...new Set(asked.flatMap(({ name }) => (name ? use(name) : [])))];
  const figures = summed.map((column) => figuresIn(groups, column, rows));
  const mixed = summed.filter(({ values }) => values().type === "numbers" && unitsOf(values(), rows).length > 1);
  for (const { note, values } of mixed)
    note(`units differ (${listed(unitsOf(values(), rows).map(spelt), 8)}); choose one with contains`);
  const all = upTo(groups.length);

  function keysFor({ name, word }: Part): Cell[] {
    const label = groupBy.findIndex((part) => name && use(part.name) === use(name) && part.word === word);
    if (label >= 0) return groups.map(({ labels }) => labels[label]);
    if (word === "count" || word === "rows") return groups.map((group) => `${group.rows.length}`);
    const at = name ? summed.indexOf(use(name)) : 0;
    const figure = (OTHER_NAMES[word!] ?? word ?? "sum") as keyof Figures;
    if (mixed.includes(summed[at]!) || !figures[at]?.every((one) => one.count))
      throw new Advice(
        "sort groups by their column, by count, or by the sum, mean, least or greatest of stats in one unit",
      );
    return figures[at].map((one) => one[figure]?.replace("≈", ""));
  }

  const largest = mixed.length === 0 && figures[0]?.some(({ sum }) => sum) ? "sum" : "count";
  const keys = sort.length > 0 ? sort : [groupBy[0]?.word ? groupBy[0] : { word: largest, sign: -1 }];
  const orders = (groupBy.length > 0 ? keys : []).map((part): Order => {
    const source = part.name ? use(part.name) : summed[0];
    if (!part.word && groupBy.some(({ name, word }) => !word && use(name) === source)) {
      const order = orderOf(source!, part.sign ?? 1, rows);
      return (a, b) => order(groups[a]!.rows[0]!, groups[b]!.rows[0]!);
    }
    const cells = keysFor(part);
    // A figure is a numeral as JSON writes one, but the least and greatest of labels are labels.
    const labels = /^(?:least|min|greatest|max)$/.test(part.word ?? "") ? source!.values().labels : undefined;
    const values = asLabels(
      readValues(cells, () => false),
      labels,
    );
    return orderOf({ name: part.name ?? part.word!, cells, values: () => values, note() {} }, part.sign ?? 1, all);
  });
  if (groupBy.length > 0 && countsRows) head[0] += `, in ${groups.length} groups`;

  return firstOf(all, orders, limit, head).flatMap((index) => {
    const { labels, rows } = groups[index]!;
    const each = summed.map(({ name, cells, values }, at) => {
      const { empty, unread, ...sure } = figures[at]![index]!;
      const own = countsRows ? figures[at]![index]! : sure;
      const tally = !own.count || (values().labels && countsRows) ? tallyOf(rows.map((row) => cells[row])) : [];
      return `${name}: ${[...(own.count ? inWords(own) : ["text"]), ...tally].join(", ")}`;
    });
    const label = labels.map(spelt).join(", ") + (countsRows ? `: rows ${rows.length}` : "");
    return labels.length > 0 ? [label, ...each].join("; ") : each;
  });
}
