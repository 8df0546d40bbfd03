// What the audit's tables share.
import { printable } from "./output.js";
import { number } from "./report.js";

/** A name from the input, which may hold terminal escapes and line ends. */
export const inOneLine = (text: string): string => printable(text).replace(/\s/g, " ");

export const counted = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export type Money = (amount: number) => string;

/** The parts of a small `whole` get the digits that tell them apart. */
export function dollars(amount: number, whole = amount): string {
  const digits = whole > 0 && whole < 0.1 ? 4 : 2;
  return `$${amount.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits })}`;
}

export function change(before: number, after: number, digits = 0): string {
  const percent = Number((before > 0 ? 100 * (after / before - 1) : 0).toFixed(digits));
  return `${percent > 0 ? "+" : ""}${percent.toFixed(digits)}%`;
}

/** The first column is words, and the rest figures. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0]!.map((_, at) => rows.reduce((widest, row) => Math.max(widest, row[at]!.length), 0));
  return rows.map((row) =>
    row
      .map((cell, at) => cell[at ? "padStart" : "padEnd"](widths[at]!))
      .join("  ")
      .trimEnd(),
  );
}
