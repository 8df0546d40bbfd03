import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, test } from "vitest";

/** The code that is left in a bundle of one export of the built package. */
async function bundleOf(name) {
  const stdin = { contents: `export { ${name} } from "./dist/index.js";`, resolveDir: "." };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false, logLevel: "error" });
  return outputFiles[0].text;
}

test.each([
  ["selectFiles", "src/files"],
  ["summarize", "src/summarize"],
])("a bundle of compact holds nothing of %s", async (name, folder) => {
  const namesIn = (within) =>
    readdirSync("src", { recursive: true })
      .filter((path) => path.endsWith(".ts") && `src/${path}`.startsWith(folder) === within)
      .flatMap(
        (path) =>
          readFileSync(`src/${path}`, "utf8").match(/(?<=^(?:export )?(?:async )?(?:function|const) )\w+/gm) ?? [],
      );
  const elsewhere = new Set(namesIn(false));
  const declared = namesIn(true).filter((own) => !elsewhere.has(own));
  const heldBy = (code) =>
    declared.filter((own) => new RegExp(`^(?:async function|function|var) ${own}\\b`, "m").test(code));
  expect(heldBy(await bundleOf(name)).length).toBeGreaterThan(8);
  expect(heldBy(await bundleOf("compact"))).toEqual([]);
});

test("the .gitignore library is inside the command, and nowhere else", () => {
  const holders = readdirSync("dist", { recursive: true }).filter(
    (name) => name.endsWith(".js") && /unignored/.test(readFileSync(`dist/${name}`, "utf8")),
  );
  expect(holders).toEqual([expect.stringMatching(/^cli.select-/)]);
  expect(readFileSync(`dist/${holders[0]}`, "utf8")).not.toContain('from "ignore"');
});
