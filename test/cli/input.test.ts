// Files as people save them, through the built command.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { compact } from "../../src/index.js";
import { zstd } from "../server/support/zstd.js";
import { refsIn } from "../support/parts.js";
import { times } from "../support/random.js";
import { render } from "../support/render.js";
import { run, step, story } from "../support/story.js";
import { passingLog } from "../support/texts.js";

const pinfold = (args: string[], input: string | Uint8Array = "") =>
  spawnSync(process.execPath, ["dist/cli.js", ...args], { input, encoding: "utf8" });

const BOM = "\uFEFF";
const log = passingLog(400, "café");
const request = render("anthropic", story([step(run("npm test", log))], { task: "Fix the 결제 test 🙂" }));
const pretty = JSON.stringify(request, null, 2);
const jsonl: string[] = request.messages.map((message: unknown) => JSON.stringify(message));
const utf16 = (text: string) => Buffer.from(BOM + text, "utf16le");

test.each([
  ["minified", JSON.stringify(request), request],
  ["pretty, with a BOM and CRLF", `${BOM}${pretty}\n\n`.replaceAll("\n", "\r\n"), request],
  [
    "with escapes for all but ASCII",
    pretty.replace(/[^\n -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
    request,
  ],
  ["in UTF-16", utf16(pretty), request],
  ["in big-endian UTF-16", utf16(pretty).swap16(), request],
  ["gzipped", gzipSync(pretty), request],
  ["in zstd", zstd(pretty), request],
  ["as JSONL", jsonl.join("\n"), request.messages],
  ["as JSONL with a BOM, CRLF and blank lines", `${BOM}\r\n${jsonl.join("\r\n \r\n")}\r\n\r\n`, request.messages],
  ["as JSONL with CR alone", jsonl.join("\r"), request.messages],
  [
    "as JSONL that was joined from files with a BOM each",
    jsonl.map((line) => `${BOM}${line}\n`).join(""),
    request.messages,
  ],
  ["as JSONL of one message", `${jsonl[0]}\n`, request.messages.slice(0, 1)],
])("a request %s gives the view of the clean one", (_, file, clean) => {
  const { stdout, status } = pinfold(["compact"], file);
  expect(stdout).toBe(`${JSON.stringify(compact(clean).body)}\n`);
  expect(status).toBe(0);
});

test.each<[string, string, string | Uint8Array, RegExp]>([
  ["compact", "UTF-16 that ends inside a unit", utf16(pretty).subarray(0, -1), /not UTF-8/],
  ["compact", "Latin-1", Buffer.from('[{"role":"user","content":"café"}]', "latin1"), /not UTF-8/],
  ["compact", "gzip that is cut short", gzipSync(pretty).subarray(0, 200), /gzip data is damaged/],
  ["compact", "zstd that is cut short", zstd(pretty).subarray(0, 200), /zstd data is damaged/],
  ["compact", "an empty file", "\n", /it is empty/],
  ["compact", "a trailing comma", '{\r\n  "messages": [],\r\n}', /not JSON.*line 3, column 1/],
  ["compact", "a torn line of JSONL", `${jsonl[0]}\n\n${jsonl[1]!.slice(0, 30)}`, /line 3: not JSON/],
  ["cap", "gzip", gzipSync(log), /pipe it through gzip -d/],
  ["tokens", "zstd", zstd(log), /pipe it through zstd -d/],
])("%s refuses %s in one line that says why", (command, _, file, cause) => {
  const { stdout, stderr, status } = pinfold([command], file);
  expect({ stdout, status }).toEqual({ stdout: "", status: 2 });
  expect(stderr).toMatch(/^pinfold: standard input.*\n$/);
  expect(stderr).toMatch(cause);
});

test.each(["cap", "tokens"])("%s takes a log with a BOM, or in UTF-16, as the clean one", (command) => {
  // Long enough for characters to be split between chunks.
  const long = passingLog(9000, "🙂🙂🙂");
  const { stdout } = pinfold([command], long);
  for (const file of [BOM + long, utf16(long), utf16(long).swap16()]) {
    expect(pinfold([command], file).stdout).toBe(stdout);
  }
});

test("a file may have any name, and a missing one is named", () => {
  const folder = mkdtempSync(join(tmpdir(), "pinfold-input-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "my 요청.TXT");
  expect(pinfold(["compact", path])).toMatchObject({
    status: 2,
    stderr: `pinfold: ${path}: no such file or directory\n`,
  });
  writeFileSync(path, pretty);
  expect(JSON.parse(pinfold(["compact", path]).stdout)).toEqual(compact(request).body);
});

describe.each(["anthropic", "gemini", "bedrock", "ai-sdk"] as const)("integers above 2^53 in %s", (format) => {
  const ID = "9007199254740993";
  const orders = times(300, (index) => ({ id: `<${ID}>`, note: `order ${index} was sent` }));
  const turns = [
    step({ name: "get_orders", input: { customer: `<${ID}>` }, result: { orders } }),
    step(run("ls", "a.ts")),
  ];
  const file = JSON.stringify(render(format, story(turns))).replace(/\\?"<(\d+)>\\?"/g, "$1");
  const spellings = (text: string) => new Set(text.match(/"?90071992547\d+\w*/g));

  test("keep their digits in a call, in a cut result and in a recall", () => {
    const view = pinfold(["compact", "--max-file-tokens", "500"], file).stdout;
    expect(view).toContain(`"customer":${ID}}`);
    expect(view).toContain("omitted");
    // A marker's tally puts any value that begins with a digit in quotes, to tell it from its count.
    expect(spellings(view.replace(/\[pinfold:[^\]]*\]/g, (words) => words.replaceAll('"', "")))).toEqual(new Set([ID]));
    expect(spellings(pinfold(["recall", refsIn(view)[0]!], file).stdout)).toEqual(new Set([ID]));
  });

  test("are not respelled in a stub", () => {
    const view = pinfold(["compact", "--fold-at", "2", "--keep-steps", "1"], file).stdout;
    expect(view).toContain("elided");
    expect(spellings(view)).toEqual(new Set([ID]));
  });
});
