// Puts d3-dsv into the bundle. Its `parse`, which pinfold never calls, builds code from text, and some edge platforms
// refuse a bundle that could do so. So that one goes in without its `Function`.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { transform } from "esbuild";

const path = fileURLToPath(import.meta.resolve("d3-dsv"));

/** @type {import("esbuild").Plugin} */
export const csvParser = {
  name: "csv-parser",
  setup(bundler) {
    bundler.onResolve({ filter: /^d3-dsv$/ }, () => ({ path, sideEffects: false }));
    bundler.onLoad({ filter: /d3-dsv\.mjs$/ }, async () => {
      const { code } = await transform(readFileSync(path, "utf8"), { define: { Function: "Error" }, pure: ["dsv"] });
      return { contents: code };
    });
  },
};
