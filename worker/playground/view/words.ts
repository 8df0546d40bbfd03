export const number = (value: number): string => value.toLocaleString("en-US");
export const short = (value: number): string =>
  value.toLocaleString("en-US", { notation: "compact", maximumSignificantDigits: 3 });
export const counted = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A view is never empty, so a cut is never called 100%. */
export function change(before: number, after: number, digits = 0): string {
  const percent = before > 0 ? Math.max(-99, Number((100 * (after / before - 1)).toFixed(digits))) : 0;
  return `${percent < 0 ? "−" : percent > 0 ? "+" : ""}${Math.abs(percent).toFixed(digits)}%`;
}

/** The parts of a bill all get as many decimals as its `total` needs. */
export function dollars(amount: number, total: number): string {
  return amount.toLocaleString("en-US", {
    style: "currency",
    currency: "USD",
    minimumFractionDigits: total < 1 ? 3 : 2,
  });
}
