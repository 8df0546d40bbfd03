// What `wrap` needs to know of a client, and the few things that every client's module uses.
import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { type Given, usageError } from "../command.js";
import { decodeText } from "../input.js";
import type { Detour } from "../local/detour.js";

/** The name under which the recall tool's MCP server is registered. */
export const SERVER = "pinfold";

export type Family = "anthropic" | "openai" | "gemini";

export interface Session {
  /** The user's arguments for the client. */
  readonly args: readonly string[];
  /** The flags of `wrap` itself. */
  readonly given: Given;
  /** How to start `pinfold mcp`. */
  readonly mcp: { readonly command: string; readonly args: readonly string[] };
  /** An empty folder that only the user can read. It is deleted at the end. */
  readonly scratch: string;
  /** Where a family's requests go unless the client has a base URL: the provider's own API, or the user's `*_UPSTREAM`. */
  usualUpstream(family: Family): string;
  /**
   * A base URL for the client, behind which is `upstream`. `detour` sees each request first. If it throws, nothing more
   * is sent, and the client is stopped with that error.
   */
  route(family: Family, upstream?: string, detour?: (request: Request) => Promise<Detour>): Promise<string>;
}

export interface Launch {
  readonly args: readonly string[];
  /** Over the user's own. */
  readonly env: Readonly<Record<string, string>>;
}

export type Client = (session: Session) => Promise<Launch>;

/** Settings of a client, as far as `wrap` reads them. The client is the judge of whether they are valid. */
// biome-ignore lint/suspicious/noExplicitAny: other programs' files, read with optional chaining
export type Settings = Record<string, any>;

export function readIfThere(path: string): string {
  return existsSync(path) ? decodeText(readFileSync(path), path) : "";
}

/** JSON that may have comments. A fault is refused, since the base URL may stand behind it. */
export function parseSettings(text: string, source: string): Settings {
  const errors: ParseError[] = [];
  const settings = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (!errors[0]) return settings ?? {};
  const line = text.slice(0, errors[0].offset).split("\n").length;
  throw usageError(source, `not JSON: ${printParseErrorCode(errors[0].error)} on line ${line}`);
}

export const readSettings = (path: string): Settings => parseSettings(readIfThere(path), path);

/** The working folder, and each one above it. */
export function foldersUp(folder = resolve()): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersUp(dirname(folder))];
}

/** The values of a flag of the client's, in any spelling, and the other arguments. */
export function takeFlag(args: readonly string[], ...names: string[]): { values: string[]; rest: string[] } {
  const [values, rest]: [string[], string[]] = [[], []];
  for (let at = 0; at < args.length; at++) {
    const arg = args[at]!;
    if (arg === "--") return { values, rest: [...rest, ...args.slice(at)] };
    const joined = names.find((name) => arg.startsWith(`${name}=`));
    if (joined) values.push(arg.slice(joined.length + 1));
    else if (names.includes(arg) && at + 1 < args.length) values.push(args[++at]!);
    else rest.push(arg);
  }
  return { values, rest };
}

/** A cloned repository could otherwise send the user's key where it likes, before the client has asked about trust. */
export function untrusted(file: string, variable: string): Error {
  return usageError(
    file,
    `it sets ${variable}, and this folder is not trusted yet; run the client here once by itself`,
  );
}
