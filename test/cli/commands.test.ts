import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { checkoutRequest, OPTIONS } from "../../examples/checkout/run.js";
import { cap, compact, estimateTokens } from "../../src/index.js";
import { render } from "../support/render.js";
import { story } from "../support/story.js";
import { passingLog } from "../support/texts.js";
import { CRM, RECALL } from "../support/tools.js";

const pinfold = (args: string[], input = "") =>
  spawnSync(process.execPath, ["dist/cli.js", ...args], { input, encoding: "utf8", maxBuffer: 1e8 });

const request = JSON.stringify(checkoutRequest());
const LOG = `${passingLog(400)}\nledger drifted\n${passingLog(400)}\n`;

test("compact writes the library's view to stdout, and a report to stderr", () => {
  const { stdout, stderr, status } = pinfold(
    ["compact", "--window", `${OPTIONS.window / 1000}k`, "--fold-at", String(OPTIONS.foldAt)],
    request,
  );
  const { body, report } = compact(checkoutRequest(), OPTIONS);
  expect([status, stdout]).toEqual([0, `${JSON.stringify(body)}\n`]);
  expect(stderr).toContain(report.tokensAfter.toLocaleString("en-US"));
});

test("compact spells each number as its input did", () => {
  const { stdout } = pinfold(["compact"], request.replace("{", '{"temperature":1.0,"top_p":5e-1,'));
  expect(stdout).toBe(pinfold(["compact"], request).stdout.replace("{", '{"temperature":1.0,"top_p":5e-1,'));
});

test.each([
  [["--preset", "safe"], { preset: "safe" }],
  [
    ["--times", "0,900", "--cache", "0.1,1.25,500"],
    { times: [0, 900], cache: { read: 0.1, write: 1.25, lifetime: 500 } },
  ],
])("the flags %j are the options %j", (flags, options) => {
  const { report } = compact(checkoutRequest(), options);
  expect(report).not.toEqual(compact(checkoutRequest()).report);
  expect(JSON.parse(pinfold(["compact", "--json", ...flags], request).stderr)).toEqual(report);
});

test("--no-pack leaves JSON as it was printed", () => {
  const result = JSON.stringify(
    Array.from({ length: 40 }, (_, id) => ({ id })),
    null,
    2,
  );
  const truth = JSON.stringify(render("anthropic", story([{ calls: [{ name: "list", input: {}, result }] }])));
  const reasons = (flags) =>
    JSON.parse(pinfold(["compact", "--json", ...flags], truth).stderr).changes.map(({ reason }) => reason);
  expect([reasons([]), reasons(["--no-pack"])]).toEqual([["packed"], []]);
});

test("--lazy and --mark-cache add to the other options", () => {
  const truth = render("anthropic", story([], { tools: [...CRM, RECALL] }));
  const flags = [
    "--lazy",
    "crm_find_o*, crm_find_p*",
    "--lazy",
    "*_find_*",
    "--mark-cache",
    "--cache",
    "0.1,2,3600000",
  ];
  const { stdout, stderr } = pinfold(["compact", ...flags], JSON.stringify(truth));
  const { body, report } = compact(truth, {
    tools: { "crm_*": { lazy: true } },
    cache: { mark: true, lifetime: 3_600_000 },
  });
  expect(JSON.parse(stdout)).toEqual(JSON.parse(JSON.stringify(body)));
  expect(stderr).toContain(`tools ${report.parts.tools.toLocaleString("en-US")}, messages`);
  expect(pinfold(["compact", "--mark-cache", "--cache", "false"], request).stderr).toContain("there is no cache");
  expect(pinfold(["compact", "--lazy", "a,"], request).stderr).toContain("expected a tool's name");
});

test("the report says what each result was taken for and why it changed, and what keeps a view from fitting", () => {
  const { stderr } = pinfold(["compact", "--window", "300"], request);
  const { changes, obstacles } = compact(checkoutRequest(), { window: 300 }).report;
  expect(changes.some(({ tool, kind, reason }) => stderr.includes(`${tool} (${kind}, ${reason})`))).toBe(true);
  expect(stderr).toContain(`${obstacles[0].what} (${obstacles[0].tokens})`);
});

