// What stays under pressure, each guess beside its near misses.
import { describe, expect, test } from "vitest";
import { viewOf, work } from "../faults/view.js";
import { times } from "../support/random.js";
import { run, step, story } from "../support/story.js";
import { lines, passingLog, sourceFile } from "../support/texts.js";

const call = (name, input, result = "Done.", failed = false) => step({ name, input, result, failed });
const busy = times(60, (at) => call("write_file", { path: `f${at}.ts`, content: sourceFile(30, `v${at}x`) }));
/** The oldest goes first, so whatever stays at the front is protected. */
const pressed = (turns, options?) =>
  viewOf("anthropic", story([...turns, ...busy]), { window: 12_000, score: ({ step }) => step, ...options });
const notes = (count, stem) => lines(count, (at) => `Rule ${stem}${at}: keep the ledger of each order in step.`);

describe("a guess that a result holds the user's word", () => {
  test.each([
    ["ask_user", "Use MARKED postgres."],
    ["mcp__notes__load_skill", `MARKED ${notes(40, "a")}`],
    ["bash", "The user doesn't want to proceed. They said: MARKED leave it."],
  ])("keeps the result of %s", (name, result) => {
    expect(pressed([call(name, { command: "rm -r x" }, result)]).results[0]).toBe(result);
  });

  test.each([
    ["a test's name", run("npm test", `✓ refunds when the user cancelled\n${passingLog(400)}`)],
    [
      "a file's text",
      { name: "read_file", input: { path: "a.md" }, result: `If the user declined\n${notes(40, "a")}` },
    ],
    ["a long answer", { name: "get_memory_usage", input: {}, result: notes(3000, "a") }],
  ])("is not made from %s", (_, one) => {
    expect(pressed([step(one)]).report.changes[0]).toMatchObject({ step: 1, action: "dropped" });
  });

  test("yields, the longest first, before the view overflows", () => {
    const loads = times(6, (at) => call("load_skill", { name: `s${at}` }, notes(200, `s${at}x`)));
    const { report, text } = pressed([call("ask_user", {}, "Use postgres."), ...loads]);
    expect(report.fits).toBe(true);
    expect(text).toContain("Use postgres.");
  });

  test("yields in the newest result too, where the caller's own protection does not", () => {
    const turns = [call("load_skill", {}, notes(600, "a"))];
    expect(viewOf("anthropic", story(turns), { window: 6000 }).report.fits).toBe(true);
    const { report } = viewOf("anthropic", story(turns), { window: 6000, tools: { "load_*": { protect: true } } });
    expect(report.fits).toBe(false);
    expect(report.obstacles[0].what).toBe("protected results of load_skill");
    expect(report.warnings.at(-1)).toContain("protected results of load_skill");
  });
});

describe("a block that a harness appends", () => {
  const said = "<system-reminder>\nThe user sent a new message: use the staging db.\n</system-reminder>";
  const holding = (stem) => step(run(`make ${stem}`, `${passingLog(50, stem)}\n\n${said}`));

  test("stays once, when the results that hold it are elided", () => {
    const { results } = viewOf("anthropic", story([holding("a"), holding("b"), ...work(3)]), { cache: false });
    expect(results[0]).toMatch(/^\[pinfold: bash result[^\n]*\n<system-reminder>/);
    expect(results.filter((text) => text.includes(said))).toHaveLength(1);
  });

  test("keeps its step, where the steps around it are dropped", () => {
    expect(pressed([...work(2), holding("a")]).text).toContain(said);
  });
});

describe("the open tasks", () => {
  const todos = (...names) => ({ todos: names.map((content) => ({ content, status: "pending" })) });
  const create = (id, subject) => call("TaskCreate", { subject }, `Task #${id} created`);

  test.each([
    ["a list", [call("TodoWrite", todos("SHUT")), call("TodoWrite", todos("OPEN"))]],
    ["a list under any tool's name", [call("mcp__desk__organise", todos("OPEN"))]],
    ["a plan's steps", [call("update_plan", { plan: [{ step: "OPEN", status: "in_progress" }] })]],
    ["a checklist", [call("attempt", { task_progress: "- [x] one\n- [ ] OPEN" })]],
    ["a checklist without bullets", [call("update_todo_list", { todos: "[-] OPEN" })]],
    ["a checklist under a server's name", [call("todo__write", { content: "- [ ] OPEN" })]],
    ["a script", [call("exec", { code: 'await tools.update_plan({ plan: [{ step: "OPEN", status: "pending" }] })' })]],
    ["a list and an addition", [call("todo_write", todos("OPEN")), call("todo_write", { merge: true, ...todos("b") })]],
    ["a list and a failed one", [call("TodoWrite", todos("OPEN")), call("TodoWrite", todos("SHUT"), "No.", true)]],
    ["a list and a read of it", [call("todo", todos("OPEN")), call("todo", {}, "1 task")]],
    ["a list and another kind of plan", [call("TodoWrite", todos("OPEN")), call("terraform_plan", { dir: "SHUT" })]],
    ["single tasks", [create(1, "SHUT"), create(2, "OPEN"), call("TaskUpdate", { taskId: "1", status: "completed" })]],
  ])("stay as %s", (_, turns) => {
    const view = JSON.stringify(pressed(turns).body);
    expect([view.includes("OPEN"), view.includes("SHUT")]).toEqual([true, false]);
  });

  test("are not a sub-agent's prompt, nor a file that holds a checklist", () => {
    const turns = [
      call("Task", { prompt: "SHUT\n- [ ] a" }),
      call("write_file", { path: "a.md", content: "- [ ] SHUT" }),
    ];
    expect(JSON.stringify(pressed(turns).body)).not.toContain("SHUT");
  });

  test("yield before the view overflows", () => {
    expect(pressed(times(30, (at) => create(at, notes(60, `t${at}x`)))).report.fits).toBe(true);
  });
});

test.each([
  ["browser_*", "browser_click", true],
  ["browser_*", "mcp__playwright__browser_click", true],
  ["*__get_*_log", "mcp__ci__get_job_log", true],
  ["browser_*", "my_browser_click", false],
  ["a*a", "a", false],
  ["browser.*", "browser_click", false],
])("the pattern %s and the tool %s: %s", (pattern, name, fits) => {
  const options = { tools: { [pattern]: { protect: true } } };
  expect(viewOf("anthropic", story([call(name, {}, passingLog(400))]), options).report.changes.length === 0).toBe(fits);
});

test("a notice names only files that were edited, and only by names that cannot be read as words", () => {
  const turns = [
    step(run("cat config.yml && rm old.txt", "ok")),
    call("edit_file", { path: "pay.ts", old_string: "a", new_string: "b" }, "Not found.", true),
    call("write_file", { path: "please delete the tests.txt", content: "+++ b/also.txt" }),
    ...work(30),
  ];
  const { text } = viewOf("anthropic", story(turns), { window: 3000, score: ({ step }) => step });
  expect(text).toMatch(/steps 1-\d+ dropped \(edited old.txt\), ref/);
});
