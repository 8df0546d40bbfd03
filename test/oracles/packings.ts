// The closed list of packings, as tests of whether a shown line is a line of the truth. None of it is the library's code.
import { RENUMBERED } from "./expand.js";

export type Packing = "json" | "numbers" | "hits" | "table";

export const THINNED = "[pinfold: only every tenth line is numbered here]";

/** `isThinned`: the text says that it leaves numbers out. */
export function isNumberedAs(line: string, truth: string, isThinned: boolean) {
  const [, digits, separator, rest] = /^ *0*(\d+)(→|\t|[:|] )(.*)$/s.exec(truth) ?? [];
  if (digits === undefined) return false;
  const mayGoWithout = isThinned && Number(digits) % 10 !== 0 && !/^ *\d+[→\t:|]/.test(rest!);
  return line === digits + separator + rest || line === digits + RENUMBERED + rest || (mayGoWithout && line === rest);
}

export const isHitOf = (file: string, line: string, truth: string) =>
  truth === (line.startsWith(":") ? file + line : file + (/^\d+([:-])/.exec(line)?.[1] ?? "\n") + line);

/** Spaces after a value are padding. Those before it are padding only in a header or before a number. */
export function isRowOf(line: string, truth: string, isHeader: boolean) {
  if (/^[-+─┼┌┐└┘├┤┬┴]+$/.test(truth)) return line.replace(/(.)\1+/g, "$1") === truth.replace(/(.)\1+/g, "$1");
  const [shown, cells] = [line.split(/[|│]/), truth.split(/[|│]/)];
  const isCell = (cell: string, at: number) =>
    cell.trimEnd() === shown[at]!.trimEnd() ||
    (cell.trim() === shown[at]!.trim() && (isHeader || /^(?:[-+$€£]?[\d.,e+-]*|NULL)$/.test(cell.trim())));
  return cells.length > 1 && cells.length === shown.length && cells.every(isCell);
}

const TOKEN = /"(?:[^"\\]|\\.)*"?|[^\s"]/gs;

function decoded(literal: string) {
  try {
    const value = JSON.parse(literal);
    return typeof JSON.parse(value) === "object" ? value : undefined;
  } catch {
    return undefined;
  }
}

/** JSON's tokens with nothing between them. The text block of an MCP result that is JSON is read so too. */
export function tokensOf(json: string): string {
  const tokens: string[] = json.match(TOKEN) ?? [];
  const isBlock = (at: number) => tokens.slice(Math.max(0, at - 6), at).join("") === '"type":"text","text":';
  return tokens.map((token, at) => (isBlock(at) && decoded(token) ? `<${tokensOf(decoded(token))}>` : token)).join("");
}
