// Generated tables: the values that SQLite is given, and from which the text is printed.
import { type Random, times } from "../../support/random.js";

/** A bigint is a whole number. `undefined` is a key that a record lacks. */
export type Value = string | bigint | boolean | null | undefined;

export interface Data {
  names: string[];
  rows: Value[][];
}

/** Stands only in the column of states, so that a search for it has an answer in SQL. */
export const SOUGHT = "refunded";

const WORDS = "harbour lantern meadow copper violin saddle glacier orchard compass thimble walnut".split(" ");
const LONG = "waiting for the carrier to confirm the pickup at gate ";
const STATES: Value[][] = [
  ["paid", "open"],
  ["paid", "open", ""],
  [null, "null", "paid"],
  ["", "empty", null],
  ["paid", "Paid", " paid"],
  ["paid, late", "paid; 3 open", "a: b"],
  ['said "no"', "said no", '5" disk'],
  ["café", "港口", "🙂"],
  [`${LONG}A`, `${LONG}B`],
  ["a[1]", "a⟦1⟧"],
  ["A+", "a|b", "C:\\"],
  ["on\nhold", "on hold"],
  [true, "true", false],
  [9007199254740993n, 9007199254740992n, "9007199254740993"],
];
/** Numbers that are no quantities, each list in its true order. */
export const LABELS = [
  ["3.1", "3.9", "3.10", "3.12"],
  ["1.2", "1.10", "1.10.1", "1.20", "2.0"],
  ["0007", "007", "7", "12"],
  ["01001", "02134", "2134", "94110"],
  ["250.0", "250.00", "250.01", "401.9"],
  ["+4930123456", "4930123456", "+14155550100"],
];
const NOTES = [
  "one\ntwo",
  "Dear all, as agreed, see below, thanks\n".repeat(3).trim(),
  "see\n\n7,8,9,10",
  'a "b"',
  "x | y",
  "Total",
];

export function someData(random: Random, isPlain: boolean, suffix = ""): Data {
  const states = () => [SOUGHT, ...(isPlain ? STATES[0] : random.pick(STATES))];
  const [first, second] = [states(), states().slice(1)];
  const base = random.pick([1n, 1000n, 9007199254740990n]);
  const oddNotes = isPlain || random.chance(0.6) ? 0 : 0.1;
  const gaps = isPlain || random.chance(0.6) ? 0 : 0.2;
  const labels = random.pick(LABELS);
  const note = () => (random.chance(oddNotes) ? random.pick(NOTES) : random.pick(WORDS));
  const makers: [string, (at: number) => Value][] = [
    [random.pick(["id", "order"]), (at) => base + BigInt(at)],
    ["customer", (at) => `${random.pick(WORDS)} ${WORDS[at % 11]}${WORDS[Math.floor(at / 11)]}`],
    [`tier1${suffix}`, () => random.pick(first)],
    [`tier2${suffix}`, () => random.pick(second)],
    [`amount${suffix}`, () => (random.chance(gaps) ? null : `${random.int(1, 2000)}.${random.int(10, 99)}`)],
    [`label${suffix}`, (at) => labels[at < labels.length ? at : random.int(0, labels.length - 1)]],
    [`note${suffix}`, (at) => (random.chance(gaps) ? null : at % 7 ? note() : "checked by hand")],
  ];
  // A table that is not plain may lack every column of numbers.
  const kept = makers.filter((_, at) => at === 1 || at === 2 || (isPlain && at === 4) || random.chance(0.75));
  return {
    names: kept.map(([name]) => name),
    rows: times(random.int(45, 80), (at) => kept.map(([, make]) => make(at))),
  };
}

/** A row that sums up the amounts, as a spreadsheet ends. */
export function totalOf({ names, rows }: Data, label: string): string[] {
  const at = names.findIndex((name) => name.startsWith("amount"));
  const cents = rows.reduce((sum, row) => sum + Math.round(100 * Number(row[at] ?? 0)), 0);
  return names.map((_, column) => (column === at ? (cents / 100).toFixed(2) : column === 0 ? label : ""));
}
