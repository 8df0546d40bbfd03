// Writes a page's text as Markdown. It owns the white space: callers say where a break is due, and one is written
// only before more text, so that empty elements leave nothing behind.

/** Past this many characters a row, a link or a heading is the page's layout, or was never closed. */
const LONGEST_LINE = 1500;
/** White space that is anything but one plain space. */
const UNEVEN_SPACE = /[^\S ]| {2}/;
const UNEVEN_SPACES = /[^\S ]\s*| \s+/g;

export class Markdown {
  /** The length of what is written. */
  length = 0;
  readonly #pieces: string[] = [];
  #lineStart = 0;
  #breaks = 0;
  #space = false;
  /** What goes before the next text, such as `## ` at the start of a line and `[` within one. */
  #prefix = "";
  #opening = "";
  /** In a row, the present cell's column from 1, the bars written, and the columns taken. */
  #cells = 0;
  #bars = 0;
  #columns = 0;

  get isInRow(): boolean {
    return this.#cells > 0;
  }

  get isLineShort(): boolean {
    return this.#breaks > 0 || this.length - this.#lineStart <= LONGEST_LINE;
  }

  /** Text in which any run of white space counts as one space. */
  text(text: string): void {
    const bare = text.trim();
    if (bare ? text.charCodeAt(0) !== bare.charCodeAt(0) : text) this.#space = true;
    if (!bare) return;
    const words = UNEVEN_SPACE.test(bare) ? bare.replace(UNEVEN_SPACES, " ") : bare;
    this.raw(this.isInRow ? words.replaceAll("|", "\\|") : words);
    this.#space = text.charCodeAt(text.length - 1) !== bare.charCodeAt(bare.length - 1);
  }

  raw(text: string): void {
    if (this.#breaks > 0 || this.length === 0) {
      if (this.length > 0) this.append(this.#breaks > 1 ? "\n\n" : "\n");
      this.#lineStart = this.length;
      this.append(this.#prefix);
    } else if (this.#space || this.#bars < this.#cells) this.append(" ");
    for (; this.#bars < this.#cells; this.#bars++) this.append("| ");
    this.append(this.#opening + text);
    this.#breaks = 0;
    this.#space = false;
    this.#prefix = this.#opening = "";
  }

  /** Right after the last text, before any space or break that is due. */
  append(text: string): void {
    if (!text) return;
    this.#pieces.push(text);
    this.length += text.length;
  }

  /** A mark that opens only if text follows. */
  open(mark: string): void {
    this.#opening += mark;
  }

  /** Closes a mark, or withdraws it if no text came. */
  close(opening: string, closing: string): void {
    if (this.#opening.endsWith(opening)) this.#opening = this.#opening.slice(0, -opening.length);
    else this.append(closing);
  }

  fenced(code: string): void {
    this.leaveRow();
    this.break(1, "");
    this.raw(`\`\`\`\n${code}\n\`\`\``);
    this.break(1);
  }

  space(): void {
    this.#space = true;
  }

  /** A new line (1) or paragraph (2), which begins with `prefix`. Within a row, a space. */
  break(count: number, prefix?: string): void {
    if (this.isInRow && !this.isLineShort) this.leaveRow();
    if (this.isInRow) this.#space = true;
    // A paragraph that begins an item stays on the item's line.
    else if (prefix !== undefined || !this.#prefix) {
      this.#breaks = Math.max(this.#breaks, count);
      this.#prefix = prefix ?? "";
    }
  }

  /** A cell that is `span` columns wide. */
  cell(span: number): void {
    if (!this.isInRow) this.break(1, "");
    this.#cells = this.#columns + 1;
    this.#columns += Math.max(1, span);
  }

  /** Ends a row. A header gets its rule. */
  endRow(isHeader: boolean): void {
    if (this.isInRow && this.#bars > 0) {
      this.append(" |".repeat(this.#columns - this.#bars + 1));
      if (isHeader) this.append(`\n${"|---".repeat(this.#columns)}|`);
    }
    this.leaveRow();
    this.break(1);
  }

  /** What follows is too large for a cell. */
  leaveRow(): void {
    this.#cells = this.#bars = this.#columns = 0;
  }

  toString(): string {
    return this.#pieces.join("");
  }
}
