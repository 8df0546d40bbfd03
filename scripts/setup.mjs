// Makes a fresh clone ready: installs and builds whatever is missing or stale. It has no dependencies, and keeps off
// standard input and output, which belong to the command that follows.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** @param {string} path */
const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
/** @param {string} folder */
const within = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name)));

/** @param {string} news @param {string} command */
function run(news, command) {
  console.error(news);
  execSync(command, { stdio: ["ignore", 2, 2] });
}

/** @param {string} path @returns {Record<string, { version?: string, optional?: boolean }>} */
const packagesIn = (path) => (changed(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {});

const installed = packagesIn("node_modules/.package-lock.json");
const locked = Object.entries(packagesIn("package-lock.json"));
if (locked.some(([path, { version, optional }]) => path && !optional && installed[path]?.version !== version)) {
  run("Installing dependencies…", "npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error");
}

/** @param {string} output @param {string[]} sources */
const isStale = (output, sources) => changed(output) < Math.max(...sources.map(changed));

const library = [
  ...within("src"),
  ...within("assembly"),
  "asconfig.json",
  "package.json",
  ...within("scripts").filter((path) => /build|no-entities/.test(path)),
];
if (isStale("dist/types/src/index.d.ts", library)) run("Building…", "node scripts/build.mjs");

const page = [...within("worker/playground"), ...within("examples/checkout"), "scripts/build-playground.mjs"];
if (isStale("build/playground.js", [...page, ...within("docs"), "README.md", "dist/types/src/index.d.ts"]))
  run("Building the playground…", "node scripts/build-playground.mjs");
