// Other people's packages go into the bundles, so that users install none. Their licences go beside them.
import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";

/** What the library takes from each package, and how that package is compiled. */
const TAKEN = {
  "@assemblyscript/loader": { name: "instantiateSync", options: {} },
  // Its `parse`, which pinfold never calls, builds code from text, and some edge platforms refuse a bundle that could.
  "d3-dsv": { name: "dsvFormat", options: { define: { Function: "Error" }, pure: ["dsv"] } },
  htmlparser2: {
    name: "Tokenizer",
    // From its source the enums are inlined, which makes it smaller and faster than the published build.
    options: {
      alias: { htmlparser2: "./node_modules/htmlparser2/src/index.ts", "entities/decode": "./scripts/no-entities.mjs" },
      // The names of its private methods, which a user's minifier would have to keep.
      mangleProps: /^(?:state|handle|emit)[A-Z]/,
    },
  },
};

/** Packages that ship no licence file, and the package of the same project that ships the same licence. */
const LICENSED_WITH = {
  "@assemblyscript/loader": "assemblyscript",
  "@hono/zod-openapi": "hono",
  "@hono/zod-validator": "hono",
};

/** The folders of the packages of which some code has gone into a bundle. */
const folders = new Set();

/** @param {import("esbuild").Metafile} metafile */
export function notePackages({ outputs }) {
  for (const [path, { bytesInOutput }] of Object.values(outputs).flatMap(({ inputs }) => Object.entries(inputs))) {
    const folder = /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0];
    if (folder && bytesInOutput > 0) folders.add(folder);
  }
}

/**
 * Puts each of the library's packages into one pure expression. A package's top-level statements would otherwise stay
 * in every user's bundle, whatever it imports.
 *
 * @type {import("esbuild").Plugin}
 */
export const libraryPackages = {
  name: "library-packages",
  setup(bundler) {
    const filter = new RegExp(`^(?:${Object.keys(TAKEN).join("|")})$`);
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: "package", sideEffects: false }));
    bundler.onLoad({ filter, namespace: "package" }, async ({ path }) => {
      const { name, options } = TAKEN[path];
      const contents = `import { ${name} } from "${path}"; taken = ${name};`;
      const { outputFiles, metafile } = await build({
        ...options,
        stdin: { contents, resolveDir: "." },
        bundle: true,
        format: "esm",
        minifySyntax: true,
        metafile: true,
        write: false,
      });
      notePackages(/** @type {import("esbuild").Metafile} */ (metafile));
      const code = outputFiles?.[0]?.text;
      return { contents: `export const ${name} = /* @__PURE__ */ (() => { let taken;\n${code}return taken; })();` };
    });
  },
};

export function licences() {
  const notices = [...folders].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const holder = name in LICENSED_WITH ? `node_modules/${LICENSED_WITH[name]}` : folder;
    const files = readdirSync(holder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
    if (!/^(?:MIT|ISC|BSD-[23]-Clause|Apache-2\.0)$/.test(license)) throw new Error(`${name} is under ${license}`);
    if (files.length === 0) throw new Error(`${name} has no licence file`);
    return [`## ${name} ${version} (${license})`, ...files.map((file) => readFileSync(`${holder}/${file}`, "utf8"))];
  });
  return `# The packages that are bundled in this folder\n\n${notices.sort().flat().join("\n\n")}`;
}
