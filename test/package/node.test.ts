// PINFOLD_NODES names more Node binaries to run on, separated as in PATH.
import { readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { expected } from "./expected.js";
import { exec, install, log, options } from "./install.js";

const NODES = [process.execPath, ...(process.env.PINFOLD_NODES?.split(delimiter).filter(Boolean) ?? [])];
const { version } = JSON.parse(readFileSync("package.json", "utf8"));

/** The repository is a new one, so that what is installed is the working tree and not its last commit. */
async function fromGit() {
  const repository = join(inject("scratch"), "pinfold.git");
  const git = (...args: string[]) => exec(".", "git", `--git-dir=${repository}`, "--work-tree=.", ...args);
  await exec(".", "git", "init", "--bare", repository);
  await git("add", "--all");
  await git("-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-m", "Snapshot");
  return install(`git+${pathToFileURL(repository)}`, join(inject("scratch"), "from-git"));
}

describe.each([
  ["npm pack", async () => inject("app")],
  ["a git URL", fromGit],
])("installed from %s", (_, installed) => {
  let app: string;
  beforeAll(async () => {
    app = await installed();
  });

  test("it brings its build, its manual, and no other package", () => {
    const { packages } = JSON.parse(readFileSync(join(app, "node_modules/.package-lock.json"), "utf8"));
    expect(Object.keys(packages)).toEqual(["node_modules/pinfold"]);
    const held = (folder: string) => readdirSync(join(app, "node_modules/pinfold", folder));
    expect(held(".").filter((name) => !name.endsWith(".md"))).toEqual(["LICENSE", "dist", "docs", "package.json"]);
    expect(held(".")).toEqual(
      expect.arrayContaining(readdirSync(".").filter((name) => /^(?:README|CHANGELOG)/.test(name))),
    );
    expect(held("docs")).toEqual(readdirSync("docs"));
  });

  test("each command loads, with the packages that are bundled into it", async () => {
    expect(await exec(app, "npx", "--no", "--", "pinfold", "--help")).toMatch(/wrap.*proxy.*mcp.*audit/s);
  });

  test("npx finds the command", async () => {
    expect(await exec(app, "npx", "--no", "--", "pinfold", "--version")).toBe(`${version}\n`);
  });

  describe.each(NODES)("on %s", (node) => {
    const evaluate = async (code: string, ...flags: string[]) =>
      JSON.parse(await exec(app, node, ...flags, "--input-type=module", "-e", code));
    const USE = 'import { use } from "./use.js"; console.log(JSON.stringify(await use()));';

    test("the library works on WASM", async () => {
      expect(await evaluate(USE)).toEqual(expected("wasm"));
    });

    test("it falls back to JS where Node has no WASM", async () => {
      expect(await evaluate(USE, "--jitless")).toEqual(expected("js"));
    });

    test("CommonJS can require it", async () => {
      const code = 'JSON.stringify(require("pinfold").compact(require("./request.json"), { window: 8000 }).body)';
      expect(JSON.parse(await exec(app, node, "-p", code))).toEqual(expected("wasm").body);
    });

    test("importing it sets no global and compiles nothing", async () => {
      const code = `
        let compiled = 0;
        WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: (Module, args) => (compiled++, new Module(...args)) });
        const before = new Set(Reflect.ownKeys(globalThis));
        const { estimateTokens } = await import("pinfold");
        await import("pinfold/conversation");
        await import("pinfold/conversation/file");
        const onImport = { compiled, globals: Reflect.ownKeys(globalThis).filter((key) => !before.has(key)).map(String) };
        estimateTokens("one");
        console.log(JSON.stringify([onImport, compiled]));`;
      expect(await evaluate(code)).toEqual([{ compiled: 0, globals: [] }, 1]);
    });

    test("a stack names the source", async () => {
      const code =
        'import { compact } from "pinfold"; try { compact(1); } catch ({ stack }) { console.log(JSON.stringify(stack)); }';
      expect(await evaluate(code, "--enable-source-maps")).toMatch(/pinfold\/src\/compact\.ts:\d+/);
    });

    test("the command compacts and recalls", async () => {
      const pinfold = (...args: string[]) => exec(app, node, "node_modules/.bin/pinfold", ...args);
      const { body, report } = expected("wasm");
      expect(JSON.parse(await pinfold("compact", "request.json", "--window", `${options.window}`))).toEqual(body);
      expect(await pinfold("recall", "request.json", report.changes[0]!.ref)).toBe(log);
    });
  });
});
