// Recall's queries are put to SQLite too. Where pinfold gives a figure it must be SQLite's, and on plain tables it must give one.
import { expect, test } from "vitest";
import { answering } from "../../kinds/answer.js";
import { type Random, seeded, times } from "../../support/random.js";
import { ask, checkFigure, countOf, digitsOf, load, meant, rankOf, SPELT, textOf } from "./database.js";
import { someResult } from "./results.js";
import { type Data, SOUGHT } from "./rows.js";

const SEEDS = Number(process.env.SEEDS ?? 300);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);
const OPS = ["=", "!=", "<", "<=", ">", ">="];
const SMALL = { capTokens: 300, maxFileTokens: 300 };

/** Conditions, as recall and as SQL take them. */
function someWhere(random: Random, { names, rows }: Data) {
  const pairs = names.flatMap((column, at) => {
    const cell = random.pick(rows)[at];
    if (!random.chance(0.35) || !cell || cell === "NULL") return [];
    if (column === "customer") return [[{ column, op: "contains", value: "OW" }, `customer like '%OW%'`]];
    const op = random.pick(/tier1/.test(column) ? ["=", "!="] : OPS);
    const sql = { "=": "is", "!=": "is not" }[op] ?? op;
    if (/tier1/.test(column)) return [[{ column, op, value: SOUGHT }, `${textOf(column)} ${sql} '${SOUGHT}'`]];
    if (column.startsWith("label")) {
      const rank = rankOf(
        column,
        rows.map((row) => row[at]),
      );
      return [[{ column, op, value: cell }, `${rank.ofRow} ${sql} ${rank.of(cell)}`]];
    }
    if (!/^(?:id|order|amount)/.test(column)) return [];
    const numeral = String(cell).replace(",", ".");
    const value =
      column.startsWith("amount") && random.chance(0.5) ? Number(numeral) : random.pick([numeral, String(cell)]);
    return [[{ column, op, value }, `${digitsOf(column)} ${sql} ${numeral.replace(".", "")}`]];
  });
  return { where: pairs.map(([one]) => one), sql: ["1", ...pairs.map(([, sql]) => sql)].join(" and ") };
}

