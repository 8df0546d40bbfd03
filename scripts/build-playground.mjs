// Bundles the playground into build/playground.js, a list of files for the Worker to serve. It is no part of the
// package, so `prepare` leaves it out.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { build } from "esbuild";
import { manual } from "./manual.mjs";

const FOLDER = "worker/playground";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const { outputFiles } = await build({
  entryPoints: [
    { in: `${FOLDER}/view/main.tsx`, out: "page" },
    { in: `${FOLDER}/styles/index.css`, out: "page" },
    { in: `${FOLDER}/engine/main.ts`, out: "engine" },
  ],
  outdir: "build",
  write: false,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  logLevel: "warning",
});
const plain = ["index.html", "icon.svg"].map((path) => ({ path, text: readFileSync(`${FOLDER}/${path}`, "utf8") }));
const files = [...plain, ...outputFiles].map(({ path, text }) => ({
  path: `/${basename(path).replace("index.html", "")}`,
  type: TYPES[extname(path)],
  text,
}));
writeFileSync("build/playground.js", `export default ${JSON.stringify([...files, ...manual()])};\n`);
