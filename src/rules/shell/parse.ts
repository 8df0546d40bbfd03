// A shell's command line as pipelines of commands. It reads each character once, and never fails.

export interface Command {
  /** Without their quotes, and without redirections. */
  readonly words: string[];
  /** The files that its standard output goes to. */
  readonly outputs: string[];
  /** Its here-document. */
  input?: string | undefined;
  /** Whether `xargs` gives it its operands. */
  readonly fed?: boolean;
}

export type Pipeline = readonly Command[];

interface OpenDocument {
  readonly command: Command;
  readonly delimiter: string;
}

const OPERATOR = /\d?[<>]&[\d-]|&>>?|\d?>[>|]?|<<[<-]?|<|&&|\|[|&]?|[;&\n()]/y;
const PLAIN = /[^\s|;&()<>'"\\]+/y;
const GAP = /[^\S\n]+|\\\r?\n|#[^\n]*/y;

/** Past this many, the line is a program whose every command need not be known. */
const MAX_COMMANDS = 2000;

function matchAt(pattern: RegExp, line: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.test(line) ? line.slice(at, pattern.lastIndex) : undefined;
}

/** Where the quotation that opens at `at` closes, or the end of the line. */
function closingQuote(line: string, at: number): number {
  if (line[at] === "'") return (line.indexOf("'", at + 1) + 1 || line.length + 1) - 1;
  let end = at + 1;
  while (end < line.length && line[end] !== '"') end += line[end] === "\\" ? 2 : 1;
  return Math.min(end, line.length);
}

function readWord(line: string, from: number): [word: string, end: number] {
  let word = "";
  for (let at = from; ; ) {
    const character = line[at];
    if (character === " " || character === undefined) return [word, at];
    if (character === "'" || character === '"') {
      const end = closingQuote(line, at);
      const quoted = line.slice(at + 1, end);
      word += character === '"' && quoted.includes("\\") ? quoted.replace(/\\(["\\$`])/g, "$1") : quoted;
      at = end + 1;
    } else if (character === "\\") {
      // Before a letter it is far likelier to be Windows's separator than an escape.
      word += /[\w.]/.test(line[at + 1] ?? "") ? line.slice(at, at + 2) : (line[at + 1] ?? "");
      at += 2;
    } else {
      const plain = matchAt(PLAIN, line, at);
      if (plain === undefined) return [word, at];
      word += plain;
      at += plain.length;
    }
  }
}

/** Gives the command the lines from `from` up to the delimiter, and says where the line after that begins. */
function readDocument(line: string, from: number, { command, delimiter }: OpenDocument): number {
  for (let at = from; at < line.length; ) {
    const end = line.indexOf("\n", at) + 1 || line.length;
    if (line.slice(at, end).trim() === delimiter) {
      command.input = line.slice(from, at);
      return end;
    }
    at = end;
  }
  command.input = line.slice(from);
  return line.length;
}

export function parseShell(line: string): Pipeline[] {
  let command: Command = { words: [], outputs: [] };
  const pipelines: Command[][] = [[command]];
  const documents: OpenDocument[] = [];
  let redirection: string | undefined;
  for (let at = 0, count = 0; at < line.length && count < MAX_COMMANDS; ) {
    const first = line[at]!;
    // Most of a line is single spaces, and words that begin with a small letter.
    const isWord = first >= "a" && first <= "z";
    const gap = first === " " ? first : isWord ? undefined : matchAt(GAP, line, at);
    const operator = gap === undefined && !isWord ? matchAt(OPERATOR, line, at) : undefined;
    if (gap !== undefined) at += gap.length;
    else if (operator === undefined) {
      const [word, end] = readWord(line, at);
      if (redirection === undefined || redirection === "<") command.words.push(word);
      else if (redirection === "<<" || redirection === "<<-") documents.push({ command, delimiter: word });
      else if (/^[1&]?>/.test(redirection)) command.outputs.push(word);
      redirection = undefined;
      at = end;
    } else {
      at += operator.length;
      const redirects = /[<>]/.test(operator);
      redirection = redirects && !/&[\d-]$/.test(operator) ? operator : undefined;
      if (redirects) continue;
      if (operator === "\n") for (const document of documents.splice(0)) at = readDocument(line, at, document);
      // A pipeline goes on after a line end that follows its bar.
      if (command.words.length === 0 && command.outputs.length === 0) continue;
      command = { words: [], outputs: [] };
      count++;
      if (operator === "|" || operator === "|&") pipelines.at(-1)!.push(command);
      else pipelines.push([command]);
    }
  }
  return pipelines;
}
