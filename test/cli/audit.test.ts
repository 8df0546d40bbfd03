import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, it } from "vitest";
import { audit } from "../../src/index.js";
import { chat, lines, longRun } from "../audit/runs.js";
import {
  at,
  charged,
  claude,
  claudeSession,
  codexSession,
  jsonl,
  said,
  toolResult,
  toolUse,
} from "../audit/sessions.js";

const cwd = mkdtempSync(join(tmpdir(), "pinfold-audit-"));
afterAll(() => rmSync(cwd, { recursive: true }));

const log = lines(900, (at) => `PASS case ${at}`);
for (const folder of ["runs/my project", "empty"]) mkdirSync(join(cwd, folder), { recursive: true });
for (const [name, content] of Object.entries({
  "request.json.gz": gzipSync(JSON.stringify(longRun(9))),
  "my project/claude.jsonl": `${claudeSession(log)}{"type":"us`,
  "my project/settings.json": '{"theme":"dark"}',
  "my project/summary.jsonl": '{"type":"summary","summary":"A title"}\n',
  "codex.jsonl.gz": gzipSync(codexSession(log)),
  "my project/agent-1.meta.json": '{"agentType":"general-purpose"}',
  "notes.txt": "not a run",
})) {
  writeFileSync(join(cwd, "runs", name), content);
}

const pinfold = (args, input = "") =>
  spawnSync(process.execPath, [resolve("dist/cli.js"), "audit", ...args], { cwd, input, encoding: "utf8" });

