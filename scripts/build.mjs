// Compiles the kernels into build/, then bundles the package into dist/.
import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import asc from "assemblyscript/asc";
import { build } from "esbuild";
import { quietModules } from "./build-modules.mjs";
import { libraryPackages, licences, notePackages } from "./build-packages.mjs";

const ADAPTERS = ["ai-sdk", "langchain", "langgraph", "mastra", "openai-agents", "strands"];
const LIBRARY_ENTRIES = {
  index: "src/index.ts",
  conversation: "src/conversation/index.ts",
  ...Object.fromEntries(ADAPTERS.map((name) => [name, `src/adapters/${name}.ts`])),
};
const WASM = "build/pinfold.wasm";

rmSync("dist", { recursive: true, force: true });

// It is compiled for speed. Compiled for size it is 2 KB smaller, but `cap` takes 1.6 times as long and counting 3 times.
const { error } = await asc.main(["--config", "asconfig.json"], { stdout: process.stderr, stderr: process.stderr });
if (error) throw error;
// src/scan/module-inlined.ts explains the spelling, and reads it.
const spelt = Array.from(readFileSync(WASM), (byte) =>
  String.fromCharCode(...(byte < 88 ? [] : [122 + Math.floor(byte / 88)]), 35 + (byte % 88)),
);
writeFileSync("build/wasm-text.js", `export default ${JSON.stringify(spelt.join(""))};\n`);
writeFileSync("build/wasm-text.d.ts", "declare const text: string;\nexport default text;\n");
writeFileSync("build/pinfold.d.wasm.ts", "declare const compiled: WebAssembly.Module;\nexport default compiled;\n");

/** Each entry counts as using all of the main one, so that what they share is one chunk, and one file to load. */
const oneChunk = {
  name: "one-chunk",
  /** @param {import("esbuild").PluginBuild} bundler */
  setup(bundler) {
    bundler.onResolve({ filter: /^pinfold$/ }, () => ({ path: resolve(LIBRARY_ENTRIES.index), sideEffects: true }));
    bundler.onLoad(
      {
        filter: new RegExp(
          `(?:adapters.(?:${ADAPTERS.join("|")})|conversation.(?:index|file-store)|web-worker.index)\\.ts$`,
        ),
      },
      ({ path }) => ({
        contents: `${readFileSync(path, "utf8")}import "pinfold";`,
        loader: "ts",
      }),
    );
  },
};

const CLI = "src/cli/main.ts";

/** `cap` runs in pipes, where each file to load is felt. Every command counts as using all of it, so it is one chunk. */
const capInOneChunk = {
  name: "cap-in-one-chunk",
  /** @param {import("esbuild").PluginBuild} bundler */
  setup(bundler) {
    const entries = new Set([resolve(CLI)]);
    bundler.onResolve({ filter: /^pinfold-cap$/ }, () => ({ path: resolve("src/cli/cap.ts"), sideEffects: true }));
    bundler.onResolve({ filter: /^\./ }, ({ kind, resolveDir, path }) => {
      if (kind === "dynamic-import") entries.add(resolve(resolveDir, path).replace(/js$/, "ts"));
      return undefined;
    });
    bundler.onLoad({ filter: /src.cli./ }, ({ path }) =>
      entries.has(path) ? { contents: `${readFileSync(path, "utf8")}import "pinfold-cap";`, loader: "ts" } : undefined,
    );
  },
};

const common = {
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "neutral",
  target: "es2022",
  packages: "external",
  sourcemap: true,
  logLevel: "warning",
  // The imports that the plugins add are meant to leave no code.
  logOverride: { "ignored-bare-import": /** @type {const} */ ("silent") },
};

await build({
  ...common,
  entryPoints: {
    ...LIBRARY_ENTRIES,
    "conversation-file": "src/conversation/file-store.ts",
    worker: "src/web-worker/index.ts",
  },
  outdir: "dist",
  alias: { "#wasm-module": "./src/scan/module-inlined.ts" },
  plugins: [oneChunk, libraryPackages, quietModules],
});

// Jest cannot require an ES module. The files are converted one by one, so that the entries still share their chunks.
await build({
  entryPoints: readdirSync("dist").flatMap((name) => (name.endsWith(".js") ? `dist/${name}` : [])),
  outdir: "dist/cjs",
  format: "cjs",
  platform: "node",
  logLevel: "warning",
  // `pinfold/worker` must load under Jest, which has no Web Workers to start.
  logOverride: { "empty-import-meta": "silent" },
});
writeFileSync("dist/cjs/package.json", '{ "type": "commonjs", "sideEffects": false }\n');

// The worker's script is one file, so that it also works where a bundler only copies it.
await build({
  ...common,
  entryPoints: { "pinfold-worker": "src/web-worker/thread.ts" },
  outdir: "dist",
  splitting: false,
  minify: true,
  sourcemap: false,
  alias: { "#wasm-module": "./src/scan/module-inlined.ts" },
  plugins: [libraryPackages, quietModules],
});

// The command is built apart, so that each of its commands loads only what it uses. All its packages go in.
const { metafile } = await build({
  ...common,
  entryPoints: { cli: CLI },
  outdir: "dist",
  chunkNames: "cli/[name]-[hash]",
  platform: "node",
  packages: "bundle",
  mainFields: ["module", "main"],
  // Some of the packages are CommonJS, and require Node's own modules.
  banner: {
    js: 'import { createRequire as requireAt } from "node:module"; const require = requireAt(import.meta.url);',
  },
  sourcesContent: false,
  metafile: true,
  alias: { "#wasm-module": "./src/scan/module-inlined.ts" },
  plugins: [capInOneChunk, libraryPackages, quietModules],
});
notePackages(metafile);
writeFileSync("dist/LICENSES.md", licences());

// Workers cannot compile WASM from bytes, so their build imports the file and leaves it to wrangler.
await build({
  ...common,
  entryPoints: LIBRARY_ENTRIES,
  outdir: "dist/workerd",
  alias: { "#wasm-module": "./src/scan/module-imported.ts" },
  plugins: [
    oneChunk,
    libraryPackages,
    quietModules,
    {
      name: "wasm-beside-the-bundle",
      setup: (bundler) => bundler.onResolve({ filter: /\.wasm$/ }, () => ({ path: "./pinfold.wasm", external: true })),
    },
  ],
});
copyFileSync(WASM, "dist/workerd/pinfold.wasm");

const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
execFileSync(process.execPath, [tsc, "--project", "tsconfig.declarations.json"], { stdio: ["ignore", 2, 2] });
// TypeScript takes declarations for CommonJS only where the nearest package.json says so.
cpSync("dist/types", "dist/cjs/types", { recursive: true });
