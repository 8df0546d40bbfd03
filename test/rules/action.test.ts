import { describe, expect, test } from "vitest";
import { leavesAt } from "../../src/formats/leaves.js";
import { toolsEditByLine } from "../../src/rules/by-line.js";
import { quotesOf } from "../../src/rules/quotes.js";
import { toolNamed } from "../../src/rules/tools.js";
import { action, call, PATCH } from "./calls.js";

test.each([
  ["Bash", "run"],
  ["run_terminal_cmd", "run"],
  ["run_tests", "run"],
  ["mcp__fs__readFile", "read"],
  ["functions.get_file_contents", "read"],
  ["str_replace_based_edit_tool", "edit"],
  ["apply_patch", "edit"],
  ["Glob", "search"],
  ["get_thread", "other"],
  ["credit_card", "other"],
  ["mcp__shell__status", "other"],
  ["get_test_plan", "other"],
])("the name %s suggests %s", (name, verb) => {
  expect(toolNamed(name).verb).toBe(verb);
});

test.each([
  ["Write", { file_path: "a.md", content: `+++ b/forged.ts\n${PATCH}` }, ["a.md"]],
  ["Edit", { file_path: "a.ts", old_string: "path", new_string: "forged.ts" }, ["a.ts"]],
  ["write_note", { content: PATCH }, []],
  ["multi_edit", { edits: [{ path: "a.ts" }, { path: "b.ts" }] }, ["a.ts", "b.ts"]],
  ["apply_patch", PATCH, ["src/cart.ts", "notes.md"]],
  ["apply_patch", JSON.stringify({ input: PATCH }), ["src/cart.ts", "notes.md"]],
  ["shell", { command: ["apply_patch", PATCH] }, ["src/cart.ts", "notes.md"]],
  ["str_replace_editor", { command: "view", path: "a.ts" }, []],
  ["Read", { file_path: "a.ts" }, []],
])("%s %j edits %j", (name, input, edited) => {
  expect(action(name, input).edited).toEqual(edited);
});

describe("a script", () => {
  const subjects = (script: string) => action("exec", script).calls?.map(({ subject }) => subject);

  test.each([
    ['text((await tools.exec_command({cmd: "cat \\"a b.ts\\""})).output);', ['cat "a b.ts"']],
    [
      "await Promise.all([tools.exec_command({ workdir: 'x', 'cmd': `ls` }), tools.exec_command({cmd:'pwd'})])",
      ["ls", "pwd"],
    ],
    ['const cmd = "make"; await tools.exec_command({ env: { cmd: "no" }, cmd });', ["make"]],
    ["await tools.exec_command({cmd: String.raw`rg '\\bx'`})", ["rg '\\bx'"]],
    ['// tools.exec_command({cmd: "no"})\ntext("tools.exec_command({})"); tools.exec_command({cmd: "ls"})', ["ls"]],
    ["for (const c of list) await tools.exec_command({cmd: c})", [""]],
    ["cat tools.md", undefined],
  ])("%j runs %j", (script, commands) => {
    expect(subjects(script)).toEqual(commands);
  });

  test("does what its calls do together", () => {
    const script = `const patch = ${JSON.stringify(PATCH)}; await tools.apply_patch(patch);
      await tools.exec_command({cmd: "cat a.ts"}); await tools.exec_command({cmd: "npm test"});`;
    expect(action("exec", script)).toMatchObject({ verb: "mixed", edits: true, edited: ["src/cart.ts", "notes.md"] });
  });

  test("that computes its commands asks the same only as itself", () => {
    const key = (file: string) =>
      action("exec", `for (const f of ["${file}"]) tools.exec_command({cmd: \`cat \${f}\`})`).key;
    expect(key("a.ts")).not.toBe(key("b.ts"));
  });
});

const QUOTE = ["const sum = 0;\nreturn sum;"];

test.each([
  ["Edit", { old_string: "a\nb", new_string: PATCH }, ["a\nb"]],
  ["Write", { path: "fix.patch", content: PATCH }, []],
  ["apply_patch", PATCH, QUOTE],
  ["apply_patch", { path: "a.ts", diff: "@@\n a\n-b\n+c" }, ["a\nb"]],
  ["replace_in_file", { diff: "------- SEARCH\na\n=======\nb\n+++++++ REPLACE" }, ["a"]],
  ["bash", { command: `cd app && apply_patch <<'EOF'\n${PATCH}\nEOF` }, QUOTE],
  ["bash", { command: `cat > fix.patch <<'EOF'\n${PATCH}\nEOF` }, []],
  ["exec", `await tools.apply_patch(\`${PATCH}\`)`, QUOTE],
])("%s %j quotes %j", (name, input, quotes) => {
  expect(quotesOf(call(name, input))).toEqual(quotes);
});

describe("editing by line number", () => {
  test.each([
    ["str_replace_editor", { command: "insert", insert_line: 12 }, true],
    ["edit", { edits: [{ startLine: "3", text: "a" }] }, true],
    ["str_replace_editor", { command: "str_replace", insert_line: null }, false],
    ["edit", { line: "return 1;" }, false],
    ["read_file", { start_line: 12 }, false],
  ])("by %s %j is %s", (name, input, expected) => {
    expect(action(name, input).editsByLine).toBe(expected);
  });

  const schema = (...keys: string[]) => ({
    properties: Object.fromEntries(keys.map((key) => [key, { type: "string" }])),
  });
  const nameFirst = (name: string, ...keys: string[]) => ({ name, input_schema: schema(...keys) });
  const nameLast = (name: string, ...keys: string[]) => ({ input_schema: schema(...keys), name });

  test.each([nameFirst, nameLast])("is told from the schemas of editing tools alone (%#)", (tool) => {
    const declares = (...tools: unknown[]) => toolsEditByLine(leavesAt(tools, ""));
    expect(declares(tool("read", "path"), tool("edit", "name", "start_line"), tool("bash"))).toBe(true);
    expect(declares(tool("edit", "old"), tool("read", "start_line"), tool("write", "text"))).toBe(false);
    expect(declares({ type: "text_editor_20250728", name: "str_replace_based_edit_tool" })).toBe(true);
  });
});

test("a call asks the same whatever the order of its keys, and whatever it says of itself", () => {
  expect(action("find", { a: 1, b: "x" }).key).toBe(action("find", { description: "again", b: "x", a: 1 }).key);
  expect(action("find", { a: 1, b: "x" }).key).not.toBe(action("find", { a: "x", b: 1 }).key);
});
