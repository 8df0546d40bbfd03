// Exact arithmetic on numerals as JavaScript writes them, of any length: `-1234.50`, `1e-7`.

/** The digits as a whole number, and how many of them stand after the point. */
function digitsOf(numeral: string): [digits: bigint, scale: number] {
  const e = numeral.indexOf("e");
  const plain = e < 0 ? numeral : numeral.slice(0, e);
  const point = plain.indexOf(".");
  const scale = (point < 0 ? 0 : plain.length - point - 1) - (e < 0 ? 0 : Number(numeral.slice(e + 1)));
  const digits = BigInt(point < 0 ? plain : plain.slice(0, point) + plain.slice(point + 1));
  return scale < 0 ? [digits * 10n ** BigInt(-scale), 0] : [digits, scale];
}

function written(digits: bigint, scale: number): string {
  const all = String(digits < 0n ? -digits : digits).padStart(scale + 1, "0");
  return (digits < 0n ? "-" : "") + (scale > 0 ? `${all.slice(0, -scale)}.${all.slice(-scale)}` : all);
}

/** With as many decimals as the longest has. */
export function sumOf(numerals: readonly string[]): string {
  const byScale = [0n];
  for (const numeral of numerals) {
    const [digits, scale] = digitsOf(numeral);
    byScale[scale] = (byScale[scale] ?? 0n) + digits;
  }
  const scale = byScale.length - 1;
  return written(
    byScale.reduce((sum, digits, own) => sum + digits * 10n ** BigInt(scale - own), 0n),
    scale,
  );
}

/** One spelling for all numerals of the same value. */
export const shortest = (numeral: string): string => sumOf([numeral]).replace(/\.0+$|(\.\d*[1-9])0+$/, "$1");

/** A mean has this many decimals more than its sum, at most. */
const MEAN_DECIMALS = 4;

/** After `≈` if it is rounded. */
export function meanOf(sum: string, count: number): string {
  const [digits, scale] = digitsOf(sum);
  const [scaled, by] = [digits * 10n ** BigInt(MEAN_DECIMALS), BigInt(count)];
  const mean = written((2n * scaled + (digits < 0n ? -by : by)) / (2n * by), scale + MEAN_DECIMALS);
  return scaled % by ? `≈${mean}` : mean.replace(/\.?0+$/, "");
}

/** A double tells apart all numerals of up to this many characters. */
const SAFE_LENGTH = 15;

/** Orders two numerals that are the same double. */
export function breakTie(a: string, b: string): number {
  if (a === b || Math.max(a.length, b.length) <= SAFE_LENGTH) return 0;
  return Number(digitsOf(sumOf([a, b[0] === "-" ? b.slice(1) : `-${b}`]))[0]);
}