test("recall prints the exact text", () => {
  const history = [
    { turn: 0, role: "user", text: "Test it." },
    { turn: 1, role: "assistant", text: "npm test" },
    { turn: 1, role: "tool", tool: "bash", text: LOG },
  ];
  const { ref } = compact(history).report.changes[0];
  expect(pinfold(["recall", ref], JSON.stringify(history)).stdout).toBe(LOG);
  expect(pinfold(["recall", "-", ref, "--search", "drifted"], JSON.stringify(history)).stdout).toBe(
    "401: ledger drifted",
  );
});

test("recall queries a table", () => {
  const rows = Array.from({ length: 4000 }, (_, id) => `${id},${id % 2 ? "Kiel" : "Oslo"},${id}.25`);
  const history = [
    { turn: 0, role: "user", text: "Export it." },
    { turn: 1, role: "assistant", text: "export" },
    { turn: 1, role: "tool", tool: "export", text: `id,port,fee\n${rows.join("\n")}` },
  ];
  const { ref } = compact(history).report.changes[0];
  const ask = (...flags) => pinfold(["recall", ref, ...flags], JSON.stringify(history));
  expect(ask("--where", "id < 4", "--where", "id > 0", "--group-by", "port", "--stats", "fee").stdout).toContain(
    "Kiel: rows 2; fee: count 2, sum 4.50,",
  );
  expect(ask("--sort", "fee desc", "--limit", "1", "--columns", "port,fee").stdout).toMatch(
    /\nport \| fee\nKiel \| 3999.25$/,
  );
  expect(ask("--sort", "price")).toMatchObject({ status: 2, stderr: expect.stringContaining("id, port, fee") });
});

test("cap and tokens give what the library gives", () => {
  const { text } = cap(LOG, { maxTokens: 300, failures: ["drifted"] });
  expect(text).toContain("drifted");
  expect(pinfold(["cap", "--max-tokens", "300", "--failures", "drifted"], LOG).stdout).toBe(text);
  expect(pinfold(["tokens"], LOG).stdout).toBe(`${estimateTokens(LOG)}\n`);
});

test("--help names every command, with examples", () => {
  const { stdout, status } = pinfold(["--help"]);
  expect(status).toBe(0);
  for (const name of [
    "wrap",
    "proxy",
    "mcp",
    "compact",
    "cap",
    "recall",
    "tokens",
    "audit",
    "stats",
    "verify",
    "select",
  ])
    expect(stdout).toMatch(new RegExp(`Examples:[^]*pinfold ${name}`));
  expect(pinfold(["compact", "--help"]).stdout).toContain("--window N");
});

describe("bad input exits with 2 and one line", () => {
  test.each([
    [["compact"], '{"messages": [1 2]}', /standard input: not JSON.*line 1, column 17/],
    [["compact"], '{"name":"pinfold"}', /messages: missing, so this is not a request/],
    [["compact"], '[{"speaker":"a"}]', /messages\[0\]: no known format/],
    [["compact", "--format", "xml"], request, /--format: unknown format "xml"/],
    [["compact", "--windw", "5"], request, /--windw/],
    [["compact", "--window", "many"], request, /--window: expected a number, got "many"/],
    [["compact", "--cap-tokens", "2"], request, /--cap-tokens: expected a whole number of at least 30/],
    [["cap", "nowhere.log"], "", /nowhere.log: no such file/],
    [["cap", "test"], "", /test: .*directory/],
    [["recall", "r1-000000"], request, /nothing in this history has the ref r1-000000/],
    [["shrink"], "", /unknown command "shrink"/],
  ])("%j", (args, input, message) => {
    const { status, stdout, stderr } = pinfold(args, input);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/^pinfold: [^\n]*\n$/);
    expect(stderr).toMatch(message);
  });
});
