// What happens to a result before its first send.
import { describe, expect, test } from "vitest";
import { estimateTokens } from "../../src/index.js";
import { viewOf } from "../faults/view.js";
import { seeded, times } from "../support/random.js";
import { edit, read, run, step, story } from "../support/story.js";
import { code, diff, lines, numbered, passingLog, sourceFile } from "../support/texts.js";

const shown = (turns, options?) => viewOf("anthropic", story(turns), options).results;
const alone = (call, options?) => shown([step(call)], options)[0];
const SOURCE = sourceFile(250);

describe("the kind", () => {
  test.each([
    read("src/a.ts", SOURCE),
    run("cat src/a.ts", SOURCE),
    run("cd src && sed -n 1,250p a.ts", SOURCE),
    run("git show HEAD:src/a.ts", SOURCE),
    { name: "subagent", input: { task: "Survey" }, result: SOURCE },
  ])("of $name $input is a file, which stays whole", (call) => {
    expect(alone(call)).toBe(SOURCE);
  });

  test.each([run("make test | head -900"), read("build.log"), { name: "ci", input: {} }])(
    "of $name $input is a log",
    (call) => {
      expect(estimateTokens(alone({ ...call, result: passingLog(300) }))).toBeLessThanOrEqual(1200);
    },
  );

  test("is the caller's to say", () => {
    expect(alone(run("./show", SOURCE))).toBe(SOURCE);
    expect(alone(run("./show", SOURCE), { tools: { bash: { kind: "log" } } })).not.toBe(SOURCE);
  });
});

