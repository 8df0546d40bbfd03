// `pinfold wrap` around stand-ins for the clients. `npm run test:clients` runs the real ones.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { RECALL_PENDING } from "../../src/index.js";
import { ALLOWED } from "../clients/support/allowed.js";
import { history } from "../conversation/support/history.js";
import { render } from "../support/render.js";
import { run, step, story } from "../support/story.js";
import { passingLog } from "../support/texts.js";
import { type Seen, startUpstream, type Upstream } from "../worker/support/upstream.js";

let upstream: Upstream;
beforeAll(async () => {
  upstream = await startUpstream();
});
beforeEach(() => upstream.reset());
afterAll(() => upstream.stop());

const PRELUDE = `#!${process.execPath}
const fs = require("node:fs");
const { env } = process;
const args = process.argv.slice(2);
const post = (url, body) => fetch(url, { method: "POST", body: JSON.stringify(body) });
`;

interface Scene {
  /** What the stand-in does. */
  script?: string;
  /** By path from the folder that holds home/ and project/. URL stands for the mock provider's. */
  files?: Record<string, string>;
  env?: Record<string, string>;
}

function wrap(args: string[], { script, files = {}, env = {} }: Scene) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pinfold-wrap-test-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const client = script === undefined ? {} : { [`bin/${args[0]}`]: PRELUDE + script };
  for (const [path, content] of Object.entries({
    "home/notes": "",
    "project/notes": "",
    "tmp/notes": "",
    ...files,
    ...client,
  })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content.replaceAll("URL/", `${upstream.url}/`), { mode: 0o755 });
  }
  const child = spawn(process.execPath, [resolve("dist/cli.js"), "wrap", ...args], {
    cwd: join(root, "project"),
    env: { PATH: join(root, "bin"), HOME: join(root, "home"), TMPDIR: join(root, "tmp"), ...upstream.vars, ...env },
  });
  let stdout = "";
  child.stdout.on("data", (chunk) => {
    stdout += chunk;
  });
  const ended = Promise.all([text(child.stderr), once(child, "close")]);
  return { root, child, ended: ended.then(([stderr, [status]]) => ({ stdout, stderr, status })) };
}

const asked = () => upstream.seen.map(({ url }) => url);

test("passes on arguments, input, output and the exit status, and leaves no file behind", async () => {
  const script = `console.log(JSON.stringify([args.slice(-3), fs.readFileSync(0, "utf8")])); process.exitCode = 7;`;
  const { root, child, ended } = wrap(["claude", "--", "-p", "--help", "a 'b' $c"], { script });
  child.stdin.end("piped");
  const { stdout, stderr, status } = await ended;
  expect([JSON.parse(stdout), status]).toEqual([[["-p", "--help", "a 'b' $c"], "piped"], 7]);
  expect(stderr).toMatch(/^pinfold: no request .*\n$/);
  expect([readdirSync(join(root, "home")), readdirSync(join(root, "tmp"))]).toEqual([["notes"], ["notes"]]);
});

test.each(["SIGINT", "SIGTERM", "SIGHUP"] as const)(
  "passes on %s, and serves until the client has ended",
  async (signal) => {
    const script = `process.on("${signal}", () => fetch(env.ANTHROPIC_BASE_URL + "/last").then(() => process.exit(3)));
setInterval(() => {}, 1000); console.log("ready");`;
    const { child, ended } = wrap(["claude"], { script });
    await once(child.stdout, "data");
    child.kill(signal);
    expect([(await ended).status, asked()]).toEqual([3, ["/anthropic/last"]]);
  },
);

test("ends with what was saved, and each warning once", async () => {
  const script = `(async () => { for (const body of [${JSON.stringify({ messages: history() })}, 1, 2])
  await post(env.ANTHROPIC_BASE_URL + "/v1/chat/completions", body); process.kill(process.pid); })();`;
  const { stderr, status } = await wrap(["claude"], { script }).ended;
  expect(stderr).toMatch(
    /^pinfold: saved about [\d,]+ input tokens \(\d+%\) in 1 request.*\npinfold: warning: a request could not be read.*\n$/,
  );
  expect(status).toBe(128 + 15);
});

