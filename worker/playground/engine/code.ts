// A program for Node that makes the view on the page, as it stands: it reads the same input and picks the same request.
import { readRequest } from "../../../src/formats/read.js";
import type { Options } from "../../../src/index.js";
import type { Log, Origin, Transcript } from "./open.js";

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

export function codeForLog({ origin }: Log, { capTokens }: Options): string {
  return program(origin, "cap", ', "utf8"', (input) => [
    `const log = ${input};`,
    `const { text } = cap(log${literal({ maxTokens: capTokens })});`,
    "console.log(text);",
  ]);
}

export function codeForRun(
  { origin, runs }: Transcript,
  run: number,
  messages: number | undefined,
  options: Options,
): string {
  const { body, index } = runs[run]!;
  const { key, raw } = readRequest(body, options);
  const whole = `runs[${index}].body`;
  const start = Array.isArray(body)
    ? `${whole}.slice(0, ${messages})`
    : `{ ...${whole}, ${key}: ${whole}.${key}.slice(0, ${messages}) }`;
  return program(origin, "compact, readRuns", "", (input) => [
    `const { runs } = await readRuns(${input});`,
    `const request = ${(messages ?? raw.length) < raw.length ? start : whole};`,
    `const { body, report } = compact(request${literal(options)});`,
    "console.log(JSON.stringify(body, null, 2));",
  ]);
}