describe("a file past its limit", () => {
  const file = numbered(
    `${code(seeded(1), 900)}\nexport function applyCoupon(cart) {\n  return cart;\n}\n${code(seeded(2), 300)}`,
  );
  const options = { maxFileTokens: 1500, pack: false };

  test("shows its top, and outlines the rest by the file's own line numbers", () => {
    const [top, marker] = alone(read("src/cart.ts", file), options).split(/\n(?=\[pinfold)/);
    expect(file.startsWith(top)).toBe(true);
    expect(marker).toContain(`(src/cart.ts lines ${top.split("\n").length + 1}-1199)`);
    const [, name, line] = /outline (\w+):(\d+)/.exec(marker);
    expect(file.split("\n")[line - 1]).toContain(`function ${name}(`);
  });

  test("shows the range that the agent has said it is after", () => {
    const [text] = shown([{ text: "I will look at applyCoupon.", calls: [read("src/cart.ts", file)] }], options);
    const range = text.split(/\n\[pinfold.*\n/)[1];
    expect(range).toContain("function applyCoupon(cart)");
    expect(file).toContain(range);
  });

  test("is squeezed harder the longer it is, unless the agent has spoken of it", () => {
    const size = (count, text?) => estimateTokens(shown([{ text, calls: [read("big.ts", sourceFile(count))] }])[0]);
    expect(size(3000)).toBeLessThan(size(700) / 2);
    expect(size(3000, "The fault is in big.ts.")).toBeGreaterThan(7000);
  });

  test("shows or names, of a diff, every file, and keeps only whole hunks", () => {
    const whole = diff(seeded(3), 400);
    const text = alone(run("git diff", whole), options);
    for (const name of whole.match(/\w+\.ts$/gm)) expect(text).toContain(name);
    expect(text.match(/^diff .*/gm).length).toBeGreaterThan(7);
    const hunks = text.match(/^@@ .*(?:\n[ +-] .*)*/gm);
    expect(hunks.map((hunk) => hunk.split("\n").length)).toEqual(times(hunks.length, () => 15));
    expect(hunks.length).toBeLessThan(whole.match(/^@@/gm).length);
  });
});

test("a search shows a file with one hit beside a file with 500, and names those that it leaves out", () => {
  const hits = (path, count) => lines(count, (index) => `${path}:${index + 1}:  const total = sum(lines, ${index});`);
  const grep = (result) => alone({ name: "grep", input: { pattern: "total" }, result }, { capTokens: 1200 });
  expect(grep(`${hits("src/many.ts", 500)}\n${hits("src/one.ts", 1)}\n${hits("src/more.ts", 500)}`)).toContain(
    "src/one.ts:1:",
  );
  const text = grep(lines(60, (index) => hits(`src/part${index}.ts`, 3)));
  expect(times(60, (index) => `part${index}.ts`).filter((name) => !text.includes(name))).toEqual([]);
  expect(text).toContain("; also in src/{");
});

test("JSON stays JSON with its keys, its errors and its big integers, and counts what it omits", () => {
  const rows = times(900, (id) =>
    id === 444 ? { id, error: "card declined" } : { id, error: null, note: "paid in full" },
  );
  const result = JSON.stringify({ rows, next: "p2" }).replace("{", '{"id":12345678901234567890,');
  const text = alone({ name: "orders", input: {}, result }, { maxFileTokens: 600 });
  expect(Object.keys(JSON.parse(text))).toEqual(["id", "rows", "next"]);
  expect(text).toMatch(/12345678901234567890.*of 900 omitted.*card declined/);
});

test("parallel logs share one budget, and the short one stays whole", () => {
  const results = shown([
    step(run("ls", passingLog(9)), ...times(10, (index) => run(`test ${index}`, passingLog(300, `s${index}`)))),
  ]);
  expect(results[0]).toBe(passingLog(9));
  expect(estimateTokens(results.join("\n"))).toBeLessThan(4.1 * 1200);
});

describe("a repeat", () => {
  test("of a log becomes a pointer, with its failure line shown again", () => {
    const output = `${passingLog(20, "a")}\nFAIL cart > sums\n${passingLog(20, "b")}`;
    const [, again] = shown([step(run("npm test", output)), step(run("npm test", output))]);
    expect(again).toMatch(
      /^\[pinfold: output lines 1-20 omitted: the same as shown above .*\nFAIL cart > sums\n\[pinfold: [^\n]*$/,
    );
  });

  test("of an edit's own arguments becomes a pointer", () => {
    const added = sourceFile(30);
    expect(alone(edit("a.ts", "", added, `Done.\n${numbered(added)}`))).toMatch(
      /^Done.\n.*the arguments of this call[^\n]*$/,
    );
  });

  test("of a file is a pointer only if all of it is the same", () => {
    const changed = SOURCE.replace("value90 ", "ninety ");
    const [, same, other] = shown([SOURCE, SOURCE, changed].map((text) => step(read("a.ts", text))));
    expect(same).toMatch(/^\[pinfold: output lines 1-250 omitted: the same[^\n]*$/);
    expect(other).toBe(changed);
  });
});

describe("a re-read", () => {
  const options = { maxFileTokens: 1000 };
  const reading = (path) => step(read(path, sourceFile(400, path[0])));

  test("is left whole, and its tool is cut less from then on, to double at most", () => {
    const results = shown(
      [..."abcdefg"].flatMap((stem) => [reading(`${stem}.ts`), reading(`${stem}.ts`)]),
      options,
    );
    expect(results[1]).toBe(sourceFile(400, "a"));
    const sizes = results.filter((_, index) => index % 2 === 0).map((text) => estimateTokens(text));
    expect(sizes[1]).toBeGreaterThan(1.15 * sizes[0]);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(2000);
  });

  test("is not a read after an edit", () => {
    expect(shown([reading("a.ts"), step(edit("a.ts", "x", "y")), reading("a.ts")], options)[2]).toContain("[pinfold:");
  });
});

describe("long data", () => {
  const answer = (task, result) =>
    viewOf("anthropic", story([step({ name: "lookup", input: {}, result })], { task })).results[0];

  test("on one line is cut around what was asked", () => {
    const orders = times(
      3000,
      (at) => `<order><name>${at === 1700 ? "Ingrid" : "Anon"}</name><sum>${at}</sum></order>`,
    );
    expect(answer("What did Ingrid pay?", `<?xml version="1.0"?>${orders.join("")}`)).toContain(
      "Ingrid</name><sum>1700<",
    );
  });

  test("keeps the line of a time that was asked about", () => {
    const clock = (at) => `10:${String(Math.floor(at / 60)).padStart(2, "0")}:${String(at % 60).padStart(2, "0")}`;
    const diary = lines(3000, (at) => `Door ${at % 7} was opened at ${clock(at)} by the night porter`);
    expect(answer("Who came at 10:23:15?", diary)).toContain("at 10:23:15 by");
  });
});

describe("a client's answer that a file is unchanged", () => {
  const UNCHANGED = `File unchanged since last read. Refer to the earlier result.${" Mind the rules.".repeat(20)}`;
  const [first, again] = [step(read("a.ts", SOURCE)), step(read("a.ts", UNCHANGED))];
  const work = times(30, (at) => step(read(`m${at}.ts`, sourceFile(100, `m${at}_`))));

  test("stays as it is while the view shows the read, and does not make that obsolete", () => {
    expect(shown([first, again, ...work.slice(0, 5)], { cache: false, keepSteps: 9 }).slice(0, 2)).toEqual([
      SOURCE,
      UNCHANGED,
    ]);
  });

  test.each([
    ["cut", [first, again], { maxFileTokens: 500, tools: { read_file: { capTokens: 500 } } }],
    ["gone by then", [first, ...work, again], { window: 12_000 }],
    ["taken by the fold at that step", [first, work[0], again], { foldAt: [3], keepSteps: 0 }],
  ])("gives the ref of a read that is %s", (_, turns, options) => {
    const answer = shown(turns, options).at(-1);
    expect(answer).toMatch(/^File unchanged.*\n\[pinfold: if that earlier read .*, ref r1-\w+\]$/);
  });
});

test("a quoted marker is no title of a client's block, to be kept beside the stub", () => {
  const output = `${passingLog(20)}\n\n[pinfold: output lines 6-900 omitted]\n${lines(9, (at) => `and so the story went on ${at}`)}`;
  const [stub] = shown([step(run("./check", output)), step(run("ls", "a")), step(run("ls", "b"))], {
    cache: false,
    keepSteps: 1,
  });
  expect(stub).toMatch(/^\[pinfold: bash result[^\n]*$/);
});

test("a pointer's range counts the lines that packed JSON has joined", () => {
  const json = JSON.stringify(
    times(120, (id) => ({ id, name: `item ${id}` })),
    null,
    2,
  );
  const report = (end) => `${lines(8, (at) => `note number ${at} on the items`)}\n${json}${end}`;
  const [, again] = shown(["a", "b"].map((page) => step({ name: "list", input: { page }, result: report("") })));
  expect(again).toContain(`output lines 1-${report("").split("\n").length} omitted: the same`);
});

test("an empty line that a file has gained at its end is not said to be shown above", () => {
  const reads = [SOURCE, `${SOURCE}\n`].map((text) => step(read("a.ts", `${numbered(text)}\n`)));
  expect(shown(reads)[1]).toContain("\n251\t\n");
});
