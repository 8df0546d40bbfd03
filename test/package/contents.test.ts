import { readFileSync } from "node:fs";
import { publint } from "publint";
import { expect, inject, test } from "vitest";

test("publint has nothing to say of the tarball", async () => {
  const tarball = new Uint8Array(readFileSync(inject("tarball"))).buffer;
  expect((await publint({ pack: { tarball }, strict: true })).messages).toEqual([]);
});
