// SQLite, given the values from which a test printed its tables.
import initSqlJs from "sql.js";
import { expect } from "vitest";
import { type Data, LABELS, type Value } from "./rows.js";

const database = new (await initSqlJs()).Database();
export const ask = (sql: string, ...values) => database.exec(sql, values)[0]?.values ?? [];

export const MISSING = "<missing>";

/** Whole numbers and truth values go in as blobs, so that SQLite tells them from the text that spells them. */
function stored(value: Value) {
  if (value === undefined) return Buffer.from(MISSING);
  return typeof value === "bigint" || typeof value === "boolean" ? Buffer.from(String(value)) : value;
}

export function load(tables: Data[]) {
  for (const [at, { names, rows }] of tables.entries()) {
    database.run(`begin; drop table if exists t${at}; create table t${at} (${names.map((name) => `"${name}"`)})`);
    const insert = database.prepare(`insert into t${at} values (${names.map(() => "?")})`);
    for (const row of rows) insert.run(row.map(stored));
    insert.free();
    database.run("commit");
  }
}

export const countOf = (table: number, where = "1") => ask(`select count(*) from t${table} where ${where}`)[0][0];

export const textOf = (name: string) => `cast("${name}" as text)`;

/** A generated number is whole or has two decimals, so without its mark it is exact in SQLite's 64 bits. */
export const digitsOf = (name: string) =>
  `iif(${textOf(name)} glob '[0-9]*' and ${textOf(name)} not glob '*[^0-9.,]*', cast(replace(replace(${textOf(name)}, ',', ''), '.', '') as integer), null)`;

/** A label's place in the true order of its list. */
export function rankOf(name: string, cells: Value[]) {
  const labels = LABELS.find((own) => cells.every((cell) => own.includes(String(cell))));
  const rank = (sql: string) => `case ${sql} ${labels.map((label, at) => `when '${label}' then ${at}`).join(" ")} end`;
  return { ofRow: rank(textOf(name)), of: (cell: Value) => rank(`'${cell}'`) };
}

/** A value as pinfold spells it. */
export const SPELT = /"(?:[^"\\]|\\.)*"|[^,;:"]+/.source;
export const meant = (value: string) =>
  value[0] === '"'
    ? JSON.parse(value)
    : value === "null"
      ? null
      : value === "empty"
        ? ""
        : value === "missing"
          ? MISSING
          : value;

/** Checks one figure, such as `sum 41.50`, of a column in some rows. */
export function checkFigure(figure: string, stated: string, name: string, from: string, ...values) {
  expect(name, `a label has no ${figure}`).not.toMatch(/^label/);
  const number = digitsOf(name);
  const isEmpty = `coalesce(${textOf(name)}, '') in ('', 'NULL', '${MISSING}')`;
  const sql = {
    count: `count(${number})`,
    sum: `sum(${number})`,
    least: `min(${number})`,
    greatest: `max(${number})`,
    mean: `avg(${number})`,
    empty: `sum(${isEmpty})`,
    unread: `sum(${number} is null and not ${isEmpty})`,
  }[figure];
  const [[truth]] = ask(`select cast(${sql} as text) from ${from}`, ...values);
  if (figure !== "mean") return expect(stated.replace(".", ""), `${figure} of ${name}`).toBe(truth);
  const scale = name.startsWith("amount") ? 100 : 1;
  expect(Math.abs((scale * Number(stated.replace("≈", ""))) / Number(truth) - 1), `mean of ${name}`).toBeLessThan(1e-5);
}
