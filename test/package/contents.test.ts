import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { publint } from "publint";
import { expect, inject, test } from "vitest";

/** The size that the design asks for, which is not met, and the size past which the bundle must not grow meanwhile. */
const GOAL_BYTES = 100_000;
const PRESENT_BYTES = 142_000;

test("publint has nothing to say of the tarball", async () => {
  const tarball = new Uint8Array(readFileSync(inject("tarball"))).buffer;
  expect((await publint({ pack: { tarball }, strict: true })).messages).toEqual([]);
});

async function bundleOfCompact() {
  const stdin = { contents: 'export { compact } from "pinfold";', resolveDir: inject("app") };
  const [bundle] = (await build({ stdin, bundle: true, minify: true, format: "esm", write: false })).outputFiles;
  return { text: bundle!.text, size: gzipSync(bundle!.contents).length };
}

test("a bundle of compact holds the WASM, and does not grow", async ({ annotate }) => {
  const { text, size } = await bundleOfCompact();
  await annotate(`${size} bytes`);
  expect(text).toContain(readFileSync("build/pinfold.wasm", "base64"));
  expect(size).toBeLessThanOrEqual(PRESENT_BYTES);
});

test.fails("known to fall short: a bundle of compact is at most 100 KB gzipped", async () => {
  expect((await bundleOfCompact()).size).toBeLessThanOrEqual(GOAL_BYTES);
});

test.each(["pinfold", "pinfold/conversation"])("importing %s loads no package but the loader", async (name) => {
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
  expect(new Set(imported)).toEqual(new Set(["pinfold", "@assemblyscript/loader"]));
});
