// The frameworks are large, and their peers clash, so they have a project of their own. It is kept between runs.
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exec } from "../package/install.js";

export const APP = "build/frameworks";

export default async function setup() {
  const lock = readFileSync("test/frameworks/app/package-lock.json", "utf8");
  const installed = join(APP, "node_modules/installed.json");
  cpSync("test/frameworks/app", APP, { recursive: true });
  if (!existsSync(installed) || readFileSync(installed, "utf8") !== lock) {
    await exec(
      APP,
      "npm",
      "ci",
      "--legacy-peer-deps",
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      "--prefer-offline",
    );
    writeFileSync(installed, lock);
  }
  const pinfold = join(APP, "node_modules/pinfold");
  rmSync(pinfold, { recursive: true, force: true });
  for (const path of ["dist", "package.json"]) cpSync(path, join(pinfold, path), { recursive: true });
  for (const path of ["examples/frameworks", "examples/run-tests.ts"])
    cpSync(path, join(APP, path), { recursive: true });
}