test.each([
  [["codex"], 127, /codex is not installed/],
  [["vim"], 2, /unknown client "vim"; give claude, codex/],
  [["claude", "--resume"], 2, /--resume.*the client's own flags go after --/],
])("%j exits with %i", async (args, status, message) => {
  expect(await wrap(args, {}).ended).toMatchObject({ status, stderr: expect.stringMatching(message) });
});

test("the manual lists the differences that the tests of the real clients allow, and no others", () => {
  const [, table] = /\| Client \| Under `wrap` \|\n.*\n((?:\|.*\n)+)/.exec(readFileSync("docs/cli.md", "utf8"))!;
  expect(table).toBe(ALLOWED.map(({ who, says }) => `| ${who} | ${says} |\n`).join(""));
});

test("no page tells anyone to fetch pinfold by its name, which is not ours on npm", () => {
  const pages = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];
  const byName = /(?:npx|npm (?:i|install|exec))(?: -\S+)* pinfold(?![\w-])/;
  expect(pages.filter((page) => byName.test(readFileSync(page, "utf8")))).toEqual([]);
});

describe("Claude Code", () => {
  const script = `console.log(fs.readFileSync(args[args.indexOf("--settings") + 1], "utf8")); fetch(env.ANTHROPIC_BASE_URL);`;
  const settings = (path: string) => JSON.stringify({ env: { ANTHROPIC_BASE_URL: `URL/${path}` } });
  const files = {
    "home/.claude/settings.json": `\uFEFF${settings("user")}`,
    "project/.claude/settings.json": settings("project"),
  };

  test("keeps the user's own --settings, and their base URL over all others", async () => {
    const own = { model: "opus", permissions: { allow: ["Bash"] }, env: { ANTHROPIC_BASE_URL: "URL/flag" } };
    const scene = { script, files: { ...files, "project/own.json": JSON.stringify(own) } };
    const { stdout } = await wrap(["claude", "--", "-p", "--settings=own.json"], scene).ended;
    expect(JSON.parse(stdout)).toMatchObject({
      model: "opus",
      permissions: { allow: ["Bash", "mcp__pinfold__pinfold_recall"] },
    });
    expect(asked()).toEqual(["/flag"]);
  });

  test("takes a project's base URL only once the folder is trusted", async () => {
    expect(await wrap(["claude"], { script, files }).ended).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("not trusted"),
    });
    const trust = JSON.stringify({ projects: { [realpathSync(tmpdir())]: { hasTrustDialogAccepted: true } } });
    await wrap(["claude"], { script, files: { ...files, "home/.claude.json": trust } }).ended;
    expect(asked()).toEqual(["/project"]);
  });

  test.each([
    [{ ANTHROPIC_UPSTREAM: "" }, "1"],
    [{ ANTHROPIC_BASE_URL: "https://api.anthropic.com/" }, "1"],
    [{ ANTHROPIC_BASE_URL: "https://api.anthropic.com.example" }, "undefined"],
    [{}, "undefined"],
  ])("is told that Anthropic is behind the proxy only where it is: %j", async (env, value) => {
    const script = "console.log(env._CLAUDE_CODE_ASSUME_FIRST_PARTY_BASE_URL);";
    expect((await wrap(["claude"], { script, env }).ended).stdout).toBe(`${value}\n`);
  });

  test("is not started where its organisation sets the base URL", async () => {
    const files = { "home/.claude/remote-settings.json": settings("managed") };
    expect(await wrap(["claude"], { script, files }).ended).toMatchObject({ status: 2, stdout: "" });
  });

  describe("with a signed request", () => {
    const block = { type: "text", text: "x-anthropic-billing-header: cc_version=1; cch=1a2b3;" };
    const request = { ...render("anthropic", story([step(run("npm test", passingLog(900)))])), system: [block] };
    const script = `(async () => { for (const _ of [1, 2])
  console.log((await post(env.ANTHROPIC_BASE_URL + "/v1/messages", ${JSON.stringify(request)})).status); })();`;
    const isOwn = ({ body }: Seen) => String(body) === JSON.stringify(request);

    test("sends its own body once the provider refuses a view, and says so", async () => {
      upstream.answer = (seen, response) => response.writeHead(isOwn(seen) ? 200 : 403).end("{}");
      const { stdout, stderr } = await wrap(["claude"], { script }).ended;
      expect([stdout, upstream.seen.map(isOwn)]).toEqual(["200\n200\n", [false, true, true]]);
      expect(JSON.parse(String(upstream.seen[0].body)).system).toEqual([block]);
      expect(stderr).toContain("warning: the provider refused a view");
    });

    test("goes on compacting where its own body is refused too", async () => {
      upstream.answer = (_, response) => response.writeHead(400).end("{}");
      const { stdout, stderr } = await wrap(["claude"], { script }).ended;
      expect([stdout, upstream.seen.map(isOwn)]).toEqual(["400\n400\n", [false, true, false, true]]);
      expect(stderr).not.toContain("warning");
    });
  });

  test("names a settings file that it cannot read, rather than guess the base URL", async () => {
    const { stderr } = await wrap(["claude"], { script, files: { "home/.claude/settings.json": '{\n"env": {' } }).ended;
    expect(stderr).toMatch(/settings\.json: not JSON.*line 2/);
  });
});

