// The ways in which rows are divided into cells.

export interface Dialect {
  /** What its header must hold, as a first and cheap test. */
  readonly sign: RegExp;
  /** With fewer columns, ordinary text would pass for such a table. */
  readonly leastColumns: number;
  /** How far a row's count of cells may be from the header's: an empty cell leaves no trace between spaces. */
  readonly slack: number;
  /** Whether a line end between quotes belongs to its cell. */
  readonly hasQuotes: boolean;
  cells(row: string, columns?: number): string[];
}

function delimited(delimiter: string, leastColumns: number): Dialect {
  function cells(row: string): string[] {
    if (!row.includes('"')) return row.split(delimiter);
    const joined: string[] = [];
    let isOpen = false;
    for (const piece of row.split(delimiter)) {
      if (isOpen) joined[joined.length - 1] += delimiter + piece;
      else joined.push(piece);
      if ((isOpen || piece[0] === '"') && hasOddQuotes(piece)) isOpen = !isOpen;
    }
    return joined;
  }
  return { sign: new RegExp(delimiter), leastColumns, slack: 0, hasQuotes: true, cells };
}

export function hasOddQuotes(text: string): boolean {
  return text.split('"').length % 2 === 0;
}

const between = (row: string): string[] => row.split(/(?<!\\)[|│]/).map((cell) => cell.trim());

/** Markdown, MySQL and tables drawn in boxes. */
export const BOXED: Dialect = {
  sign: /^\s*[|│]/,
  leastColumns: 2,
  slack: 0,
  hasQuotes: false,
  cells: (row) => (/^\s*[|│]/.test(row) ? between(row).slice(1, /[|│]\s?$/.test(row) ? -1 : undefined) : []),
};

/** psql and SQLite, where a bar at the edge is that of an empty cell. */
export const BARS: Dialect = { sign: /[|│]/, leastColumns: 2, slack: 0, hasQuotes: false, cells: between };

/** As `kubectl`, `docker` and pandas print them. */
const ALIGNED: Dialect = {
  sign: /\S {2}/,
  leastColumns: 3,
  slack: 1,
  hasQuotes: false,
  cells: (row) => row.trim().split(/ {2,}/),
};

/** As `ps` and `df` print them: one space may be all that divides two cells, and the last cell holds the rest. */
export const WORDS: Dialect = {
  sign: /^(?=[^a-z]+$).*\S {2}/,
  leastColumns: 3,
  slack: 0,
  hasQuotes: false,
  cells(row, columns = Number.POSITIVE_INFINITY) {
    const words = row.trim().split(/ +/);
    return words.length > columns ? [...words.slice(0, columns - 1), words.slice(columns - 1).join(" ")] : words;
  },
};

export const DIALECTS: readonly Dialect[] = /* @__PURE__ */ (() => [
  BOXED,
  BARS,
  delimited("\t", 2),
  delimited(",", 2),
  delimited(";", 3),
  ALIGNED,
  WORDS,
])();
