import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { publint } from "publint";
import { expect, inject, test } from "vitest";

const MAX_GZIPPED_BYTES = 100_000;

test("publint has nothing to say of the tarball", async () => {
  const tarball = new Uint8Array(readFileSync(inject("tarball"))).buffer;
  expect((await publint({ pack: { tarball }, strict: true })).messages).toEqual([]);
});

test("a bundle of compact is at most 100 KB gzipped, WASM included", async ({ annotate }) => {
  const stdin = { contents: 'export { compact } from "pinfold";', resolveDir: inject("app") };
  const [bundle] = (await build({ stdin, bundle: true, minify: true, format: "esm", write: false })).outputFiles;
  const size = gzipSync(bundle!.contents).length;
  await annotate(`${size} bytes`);
  expect(bundle!.text).toContain(readFileSync("build/pinfold.wasm", "base64"));
  expect(size).toBeLessThanOrEqual(MAX_GZIPPED_BYTES);
});

test.each(["pinfold", "pinfold/conversation"])("importing %s loads only the loader and htmlparser2", async (name) => {
  const stdin = { contents: `export * from "${name}";`, resolveDir: inject("app") };
  const { metafile } = await build({
    stdin,
    bundle: true,
    format: "esm",
    packages: "bundle",
    write: false,
    metafile: true,
  });
  const packageOf = (path: string) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1];
  const own = Object.entries(metafile.inputs).filter(([path]) => packageOf(path) === "pinfold");
  const imported = own.flatMap(([, { imports }]) => imports.map(({ path }) => packageOf(path) ?? path));
  expect(new Set(imported)).toEqual(new Set(["pinfold", "@assemblyscript/loader", "htmlparser2"]));
});
