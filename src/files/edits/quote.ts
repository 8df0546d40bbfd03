/** An edit in any notation, as the text that it expects and the text that it leaves. */
export interface Quote {
  readonly path: string;
  /** Empty to create a file, or to insert at `line`. */
  readonly before: string;
  readonly after: string;
  /** It stands for whole lines, each with its line break. */
  readonly wholeLines?: boolean;
  readonly everywhere?: boolean;
  /** Where a hunk's header says that it begins, once the hunks before it are applied. From 1. */
  readonly line?: number | undefined;
  /** In a `*** Begin Patch` envelope the first place counts, from the file's top or from the hunk before. */
  readonly inOrder?: {
    readonly isFirst: boolean;
    /** Lines that it stands below, in order, white space aside. */
    readonly below: readonly string[];
    readonly atEnd: boolean;
  };
  /** What a diff does to the file itself. */
  readonly deletes?: boolean;
  readonly renamesTo?: string | undefined;
}

/** Text that sets out to be an edit and is not one. */
export interface Malformed {
  readonly path: string;
  readonly fault: string;
}

/** What a reader made of some lines, and the first line that it left. */
export interface Read {
  readonly edits: readonly (Quote | Malformed)[];
  readonly next: number;
}

export function joined(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join("");
}
