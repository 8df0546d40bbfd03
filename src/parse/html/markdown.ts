// Writes a page's text as Markdown. It owns the white space and the marks: callers say where a break is due, and one is
// written only before more text, so that empty elements leave nothing behind. Marks end with each line and begin again
// on the next, so a line that a cut shows alone still says that it is hidden or struck out.

/** What stands around a stretch of text, such as `~~` and `~~`. */
export interface Mark {
  open: string;
  close: string;
  /** A link is given on its first line alone. */
  readonly isLink?: boolean;
  isWritten?: boolean;
}

/** What is owed before the next text. */
interface Due {
  /** 1 for a new line, 2 for a new paragraph, which begins with `prefix`. */
  breaks: number;
  prefix: string;
  space: boolean;
  /** A space is written if the text on both sides matches this. */
  apart: RegExp | undefined;
}

/** White space that is anything but one plain space. A byte order mark is none. */
const UNEVEN_SPACE = /[^\S \ufeff]\s*| \s+/g;

export class Markdown {
  /** The length of what is written. */
  length = 0;
  /** How many texts are written. */
  count = 0;
  due: Due = { breaks: 0, prefix: "", space: false, apart: undefined };
  /** Where the present cell of a table begins among the pieces, or -1. */
  #cell = -1;
  readonly #pieces: string[] = [];
  #marks: readonly Mark[] = [];
  #last = "";

  get isInCell(): boolean {
    return this.#cell >= 0;
  }

  /** Text in which any run of white space counts as one space. */
  text(text: string, marks: readonly Mark[]): void {
    const bare = text.trim();
    if (bare ? text[0] !== bare[0] : text) this.due.space = true;
    if (!bare) return;
    this.exact(bare.replace(UNEVEN_SPACE, " "), marks);
    this.due.space = text.at(-1) !== bare.at(-1);
  }

  /** Text for one line, with its white space as it is. */
  exact(text: string, marks: readonly Mark[]): void {
    const { breaks, prefix, space, apart } = this.due;
    const isFirst = this.#pieces.length === Math.max(0, this.#cell);
    let shared = 0;
    while (breaks === 0 && shared < this.#marks.length && this.#marks[shared] === marks[shared]) shared++;
    this.#closeMarks(shared);
    if (isFirst) this.#append(prefix);
    else if (breaks > 0) this.#append((this.isInCell ? "<br>" : "\n".repeat(breaks)) + prefix);
    else if (space || (apart?.test(this.#last.slice(-1)) && apart.test(text[0]!))) this.#append(" ");
    for (const mark of marks.slice(shared)) {
      if (mark.isLink && mark.isWritten) mark.open = mark.close = "";
      mark.isWritten = true;
      this.#append(mark.open);
    }
    this.#marks = marks;
    const inside = marks[0]?.close === "»" ? text.replaceAll("»", "›") : text;
    this.#append(this.isInCell ? inside.replace(/\\+\|?|\|/g, escapeBar) : inside);
    this.#last = text;
    this.count++;
    this.due = { breaks: 0, prefix: "", space: false, apart: undefined };
  }

  #append(text: string): void {
    if (!text) return;
    this.#pieces.push(text);
    this.length += text.length;
  }

  #closeMarks(kept: number): void {
    for (let at = this.#marks.length; at > kept; at--) this.#append(this.#marks[at - 1]!.close);
    if (this.#marks.length > kept) this.#marks = this.#marks.slice(0, kept);
  }

  /** A new line (1) or paragraph (2). A paragraph that begins an item stays on the item's line. */
  break(count: number, prefix?: string): void {
    if (prefix === undefined && this.due.prefix) return;
    this.due.breaks = Math.max(this.due.breaks, count);
    this.due.prefix = prefix ?? "";
  }

  /** Writes one cell of a table after its bar, and returns the cell's text. */
  cell(write: () => void): string {
    this.text("| ", []);
    this.#append(" ");
    this.due.space = false;
    this.#cell = this.#pieces.length;
    write();
    this.#closeMarks(0);
    const text = this.#pieces.slice(this.#cell).join("");
    this.#cell = -1;
    this.due = { breaks: 0, prefix: "", space: text !== "", apart: undefined };
    return text;
  }

  /** Writes again what `cell` returned. */
  repeat(cell: string): void {
    this.#append(cell);
  }

  toString(): string {
    this.#closeMarks(0);
    return this.#pieces.join("");
  }
}

/** Backslashes before a bar are doubled, or the last would undo the bar's own. */
const escapeBar = (run: string): string => (run.endsWith("|") ? `${run.slice(0, -1).repeat(2)}\\|` : run);