/** Says whether the answers stated figures. */
function check(seed: number) {
  const { text, data, isPlain } = someResult(seed);
  const { view, recalled } = answering("What came in?", ["export_orders", {}], text, SMALL);
  if (!view.includes("[pinfold")) return undefined;
  load(data);
  const random = seeded(seed + 1e6);
  const table = random.int(0, data.length - 1);
  const { names } = data[table];
  const tier = names.find((name) => name.includes("tier1"));
  const number = random.pick([...names.filter((name) => /^(?:id|order|amount)/.test(name)), "customer"]);
  const { where, sql } = someWhere(random, data[table]);
  // Only this table has a column of that name, and every row meets the condition.
  where.push({ column: tier, op: "!=", value: "unheard-of" });
  const from = `t${table} where ${sql}`;
  const answer = (query) => {
    const [head, ...lines] = recalled({ where, ...query, maxTokens: 100_000 }).split("\n");
    const [, matches, count] = /^\[pinfold: (\d+) of (\d+) rows/.exec(head) ?? [];
    if (matches) expect([Number(matches), Number(count)], head).toEqual([countOf(table, sql), countOf(table)]);
    else expect(isPlain, head).toBe(false);
    return matches ? lines : undefined;
  };

  const way = random.pick(["asc", "desc"]);
  const limit = random.int(1, 12);
  const rows = answer({ sort: `${number} ${way}`, limit, columns: ["customer"] });
  const key = number === "customer" ? number : digitsOf(number);
  const sorted = ask(`select customer from ${from} order by ${key} ${way} nulls last, rowid limit ${limit}`);
  if (rows) expect(rows.slice(1)).toEqual(sorted.flat());

  const at = names.findIndex((name) => name.startsWith("label"));
  if (at >= 0) {
    const sort = `${names[at]} ${way}`;
    const order = `order by ${
      rankOf(
        names[at],
        data[table].rows.map((row) => row[at]),
      ).ofRow
    } ${way}`;
    const first = answer({ sort, limit, columns: ["customer"] });
    if (first)
      expect(first.slice(1)).toEqual(ask(`select customer from ${from} ${order}, rowid limit ${limit}`).flat());
    const sizes = ask(`select ${textOf(names[at])}, count(*) from ${from} group by 1 ${order}`);
    const lines = answer({ groupBy: names[at], sort });
    if (lines)
      expect(lines).toEqual(sizes.map(([label, size]) => `${label[0] === "+" ? label : `"${label}"`}: rows ${size}`));
  }

  const groups = answer({ groupBy: tier, stats: number === "customer" ? null : number });
  // Where a line may be a note, rows are not counted, but the numbers are still added up.
  const [, sum] = /^\w+: count \d+, sum ([\d.]+)/m.exec(recalled({ where, stats: number })) ?? [];
  if (sum) checkFigure("sum", sum, number, from);
  if (groups) expect(groups).toHaveLength(ask(`select 1 from ${from} group by ${textOf(tier)}`).length);
  for (const line of groups ?? []) {
    const [, label, size, figures] = new RegExp(`^(${SPELT}): rows (\\d+)(?:; \\w+: (.*))?$`).exec(line);
    const group = `${from} and ${textOf(tier)} is ?`;
    expect(Number(size), line).toBe(ask(`select count(*) from ${group}`, meant(label))[0][0]);
    for (const pair of figures?.split(", ") ?? []) checkFigure(...pair.split(" "), number, group, meant(label));
  }
  return Boolean(rows && groups);
}

test("queries of tables in every format give what SQLite gives", { timeout: 0 }, () => {
  const faults: string[] = [];
  let answered = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
    try {
      answered += Number(check(seed) ?? 0);
    } catch (error) {
      faults.push(`seed ${seed}: ${error.message}`);
    }
  }
  expect(faults.slice(0, 20), `${faults.length} faults`).toEqual([]);
  expect(answered).toBeGreaterThan(0.55 * SEEDS);
});

const money = (locale: string, currency: string, more = {}) =>
  new Intl.NumberFormat(locale, { style: "currency", currency, ...more });

test.each([
  ["en-US", money("en-US", "USD")],
  ["accounting", money("en-US", "USD", { currencySign: "accounting" })],
  ["a currency's code", money("en-GB", "GBP", { currencyDisplay: "code" })],
  ["de-DE", money("de-DE", "EUR")],
  ["fr-FR", money("fr-FR", "EUR")],
  ["de-CH", money("de-CH", "CHF")],
  ["pt-BR", money("pt-BR", "BRL")],
  ["sv-SE", money("sv-SE", "SEK")],
  ["en-IN", money("en-IN", "INR")],
])("money as Intl writes it for %s adds up to the cent", (_, format) => {
  const random = seeded(7);
  const cents = times(400, () => random.int(-(10 ** random.int(2, 8)), 10 ** random.int(2, 9)));
  const text = `id\tamount\n${cents.map((own, at) => `${at}\t${format.format(own / 100)}`).join("\n")}`;
  load([{ names: ["cents"], rows: cents.map((own) => [BigInt(own)]) }]);
  const cast = "cast(cast(cents as text) as integer)";
  const [truth] = ask(`select count(*), sum(${cast}), min(${cast}), max(${cast}) from t0`);
  const answer = answering("Hi.", ["export", {}], text, SMALL).recalled({ stats: "amount" });
  const stated = /count (\d+), sum (\S+), mean \S+ least (\S+), greatest ([-\d.]+)/.exec(answer) ?? [answer];
  expect(
    stated.slice(1).map((figure) => Number(figure.replace(".", ""))),
    answer,
  ).toEqual(truth);
});
