// What gives the page's view and figures outside it: a program for Node, and a command line.
import { readRequest } from "../../../src/formats/read.js";
import type { Options } from "../../../src/index.js";
import type { Origin, ToolResult, Transcript } from "./open.js";
import { type Asked, requestFor } from "./result.js";

function literal(options: object): string {
  const fields = Object.entries(options).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${JSON.stringify(value)}`,
  );
  return fields.length > 0 ? `, { ${fields.join(", ")} }` : "";
}

/** What has no file goes into the program, at its end, out of the way. */
function program(origin: Origin, names: string, encoding: string, body: (input: string) => string[]): string {
  const imports = `import { ${names} } from "pinfold";`;
  const lines =
    "file" in origin
      ? [
          'import { readFileSync } from "node:fs";',
          imports,
          "",
          ...body(`readFileSync(${JSON.stringify(origin.file)}${encoding})`),
        ]
      : [imports, "", ...body("input()"), "", `function input() {\n  return ${JSON.stringify(origin.text)};\n}`];
  return `${lines.join("\n")}\n`;
}

export function codeForResult({ origin, name }: ToolResult, asked: Asked, options: Options): string {
  const [question, call, result] = requestFor("", name, asked);
  return program(origin, "compact", ', "utf8"', (input) => [
    "const request = [",
    `  ${JSON.stringify(question)},`,
    `  ${JSON.stringify(call)},`,
    `  ${JSON.stringify(result).replace('""}', "")}${input}},`,
    "];",
    `const { body, report } = compact(request${literal(options)});`,
    "console.log(body.at(-1).content);",
  ]);
}

export function codeForRun(
  { origin, runs }: Transcript,
  run: number,
  messages: number | undefined,
  options: Options,
): string {
  const { body } = runs[run]!;
  const { key, raw } = readRequest(body, options);
  const whole = `runs[${run}].body`;
  const start = Array.isArray(body)
    ? `${whole}.slice(0, ${messages})`
    : `{ ...${whole}, ${key}: ${whole}.${key}.slice(0, ${messages}) }`;
  return program(origin, "compact, readRuns", "", (input) => [
    `const { runs, stringify } = await readRuns(${input});`,
    `const request = ${(messages ?? raw.length) < raw.length ? start : whole};`,
    `const { body, report } = compact(request${literal(options)});`,
    "console.log(stringify(body, 2));",
  ]);
}

const quoted = (word: string): string => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** For a POSIX shell. */
export function auditCommand(origin: Origin, { preset, window, ...rest }: Options): string {
  const file = "file" in origin ? origin.file.replace(/^-/, "./-") : "FILE";
  const more = JSON.stringify(rest);
  const flags = Object.entries({ preset, window, options: more === "{}" ? undefined : more });
  const given = flags.flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, String(value)]));
  return ["pinfold", "audit", file, ...given].map(quoted).join(" ");
}
