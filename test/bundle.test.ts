// What a user's bundler makes of the built package.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";

/** The code that is left in a bundle of one export. */
async function bundleOf(name, minify = false) {
  const stdin = { contents: `export { ${name} } from "./dist/index.js";`, resolveDir: "." };
  const { outputFiles } = await build({ stdin, bundle: true, minify, format: "esm", write: false, logLevel: "error" });
  return outputFiles[0].text;
}

test.each([
  ["compact", 160],
  ["cap", 37],
  ["estimateTokens", 22],
  ["recallTool", 2],
])("a bundle of %s is at most %i KB gzipped", async (name, kilobytes) => {
  expect(gzipSync(await bundleOf(name, true)).length).toBeLessThanOrEqual(kilobytes * 1000);
});

test("no module has a side effect: a bundle of one constant holds that alone", async () => {
  expect(await bundleOf("RECALL_PENDING", true)).toMatch(/^var \w+="[^"]+";export\{\w+ as RECALL_PENDING\};\n$/);
});

const sources = ["src", "assembly/portable"]
  .flatMap((root) => readdirSync(root, { recursive: true }).map((path) => `${root}/${path}`))
  .filter((path) => path.endsWith(".ts"));
const namesIn = (path) =>
  readFileSync(path, "utf8").match(/(?<=^(?:export )?(?:async )?(?:function|const|class) )\w+/gm) ?? [];

test.each([
  ["compact", /^src\/files\//, "selectFiles"],
  ["compact", /^src\/summarize\//, "summarize"],
  ["compact", /^src\/audit\//, "audit"],
  ["estimateTokens", /^assembly\/portable\/log\/|^src\/scan\/(?:failure-words|word-tables)/, "cap"],
  ["recallTool", /^src\/formats\/(?!tool-shapes)/, "compact"],
])("a bundle of %s holds nothing of %s", async (name, place, user) => {
  const elsewhere = new Set(sources.filter((path) => !place.test(path)).flatMap(namesIn));
  const declared = sources
    .filter((path) => place.test(path))
    .flatMap(namesIn)
    .filter((own) => !elsewhere.has(own));
  const heldBy = (code) =>
    declared.filter((own) => new RegExp(`^(?:async function|function|var) ${own}\\b`, "m").test(code));
  expect(heldBy(await bundleOf(user)).length).toBeGreaterThan(8);
  expect(heldBy(await bundleOf(name))).toEqual([]);
});

test("the .gitignore library is inside the command, and nowhere else", () => {
  const holders = readdirSync("dist", { recursive: true }).filter(
    (name) => name.endsWith(".js") && /unignored/.test(readFileSync(`dist/${name}`, "utf8")),
  );
  expect(holders).toEqual([expect.stringMatching(/^cli.select-/)]);
});

test("each package that is bundled has its licence beside it", () => {
  const bundled = readdirSync("dist/cli")
    .filter((name) => name.endsWith(".js"))
    .flatMap(
      (name) =>
        readFileSync(`dist/cli/${name}`, "utf8").match(
          /(?<=^\/\/ (?:.*node_modules\/|package:))(?:@[\w-]+\/)?[\w.-]+/gm,
        ) ?? [],
    );
  const licences = readFileSync("dist/LICENSES.md", "utf8");
  expect(bundled).toEqual(expect.arrayContaining(["hono", "htmlparser2", "undici"]));
  expect([...new Set(bundled)].filter((name) => !licences.includes(`\n## ${name} `))).toEqual([]);
});

test("the rules' sources and examples stay out of the package", async () => {
  expect(readFileSync("src/rules/wrapping.ts", "utf8")).toMatch(/OpenHands.*Current working directory/s);
  expect(await bundleOf("compact", true)).not.toMatch(/OpenHands|Current working directory/);
});
