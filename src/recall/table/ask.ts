// The arguments that query a table, as models really type them. They are only ever read as names and values.
import { type Fields, isFields, jsonIn } from "../../check.js";

export type Op = "=" | "!=" | "<" | "<=" | ">" | ">=" | "contains";

export interface Condition {
  readonly column: string;
  readonly op: Op;
  /** For `=` and `contains`, any of them will do. An order is compared with one. */
  readonly values: readonly (string | number)[];
}

export interface Ask {
  readonly where: readonly Condition[];
  readonly sort: readonly string[];
  readonly limit: number | undefined;
  readonly columns: readonly string[];
  readonly groupBy: readonly string[];
  readonly stats: readonly string[];
}

/** A query that cannot be answered. Its message tells the model what to ask instead. */
export class Advice extends Error {}

const WHERE =
  'where takes conditions that must all hold, as in {"column":"amount","op":">","value":"100"}; op is =, !=, <, <=, >, >= or contains';
/** Each operator, and its other names. */
const OPS = ["= == eq equals is in", "!= <> ne neq", "< lt", "<= le lte", "> gt", ">= ge gte", "contains includes"];
const CONDITION = /^(.+?)(<=|>=|[!=]=|<>|[<>=]| contains )\s*(?:"([^"]*)"|'([^']*)'|([^"'<>=]+))$/i;

function parsed(value: unknown): unknown {
  const isJson = typeof value === "string" && /^\s*[[{]/.test(value) && !/^\[\d+\]$/.test(value);
  return (isJson && jsonIn(value)) || value;
}

function condition(column: unknown, spelt: unknown, value: unknown): Condition {
  const name = typeof spelt === "string" ? spelt.trim().toLowerCase() : "";
  const op = OPS.map((all) => all.split(" ")).find((all) => all.includes(name))?.[0] as Op | undefined;
  const values = [name === "in" ? parsed(value) : value].flat();
  const isWrong = value === undefined || values.some((one) => one && typeof one === "object");
  if (!op || typeof column !== "string" || isWrong || (/[<>]/.test(op) && values.length !== 1)) throw new Advice(WHERE);
  if (values.some((one) => typeof one === "number" && !(Math.abs(one) <= Number.MAX_SAFE_INTEGER)))
    throw new Advice("so long a number loses digits; give it in quotes");
  return { column, op, values: values.map((one) => (typeof one === "number" ? one : String(one ?? ""))) };
}

function conditions(given: unknown): Condition[] {
  if (typeof given === "string") {
    return given.split(/ and /i).map((part) => {
      const [, column, op, double, single, bare] = (part.length < 1000 && CONDITION.exec(part.trim())) || [];
      if (/[<>=]/.test(column ?? "") || / or /i.test(bare ?? "")) throw new Advice(WHERE);
      return condition(column?.trim(), op, double ?? single ?? bare);
    });
  }
  if (!isFields(given)) throw new Advice(WHERE);
  const column = given.column ?? given.field;
  if (column === undefined) return Object.entries(given).map(([name, value]) => condition(name, "=", value));
  // A model in strict mode may fill in a condition that it does not mean.
  return column === "" ? [] : [condition(column, given.op ?? given.operator ?? "=", given.value)];
}

function names(fields: Fields, key: string): string[] {
  return [parsed(fields[key]) ?? []].flat().flatMap((one) => {
    const words = key === "sort" && isFields(one) ? Object.values(one) : [one];
    if (words.some((word) => typeof word !== "string" && typeof word !== "number"))
      throw new Advice(`${key} takes a column's name`);
    return words.join(" ") || [];
  });
}

/** `fields` lacks what was left out. */
export function readAsk(fields: Fields): Ask | undefined {
  const limit = typeof fields.limit === "object" ? -1 : Number(fields.limit ?? 0);
  if (!Number.isInteger(limit) || limit < 0) throw new Advice("limit takes a number of rows");
  const lists = {
    where: [parsed(fields.where) ?? []].flat().flatMap(conditions),
    sort: names(fields, "sort"),
    columns: names(fields, "columns"),
    groupBy: names(fields, "groupBy"),
    stats: names(fields, "stats"),
  };
  return limit || Object.values(lists).flat().length > 0 ? { ...lists, limit: limit || undefined } : undefined;
}
