import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import * as pinfold from "../src/index.js";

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

const proseOf = (page: string) => textOf(page).replace(/^```[\s\S]*?^```/gm, "");
const anchorsIn = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link within the repository leads to a file and its heading, and the README lists every page", () => {
  const links = [...PAGES, "CHANGELOG.md"].flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  expect(links.filter(({ anchor }) => anchor).length).toBeGreaterThan(20);
  expect(
    links.filter(({ target, anchor }) => !existsSync(target) || (anchor && !anchorsIn(target).includes(anchor))),
  ).toEqual([]);
  expect(PAGES.slice(1).filter((page) => !textOf("README.md").includes(`(${page})`))).toEqual([]);
});

test("the manual names every function and constant of the core, and every entry of the package", () => {
  const entries = Object.keys(JSON.parse(textOf("package.json")).exports).filter((entry) => entry !== "./package.json");
  const names = [...Object.keys(pinfold), ...entries.map((entry) => `pinfold${entry.slice(1)}`)];
  const manual = PAGES.map(textOf).join("\n");
  expect(names.filter((name) => !new RegExp(`[\`" ]${name}\\b`).test(manual))).toEqual([]);
});
