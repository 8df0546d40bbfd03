import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { selectFiles } from "../../src/index.js";
import { shop, task } from "../files/shop.js";

function folderOf(contents) {
  const cwd = mkdtempSync(join(tmpdir(), "pinfold-select-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  }
  return cwd;
}

const run = (cwd, args, input = task) =>
  spawnSync(process.execPath, [resolve("dist/cli.js"), "select", ...args], { cwd, input, encoding: "utf8" });
const selection = (cwd, folder = ".") => JSON.parse(run(cwd, [folder, "--task", "-", "--json"]).stdout);
const seen = ({ decisions }) =>
  decisions
    .map(({ path }) => path)
    .filter((path) => !path.endsWith(".gitignore"))
    .sort();
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));

test("prints the library's prompt, without the task's own file, and its reasons apart", async () => {
  const cwd = folderOf({
    ...Object.fromEntries(shop().map(({ path, text }) => [path, text])),
    "issue.md": `\uFEFF${task}`,
  });
  const { stdout, stderr, status } = run(cwd, [".", "--task", "issue.md", "--max-files", "1", "--window", "8k"]);
  expect(stdout).toBe((await selectFiles({ task, files: shop(), maxFiles: 1 })).prompt);
  expect(stderr).toMatch(/^pinfold: src\/coupon.ts \(rank 1: .*\)\n$/);
  expect(status).toBe(0);
});

test("follows nested .gitignore files outside a repository", () => {
  const kept = ["a.ts", "keep.log", "pkg/[x]/gen/c.ts", "pkg/b.log", "pkg/top.ts", "x/gen", "x/only.ts", "y.LOG"];
  const ignored = ["a.log", "top.ts", "gen/a.ts", "gen/b.ts", "pkg/only.ts", "pkg/[x]/gen/c.tmp"];
  const cwd = folderOf({
    ...empty(...kept, ...ignored),
    ".gitignore": "\uFEFF*.log\r\n# a comment\r\n!keep.log\r\n/top.ts\r\ngen/\r\n*.tmp",
    "gen/.gitignore": "!b.ts",
    "pkg/.gitignore": "only.ts\n!*.log\n!gen/",
  });
  expect(seen(selection(cwd))).toEqual(kept);
});

test("inside a repository, follows the rules above the folder too", () => {
  const cwd = folderOf({
    ...empty("pkg/a.ts", "pkg/a.log", "pkg/mine.ts", "out/b.ts"),
    ".gitignore": "*.log\nout/",
    ".git/info/exclude": "mine.ts",
  });
  expect(seen(selection(cwd))).toEqual(["pkg/a.ts"]);
  expect(seen(selection(cwd, "pkg"))).toEqual(["a.ts"]);
  expect(seen(selection(cwd, "out"))).toEqual(["b.ts"]);
});

test("skips binaries and links, names other files that it cannot use, and keeps the rest byte for byte", () => {
  const text = "\uFEFFfunction applyCoupon() {}\r\n";
  const cwd = folderOf({
    "a.js": text,
    "logo.png": Buffer.from([0x89, 0x50, 0, 1]),
    "latin.c": Buffer.from("café", "latin1"),
    "huge.js": "x".repeat(2_000_001),
    ".env": "COUPON_KEY=1",
  });
  symlinkSync(cwd, join(cwd, "loop"));
  const found = selection(cwd);
  expect([seen(found), found.files]).toEqual([["a.js"], [{ path: "a.js", text }]]);
  expect(Object.fromEntries(found.skipped.map(({ path, why }) => [path, why]))).toEqual({
    ".env": "it may hold secrets",
    "huge.js": "it is over 2 MB",
    "latin.c": "it is not UTF-8",
  });
});

test("reads a file in UTF-16", () => {
  const text = "class Coupon { void applyCoupon() {} } // café\r\n";
  const { files } = selection(folderOf({ "wide.cs": Buffer.from(`\uFEFF${text}`, "utf16le") }));
  expect(files).toEqual([{ path: "wide.cs", text }]);
});

test.each([
  [["."], "--task: name the file"],
  [[".", "--task", "nowhere.md"], "nowhere.md: no such file"],
  [[".", "--task", "blank.md"], "blank.md: the task is empty"],
  [["nowhere", "--task", "-"], "nowhere: no such file"],
  [["blank.md", "--task", "-"], "blank.md: not a directory"],
  [["images", "--task", "-"], "images: no text file"],
  [[".", "--task", "-", "--max-files", "0"], "--max-files: expected a whole number"],
])("refuses %j", (args, message) => {
  const { status, stdout, stderr } = run(folderOf({ "blank.md": "\n", "images/a.png": "\0" }), args);
  expect([status, stdout, stderr]).toEqual([2, "", expect.stringContaining(`pinfold: ${message}`)]);
});
