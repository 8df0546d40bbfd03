// pinfold uses only htmlparser2's tokenizer, and decodes entities itself. The package's index would bring a DOM
// serialiser and a table of entities into every user's bundle.
import { fileURLToPath } from "node:url";

/** From its source the tokenizer's enums are inlined, which makes it smaller and faster than the published build. */
const source = fileURLToPath(new URL("../../src/Tokenizer.ts", import.meta.resolve("htmlparser2")));

/** @type {Record<string, string>} */
const STAND_INS = {
  htmlparser2: 'export { default as Tokenizer } from "Tokenizer.ts";',
  // The tokenizer makes a decoder even where it is told to use none.
  "entities/decode": "export class EntityDecoder {} export let DecodingMode, htmlDecodeTree, xmlDecodeTree;",
};

/** @type {import("esbuild").Plugin} */
export const tokenizerAlone = {
  name: "tokenizer-alone",
  setup(bundler) {
    bundler.onResolve({ filter: /^(?:htmlparser2|entities\/decode)$/ }, ({ path }) => ({
      path,
      namespace: "stand-in",
    }));
    bundler.onResolve({ filter: /Tokenizer\.ts$/, namespace: "stand-in" }, () => ({
      path: source,
      sideEffects: false,
    }));
    bundler.onLoad({ filter: /^/, namespace: "stand-in" }, ({ path }) => ({ contents: STAND_INS[path] }));
  },
};