it("tables the runs under a folder, and names the files that it skips", () => {
  const { status, stdout, stderr } = pinfold(["runs", "missing.json"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^runs\/my project\/claude\.jsonl +2 +-\d+% +-\d+%/m);
  expect(stdout).toMatch(/^runs\/codex\.jsonl\.gz +2 +-\d+% +-\d+%/m);
  expect(stdout).toMatch(/^all 3 runs +14 /m);
  expect(stdout).toContain("claude.jsonl: left out line 5, not JSON");
  expect(stderr.trim().split("\n")).toEqual([
    expect.stringMatching(/^skipped runs\/my project\/settings\.json: .*not a request/),
    "skipped runs/my project/summary.jsonl: it holds no request to a model",
    "skipped missing.json: no such file or directory",
  ]);
});

it("gives programs what the library gives, with the options of the flags", () => {
  const { total, runs, skipped } = JSON.parse(pinfold(["runs", "--json", "--window", "4k"]).stdout);
  expect(runs.at(-1)).toMatchObject({ file: "runs/request.json.gz", ...audit(longRun(9), { window: 4000 }) });
  expect(total.costAfter).toBe(runs.reduce((sum, run) => sum + run.costAfter, 0));
  expect(skipped).toHaveLength(2);
});

it("lists the misses of standard input, without the transcript's terminal escapes", () => {
  const file = `${lines(300, (at) => `line ${at} of it`)}\n\x1b[2Jlast`;
  const body = chat([
    ["read_file", { path: "a.txt" }, `${file}\n${file.replace("last", "")}`],
    ["edit", { path: "a.txt", old_string: "\x1b[2Jlast", new_string: "" }, "ok"],
  ]);
  const { stdout } = pinfold(["--misses", "--max-file-tokens", "100"], JSON.stringify(body));
  expect(stdout).toMatch(/step 1 +edits +\S*\[2Jlast/);
  expect(stdout).not.toContain("\x1b");
});

describe("the bill", () => {
  const session = (model = "claude-opus-4-5", tool = "Bash") =>
    jsonl([
      at(0, claude.user("1", null, "Fix the build.")),
      at(5, charged(claude.assistant("2", "1", "m1", { ...toolUse("a"), name: tool }), [0, 0, 100_000, 1000])),
      at(900, claude.user("3", "2", [toolResult("a", log)])),
      at(905, charged(claude.assistant("4", "3", "m2", said("Done.")), [0, 0, 108_000, 1000])),
    ]).replaceAll('"claude-opus-4-5"', JSON.stringify(model));
  const billOf = (args, input) => JSON.parse(pinfold([...args, "--json"], input).stdout).bill;

  /** A zstd frame of one block that is stored as it is. */
  function zstd(text) {
    const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x50, 0, 0, 0]);
    head.writeUIntLE((Buffer.byteLength(text) << 3) | 1, 6, 3);
    return Buffer.concat([head, Buffer.from(text)]);
  }

  it("is the usage at list prices, with where it went and what would save more", () => {
    const { stdout } = pinfold([], session());
    expect(stdout).toContain("bill    $1.35 for 2 requests, from their recorded usage");
    expect(stdout).toMatch(/^balanced +\$1\.3\d +-\d\.\d%/m);
    expect(stdout).toMatch(/caches lost to pauses +\$0\.5[78] /);
    expect(stdout).toMatch(/would save more:.*The one-hour cache \(ttl: "1h"\): \$0\.17/s);
  });

  it("names a model that it has no price for, and takes prices from flags", () => {
    const { stdout } = pinfold([], session("claude-unheard-of"));
    expect(stdout).toContain("no price is known for claude-unheard-of, 2 requests: give --price claude-unheard-of=");
    expect(stdout).not.toContain("$");
    const flags = ["--price", "9,9", "--price", "claude-unheard-of=$1, $10"];
    expect(billOf(flags, session("claude-unheard-of")).dollars).toBeCloseTo(0.208 * 1.25 + 0.02);
  });

  it.each([
    ["claude-opus-5-6[1m]", 4, 20],
    ["us.anthropic.claude-sonnet-5-6-v1:0", 2, 10],
    ["claude-fable-5-2-20261201", 8, 40],
    ["openai/gpt-6.3-astra", 8, 40],
  ])("knows the price of %s, which the table lacks", (model, input, output) => {
    expect(billOf([], session(model)).dollars).toBeCloseTo(0.208 * 1.25 * input + 0.002 * output);
    expect(billOf([], session(`${model}-pro`)).dollars).toBe(0);
  });

  it("charges a long prompt its dearer tier", () => {
    const long = session("claude-sonnet-4-5").replace("108000", "300000");
    expect(billOf([], long).dollars).toBeCloseTo(0.1 * 3.75 + 0.015 + 0.3 * 7.5 + 0.0225);
  });

  it("reads zstd and UTF-16, and counts once what a resumed session copies", () => {
    mkdirSync(join(cwd, "copies"));
    writeFileSync(join(cwd, "copies/a.jsonl.zst"), zstd(session()));
    writeFileSync(join(cwd, "copies/b.jsonl"), `\uFEFF${session()}`, "utf16le");
    const { runs, bill } = JSON.parse(pinfold(["copies", "--json"]).stdout);
    expect(runs.map((run) => [run.requests, run.bill.requests])).toEqual([
      [2, 2],
      [2, 0],
    ]);
    expect(bill.dollars).toBeCloseTo(1.35);
  });

  it("says what it leaves out without usage, and gives no all-clear without an action to check", () => {
    const { stdout } = pinfold([], claudeSession(log));
    expect(stdout).toMatch(/is an estimate. It leaves out hidden reasoning/);
    expect(stdout).toContain("warning: no action was found to check");
    expect(stdout).not.toContain("0 of 0");
  });

  it.each([[[]], [["--json"]]])("prints no escape from a model's, a tool's or a file's name, with %j", (flags) => {
    const name = "\x1b]0;x\x07\x9b2J";
    writeFileSync(join(cwd, `${name}.jsonl`), session(name, name));
    const { stdout, stderr } = pinfold([`${name}.jsonl`, `${name}.json`, ...flags]);
    expect(stdout).toContain("\\u009b2J");
    expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]/u);
  });
});

it.each([
  [["runs", "--price", "5"], "--price: expected [MODEL=]INPUT,OUTPUT"],
  [["empty"], "empty: there is no .json or .jsonl file here"],
  [["runs/notes.txt"], "runs/notes.txt: not JSON"],
  [["a.json", "b.json"], "none of the 2 files could be audited"],
  [["runs", "--window", "10", "--reserve", "20"], "--reserve: 20 leaves no room"],
])("exits with 2 for %j", (args, cause) => {
  const { status, stdout, stderr } = pinfold(args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(`pinfold: ${cause}`);
});
