// Each real client twice, with no base URL of its own: by itself, and under `pinfold wrap`. What reaches the network must
// be the same, but for the tools' results and the list in support/allowed.ts.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { passingLog, sourceFile } from "../support/texts.js";
import { ALLOWED } from "./support/allowed.js";
import * as clients from "./support/clients.js";
import { SECRET, type Setup, withoutBaseUrl } from "./support/clients.js";
import { machine, writeFiles } from "./support/machine.js";
import { type Script, scriptedModel, workspace } from "./support/model.js";
import { differences } from "./support/traffic.js";
import type { Move } from "./support/wires.js";

const PROJECT = {
  "cart.ts": sourceFile(60, "cart"),
  recorded: passingLog(160),
  "package.json": '{"scripts":{"test":"cat recorded"}}',
};

interface Scene {
  /** The model's. Default: it reads a file and runs the tests. */
  moves?: Move[];
  pages?: Record<string, object | string>;
}

function* play(moves: Move[], results: string[] = []): Script {
  for (const move of moves) results.push((yield move).result);
}

/** Expects no difference but those on the list, and gives what the model saw under `wrap`. */
async function compare(setup: Setup, { moves, pages }: Scene = {}) {
  let model: ReturnType<typeof scriptedModel>;
  const user = await machine((request, response) => model.listener(request, response));
  const usual = [setup.read(join(user.project, "cart.ts")), setup.run("npm test")];

  async function side(...command: string[]) {
    const results: string[] = [];
    model = scriptedModel(setup.wire, play(moves ?? usual, results), pages);
    user.reset();
    writeFiles(user.home, setup.files);
    writeFiles(user.project, PROJECT);
    const { status, stdout, stderr } = await user.run([...command, ...setup.args], setup.env);
    expect([status, model.faults, stdout], stderr).toEqual([0, [], expect.stringContaining("Done.")]);
    return { ...model, results, stderr };
  }

  const direct = await side(setup.client);
  const wrapped = await side("pinfold", "wrap", setup.client, "--");
  const allowed = ALLOWED.filter(({ who }) =>
    ["All", setup.client, `${setup.client}, with ${setup.logIn}`].includes(who),
  );
  const found = differences(direct.calls, wrapped.calls);
  expect(found.filter((fact) => !allowed.some(({ facts }) => facts.test(fact)))).toEqual([]);
  expect(wrapped.stderr).toMatch(/^pinfold: (?:saved|lost) about/m);
  expect(wrapped.stderr).not.toContain("pinfold: warning");
  return wrapped;
}

const claudeWithKey = withoutBaseUrl(clients.claude);
const claude = { ...claudeWithKey, logIn: "a subscription", env: { CLAUDE_CODE_OAUTH_TOKEN: SECRET } };
const codexWithChatGpt = withoutBaseUrl(clients.codexWithChatGpt);

const CHOSE_A_KEY = {
  security: { auth: { selectedType: "gemini-api-key" } },
  tools: { allowed: ["run_shell_command"] },
};

test.each([
  claudeWithKey,
  claude,
  { ...withoutBaseUrl(clients.codex), env: { CODEX_API_KEY: SECRET } },
  codexWithChatGpt,
  withoutBaseUrl(clients.opencode),
  { ...withoutBaseUrl(clients.geminiCli), files: { ".gemini/settings.json": JSON.stringify(CHOSE_A_KEY) } },
  withoutBaseUrl(clients.geminiWithGoogle),
])("$client, with $logIn, does what it does without", async (setup) => {
  const { results } = await compare(setup);
  expect(results[1]).toContain("[pinfold: ");
});

const RULES = {
  "/api/claude_code/settings": {
    uuid: "made-up",
    checksum: "sha256:made-up",
    settings: { permissions: { deny: ["Bash(cat:*)"] } },
  },
};

test("Claude Code obeys its organisation's settings", async () => {
  const { results } = await compare(claude, { moves: [claude.run("cat cart.ts")], pages: RULES });
  expect(results[0]).toMatch(/denied/);
});

test.each([
  ["would not fetch the settings of its API key", claudeWithKey, "", /rules would be lost/],
  [
    "ignores the variable",
    claude,
    'unset _CLAUDE_CODE_ASSUME_FIRST_PARTY_BASE_URL; sed -i s/_CLAUDE_CODE_ASSUME/_UNKNOWN/ "$4"',
    /This version ignores/,
  ],
])("Claude Code is stopped before it reaches a model if it %s", async (_, setup, before, reason) => {
  const model = scriptedModel(setup.wire, play([]), RULES);
  const user = await machine(model.listener);
  writeFileSync(join(user.home, "claude"), `#!/bin/sh\n${before}\nexec ${inject("bin")}/claude "$@"`, { mode: 0o755 });
  const wrap = (...flags: string[]) =>
    user.run(
      ["sh", "-c", 'PATH=$HOME:$PATH exec pinfold wrap claude "$@"', "-", ...flags, "--", ...setup.args],
      setup.env,
    );
  expect(await wrap()).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
  expect(model.calls.filter(({ body }) => body)).toEqual([]);
  expect(await wrap("--as-gateway")).toMatchObject({ status: 0, stdout: expect.stringContaining("Done.") });
});

test("Claude Code has a page read by its small model", async () => {
  const fetch = {
    name: "WebFetch",
    input: { url: "https://docs.example.com/guide", prompt: "How are coupons applied?" },
  };
  const pages = { "/domain_info": { can_fetch: true }, "/guide": "<h1>Coupons</h1><p>They apply before tax.</p>" };
  const { calls } = await compare({ ...claudeWithKey, args: [...claude.args, "WebFetch"] }, { moves: [fetch], pages });
  const digests = calls.filter(({ body }) => JSON.stringify(body ?? "").includes("before tax"));
  expect(digests.map(({ body }) => body.model)).toEqual([expect.stringContaining("haiku")]);
});

test("Claude Code resumes a conversation that began without wrap, with its cache and thinking", async () => {
  const results: string[] = [];
  const model = scriptedModel(
    claude.wire,
    play([claude.run("npm test"), "Done.", claude.run("npm test | tac")], results),
  );
  const user = await machine(model.listener);
  writeFiles(user.project, PROJECT);
  await user.run(["claude", ...claude.args], claude.env);
  const { status, stderr } = await user.pinfold(["wrap", "claude", "--", ...claude.args, "--continue"], claude.env);
  expect([status, model.faults, model.breaks], stderr).toEqual([0, [], []]);
  expect(results.map((text) => text.includes("[pinfold: "))).toEqual([false, false, true]);
});

test("Codex stays in its workspace's region", async () => {
  const { requests } = await compare(codexWithChatGpt, { pages: workspace("https://us.chatgpt.com", "us_cr") });
  const places = requests.map(({ headers }) => `${headers.host} ${headers["x-openai-account-routing-override"]}`);
  expect(new Set(places)).toEqual(new Set(["us.chatgpt.com us_cr"]));
});
