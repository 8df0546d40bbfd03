import { resolve } from "node:path";
import { expect, test } from "vitest";
import { exec } from "../package/install.js";
import { APP } from "./setup.js";

test("Jest loads it with no configuration", async () => {
  const output = await exec(
    APP,
    process.execPath,
    "node_modules/jest/bin/jest.js",
    "--json",
    "--no-watchman",
    "--rootDir=commonjs",
  );
  expect(JSON.parse(output)).toMatchObject({ success: true, numPassedTests: 2 });
});

test.each([
  ["commonjs", "node10"],
  ["node16", "node16"],
])("TypeScript compiles a CommonJS program with module %s, and it runs", async (module, resolution) => {
  const flags = `--strict --skipLibCheck --types node --target es2022 --module ${module} --moduleResolution ${resolution} --outDir commonjs/${module}`;
  await exec(
    APP,
    process.execPath,
    resolve("node_modules/typescript/bin/tsc"),
    "commonjs/program.ts",
    ...flags.split(" "),
  );
  for (const flag of ["--experimental-require-module", "--no-experimental-require-module"]) {
    expect(await exec(APP, process.execPath, flag, `commonjs/${module}/program.js`)).toBe("wasm 1\n");
  }
});