test.each([
  [[], "/openai/v1"],
  [["-p", "work"], "/work"],
  [["exec", "-c", "model_provider=home"], "/home"],
])("Codex with %j calls %s", async (args, path) => {
  const script = `fetch(JSON.parse(args.findLast((arg) => arg.includes("base_url=")).split("=")[1]));`;
  const files = {
    "home/.codex/config.toml": '[model_providers.home]\nbase_url = "URL/home"',
    "home/.codex/work.config.toml": 'model_provider = "work"\nmodel_providers.work.base_url = "URL/work"',
  };
  await wrap(["codex", "--", ...args], { script, files }).ended;
  expect(asked()).toEqual([path]);
});

test("Codex is stopped, with nothing sent, where it does not tell its workspace's region", async () => {
  const script = `if (args.includes("app-server")) process.exit(1);
const url = JSON.parse(args.findLast((arg) => arg.includes("base_url=")).split("=")[1]);
fetch(url + "/responses", { headers: { "chatgpt-account-id": "a" } }); setInterval(() => {}, 1000);`;
  const files = { "home/.codex/config.toml": 'openai_base_url = "URL/own"' };
  const { status, stderr } = await wrap(["codex"], { script, files }).ended;
  expect([status, stderr, asked()]).toEqual([2, expect.stringContaining("which region"), []]);
});

test("each provider of opencode keeps its own address, and one with several is left alone", async () => {
  const model = (providerID: string, url: string) => ({ providerID, api: { url, npm: "@ai-sdk/openai-compatible" } });
  const models = [model("router", "URL/router"), model("own", ""), model("mixed", "URL/a"), model("mixed", "URL/b")];
  const script = `(async () => {
  if (args[0] === "debug") return console.log('{"provider":{"own":{"options":{"baseURL":"URL/own"}}}}');
  if (args[0] === "models") return ${JSON.stringify(models)}.forEach((model) => console.log(JSON.stringify(model, null, 2)));
  for (const { options } of Object.values(JSON.parse(env.OPENCODE_CONFIG_CONTENT).provider)) await fetch(options.baseURL + "/models");
})();`;
  await wrap(["opencode"], { script }).ended;
  expect(asked()).toEqual(
    ["/router", "/own", "/anthropic/v1", "/openai/v1", "/gemini/v1beta"].map((path) => `${path}/models`),
  );
});

describe("Gemini CLI", () => {
  test("runs in the user's own home folder, to which nothing is added", async () => {
    const script = "console.log(env.GEMINI_CLI_HOME ?? env.HOME);";
    const { root, ended } = wrap(["gemini"], { script });
    expect([(await ended).stdout, readdirSync(join(root, "home"))]).toEqual([`${root}/home\n`, ["notes"]]);
  });

  test("gets the recall tool from the proxy, and the model an answer in place of the client's error", async () => {
    const contents = [
      { role: "user", parts: [{ text: "Go." }] },
      { role: "model", parts: [{ functionCall: { name: "pinfold_recall", args: { ref: "r1-abcdef" } } }] },
      { role: "user", parts: [{ functionResponse: { name: "pinfold_recall", response: { error: "No such tool" } } }] },
    ];
    const body = JSON.stringify({ contents, tools: [{ functionDeclarations: [{ name: "glob" }] }] });
    const script = `post(env.GOOGLE_GEMINI_BASE_URL + "/v1beta/models/gemini-3-pro:generateContent", ${body});`;
    await wrap(["gemini"], { script }).ended;
    const sent = JSON.parse(String(upstream.seen[0].body));
    expect(sent.tools[0].functionDeclarations).toMatchObject([{ name: "glob" }, { name: "pinfold_recall" }]);
    const { response } = sent.contents[2].parts[0].functionResponse;
    expect(response).toEqual({ output: expect.not.stringContaining(RECALL_PENDING) });
  });

  test("takes a project's base URL only once the folder is trusted", async () => {
    const scene = {
      script: "fetch(env.GOOGLE_GEMINI_BASE_URL);",
      files: { "project/.env": "GOOGLE_GEMINI_BASE_URL=URL/project" },
    };
    expect(await wrap(["gemini"], scene).ended).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("not trusted"),
    });
    await wrap(["gemini", "--", "--skip-trust"], scene).ended;
    expect(asked()).toEqual(["/project"]);
  });
});
