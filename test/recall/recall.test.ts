import { expect, test } from "vitest";
import { compact, estimateTokens, recall } from "../../src/index.js";
import { work } from "../faults/view.js";
import { render } from "../support/render.js";
import { run, step, story } from "../support/story.js";
import { passingLog } from "../support/texts.js";

const LOG = `${passingLog(700)}\nsum (a+b) is off\n${passingLog(700, "late")}`;
const history = (before, text = LOG) => render("openai-chat", story([...work(before), step(run("npm test", text))]));
const body = history(2);
const { ref } = compact(body).report.changes.at(-1);

test("a ref is spelt as it always will be", () => {
  expect(ref).toBe("r3-k3wkl3");
});

test("pages fit their size, and together are the text", () => {
  const pages = [];
  for (let offset: number | undefined = 0; offset !== undefined; ) {
    const { text } = recall(body, { ref, offset, maxTokens: 3000 });
    expect(estimateTokens(text)).toBeLessThanOrEqual(3000);
    const next = /\n\[pinfold: \d+ more lines; ask again with offset (\d+), ref \S+\]$/.exec(text);
    pages.push(text.slice(0, next?.index));
    offset = next ? Number(next[1]) : undefined;
  }
  expect(pages.length).toBeGreaterThan(5);
  expect(pages.join("\n")).toBe(LOG);
});

test("gives lines as markers count them, and searches for literal text", () => {
  expect(recall(body, { ref, lines: [701, 702] }).text).toBe(LOG.split("\n").slice(700, 702).join("\n"));
  expect(recall(body, { ref, search: "(a+b)" }).text).toBe("701: sum (a+b) is off");
  expect(recall(body, { ref, search: "a.b" }).text).toContain('no line holds "a.b"');
  expect(recall(body, { ref, lines: [5000, 5001] }).text).toContain("it has only 1401 lines");
});

test("finds a result that has moved, and never another that stands in its place", () => {
  expect(recall(history(0), { ref, maxTokens: Number.POSITIVE_INFINITY })).toEqual({ found: true, text: LOG });
  const miss = recall(history(2, `${LOG}.`), { ref });
  expect(miss).toEqual({ found: false, text: expect.stringContaining("run the command or read the file again") });
});

test("takes what models send: a whole marker, and null for what they leave out", () => {
  const query = { ref: `[pinfold: output lines 3-9 omitted, ref ${ref}]`, lines: [1, 1], search: null, offset: null };
  expect(recall(body, query).text).toBe(passingLog(1));
  expect(recall(body, { ref: "the log" })).toEqual({ found: false, text: expect.stringContaining("is not a ref") });
});

test.each([
  ["3-9"],
  ["lines 3 to 9"],
  ["L3-L9"],
  ["[3, 9]"],
  [["3", "9"]],
  [["3-9"]],
  [[9, 3]],
  [{ start: 3, end: 9 }],
])("takes %j for lines 3 to 9", (lines) =>
  expect(recall(body, { ref, lines }).text).toBe(LOG.split("\n").slice(2, 9).join("\n")),
);

test("takes ranges that are open or count from 0, and arguments that are still JSON", () => {
  const last = LOG.split("\n").slice(1399).join("\n");
  for (const lines of ["1400-", [1400, -1], [1400, null]]) expect(recall(body, { ref, lines }).text).toBe(last);
  expect(recall(body, { ref, lines: [0, 1], offset: "0" }).text).toBe(passingLog(1));
  expect(recall(body, { ref, lines: "null", maxTokens: "500" })).toEqual(recall(body, { ref, maxTokens: 500 }));
  expect(recall(body, JSON.stringify({ ref, lines: 1 })).text).toBe(passingLog(1));
  expect(recall(body, { ref, lines: [0, 0], search: "", section: "" })).toEqual(recall(body, { ref }));
});

test("answers a bad query with advice, and throws only for the program's own mistake", () => {
  const bad = [
    [null, "needs a ref"],
    [{ ref, lines: "the end" }, "lines takes the first"],
    [{ ref, offset: -1 }, "offset takes"],
    [{ ref, search: {} }, "one literal"],
  ];
  for (const [query, advice] of bad)
    expect(recall(body, query)).toEqual({ found: false, text: expect.stringContaining(advice) });
  expect(recall(body, { ref, start_line: 9 }).text).toMatch(/^\[pinfold: start_line ignored: recall takes ref, lines/);
  expect(() => recall(body, { ref, maxTokens: -1 })).toThrow("query.maxTokens");
});

test("counts lines that end in CR alone as a cut log's markers do, and still gives the exact text", () => {
  const log = LOG.replace("sum (a+b) is off", "FAIL sum is off").replaceAll("\n", "\r");
  const truth = history(0, log);
  const { body, report } = compact(truth);
  const { ref } = report.changes[0];
  const [, last] = /output lines \d+-(\d+) omitted/.exec(body.messages.at(-1).content);
  expect(recall(truth, { ref, lines: last }).text).toBe(log.split("\r")[last - 1]);
  expect(recall(truth, { ref, search: "FAIL" }).text).toBe("701: FAIL sum is off");
  expect(recall(truth, { ref, maxTokens: Number.POSITIVE_INFINITY }).text).toBe(log);
});

test("a search says how many lines match", () => {
  expect(recall(body, { ref, search: "late" }).text).toMatch(/^\[pinfold: 700 of 1401 lines match\]\n702: /);
});
