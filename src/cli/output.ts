// What the command prints. Text from its input could otherwise retitle a terminal, or rewrite what is on it.
import { stripVTControlCharacters } from "node:util";

/** Control characters are spelled out as in JSON, so JSON keeps its meaning. Line ends and tabs stay. */
export function printable(text: string): string {
  return text.replace(
    /(?!\r\n)[^\P{Cc}\n\t]/gu,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A report, a warning or an error, on standard error. */
export function say(text: string): void {
  console.error(printable(text));
}

/** The command's result: exact for a pipe or a file, and without escapes for a terminal. */
export function write(text: string): void {
  process.stdout.write(process.stdout.isTTY ? printable(stripVTControlCharacters(text)) : text);
}

/** The same for JSON, which loses nothing by being made printable. */
export function writeJson(json: string): void {
  process.stdout.write(`${process.stdout.isTTY ? printable(json) : json}\n`);
}
