import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const PAGES = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];
const textOf = (page: string) => readFileSync(page, "utf8");

/** Checks each sample as a module of a strict project that has pinfold installed. */
function faultsIn(samples: Map<string, string>) {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson({ ...config.compilerOptions, moduleDetection: "force" }, ".");
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => samples.get(resolve(path)) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...samples.keys()], options, host);
  return [...samples.keys()].flatMap((path) => {
    const file = program.getSourceFile(path);
    const faults = [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
    return faults.map((fault) => ts.formatDiagnostic(fault, host));
  });
}

test("every TypeScript sample compiles, where a wrong one does not", () => {
  const samples = new Map(
    PAGES.flatMap((page) =>
      [...textOf(page).matchAll(/^```ts\n([\s\S]*?)^```/gm)].map(([, code], at) => [
        resolve(`${page}.${at + 1}.ts`),
        code,
      ]),
    ),
  );
  expect(samples.size).toBeGreaterThanOrEqual(10);
  samples.set(resolve("wrong.ts"), 'import { compact } from "pinfold"; compact([], { window: "large" });');
  expect(faultsIn(samples)).toEqual([expect.stringMatching(/^wrong.ts.*error TS/)]);
});

test("every link within the repository leads to a file, and the README lists every page", () => {
  const targets = PAGES.flatMap((page) =>
    [
      ...textOf(page)
        .replace(/^```[\s\S]*?^```/gm, "")
        .matchAll(/\]\((?!https?:|#)([^)#]+)/g),
    ].map(([, path]) => join(dirname(page), path)),
  );
  expect(targets.filter((path) => !existsSync(path))).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !textOf("README.md").includes(`(${page})`))).toEqual([]);
});
