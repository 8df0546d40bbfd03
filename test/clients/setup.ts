// Installs the packed package and the real clients. They take a gigabyte, so they stay in build/ for the next run.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { TestProject } from "vitest/node";
import { exec } from "../package/install.js";

declare module "vitest" {
  interface ProvidedContext {
    bin: string;
  }
}

const CLIENTS = {
  "@anthropic-ai/claude-code": "2.1.358",
  "@openai/codex": "0.177.3",
  "opencode-ai": "1.19.5",
  "@google/gemini-cli": "0.72.0",
};

export default async function setup(project: TestProject) {
  if (process.platform !== "linux") throw new Error("these tests need Linux, for its network namespaces");
  const folder = resolve("build/clients");
  mkdirSync(folder, { recursive: true });
  rmSync(join(folder, "node_modules/pinfold"), { recursive: true, force: true });
  const packed = await exec(".", "npm", "pack", "--silent", "--pack-destination", folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies: CLIENTS }));
  const tarball = `./${packed.trim().split("\n").at(-1)}`;
  await exec(folder, "npm", "install", tarball, "--no-package-lock", "--prefer-offline", "--no-audit", "--no-fund");
  project.provide("bin", join(folder, "node_modules/.bin"));
}
