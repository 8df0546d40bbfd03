// The layout that docs/code.md describes.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const files = ["src", "worker", "bench", "scripts", "examples", "test"].flatMap((folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.tsx?$/.test(name) && !name.includes("node_modules"))
    .map((name) => join(folder, name)),
);

function importsOf(file: string) {
  const named = ts.preProcessFile(readFileSync(file, "utf8")).importedFiles.map(({ fileName }) => fileName);
  const paths = named.filter((name) => name.startsWith(".")).map((name) => join(dirname(file), name));
  return paths
    .flatMap((path) => [".ts", ".tsx"].map((end) => path.replace(/\.js$/, end)))
    .filter((path) => files.includes(path));
}

const graph = new Map(files.map((file) => [file, importsOf(file)]));
const edges = [...graph].flatMap(([from, all]) => all.map((to) => [from, to]));

function cyclesIn(imports: Map<string, string[]>) {
  const done = new Set<string>();
  const visit = (file: string, path: string[]): string[] => {
    if (path.includes(file)) return [[...path.slice(path.indexOf(file)), file].join(" > ")];
    if (done.has(file)) return [];
    done.add(file);
    return imports.get(file).flatMap((next) => visit(next, [...path, file]));
  };
  return [...imports.keys()].flatMap((file) => visit(file, []));
}

test("no file imports itself by way of others, not even for a type", () => {
  expect(cyclesIn(new Map(Object.entries({ a: ["b"], b: ["a"] })))).toEqual(["a > b > a"]);
  expect(cyclesIn(graph)).toEqual([]);
});

test("the planner is imported only through its index", () => {
  const entries = edges.filter(([from, to]) => to.startsWith("src/plan/") && !from.startsWith("src/plan/"));
  expect(new Set(entries.map(([, to]) => to))).toEqual(new Set(["src/plan/index.ts"]));
});

test("imports between the folders of src point down", () => {
  const layers = [
    ["cli"],
    ["server"],
    ["adapters", "web-worker", "ledger"],
    ["conversation", "audit", "summarize", "files"],
    ["plan"],
    ["recall"],
    ["kinds"],
    ["cut"],
    ["pack"],
    ["parse"],
    ["rules"],
    ["formats"],
    ["text"],
    ["scan"],
  ];
  const depthOf = (file: string) => layers.findIndex((names) => names.some((name) => file.startsWith(`src/${name}/`)));
  const between = edges.filter((pair) => pair.every((file) => depthOf(file) >= 0));
  expect(between.length).toBeGreaterThan(100);
  expect(between.filter(([from, to]) => depthOf(to) < depthOf(from))).toEqual([]);
});
