// A kept line must mean in the view what it meant in the log.
import { describe, expect, test } from "vitest";
import { cap, capStream } from "../../../src/index.js";
import { capLog } from "../../../src/kinds/log/cut.js";
import { withLineEnds } from "../../../src/kinds/log/line-ends.js";
import { scannerFor } from "../../../src/scan/index.js";
import { times } from "../../support/random.js";
import { lines, passingLog } from "../../support/texts.js";

const WORDS = "amber birch cedar delta ember fjord grove heron inlet juniper kelp".split(" ");
const word = (at) => WORDS[at % WORDS.length] + WORDS[Math.floor(at / WORDS.length) % WORDS.length];

function cut(text, options = {}) {
  const capped = cap(text, options);
  expect(capped.omitted).not.toEqual([]);
  expect(cap(text, { ...options, backend: "js" })).toEqual(capped);
  return capped;
}

describe("headings", () => {
  /** Each gives a section's heading, and one of its rows. Both name the section. */
  const LAYOUTS = {
    "indented rows": [
      (name) => `\nlib/${name}.rb`,
      (name, row, says) => `  ${String(row * 3).padStart(3)}:1  ${says} in ${name}`,
    ],
    "nested suites": [(name) => `Suite ${name}\n  when it is empty`, (name, _, says) => `    ${says} in ${name}`],
    "rows at the margin": [(name) => `\n./${name}:`, (name, row, says) => `${row} ${says} in ${name}`],
    "a compiler's paragraphs": [
      (name) => `\nwarning: unused ${name}`,
      (name, row, says) => `${row} | ${says} in ${name}`,
    ],
    banners: [(name) => `______ ${name} ______`, (name, row, says) => `step ${row} ${says} in ${name}`],
    "banners drawn after a name": [
      (name) => `TASK [${name}] ********`,
      (name, row, says) => `h${row} ${says} in ${name}`,
    ],
  };

  test.each(Object.entries(LAYOUTS))("every kept line stands under its own, with %s", (_, [heading, row]) => {
    const says = (section, at) => (section % 11 === 5 && at === 17 ? "error: no owner" : `spacing ${word(at)}`);
    const text = lines(50, (at) => `${heading(word(at))}\n${lines(30, (next) => row(word(at), next, says(at, next)))}`);
    for (const maxTokens of [120, 400, 1500]) {
      let above = "";
      const view = cut(text, { maxTokens }).text;
      for (const line of view.split("\n")) {
        const section = / in (\w+)$/.exec(line)?.[1];
        if (section) expect(above).toContain(section);
        else if (WORDS.some((name) => line.includes(name))) above = line;
      }
      if (maxTokens === 1500) expect(view.split("error: no owner")).toHaveLength(6);
    }
  });

  /** What stands before a line, before the last of its siblings, and before the children of each. */
  const TREES = {
    Maven: ["[INFO] ", "+- ", "\\- ", "|  ", "   "],
    Gradle: ["", "+--- ", "\\--- ", "|    ", "     "],
    npm: ["", "├─┬ ", "└─┬ ", "│ ", "  "],
    "npm without Unicode": ["", "+-- ", "`-- ", "| ", "  "],
    "cargo and pipdeptree": ["", "├── ", "└── ", "│   ", "    "],
    "cargo in colour": ["", "\x1b[2m├──\x1b[0m ", "\x1b[2m└──\x1b[0m ", "\x1b[2m│\x1b[0m   ", "    "],
  };

  test.each(Object.entries(TREES))("a line of a tree from %s stands under its parent", (_, [tag, ...drawing]) => {
    const grown = (path, before) =>
      times(path.length > 2 ? 0 : 7, (at) => {
        const own = [...path, at];
        const says = own.join("") % 97 === 21 ? " FAILED" : "";
        const line = `${tag}${before}${drawing[Number(at === 6)]}${word(own.join(""))}@${own.join(".")}${says}`;
        return [line, ...grown(own, before + drawing[2 + Number(at === 6)])];
      }).flat();
    const { text } = cut([`${tag}shop`, ...grown([], "")].join("\n"), { maxTokens: 600 });
    const shown = text.match(/@[\d.]+/g);
    expect(text).toContain("@3.1.2 FAILED");
    for (const path of shown) if (path.includes(".")) expect(shown).toContain(path.slice(0, -2));
  });

  test("the tail of a status says which section it lists", () => {
    const section = (title, from) =>
      `${title}:\n  (a hint)\n${lines(300, (at) => `\tsrc/${word(at)}${from + at}.c`)}\n`;
    const { text } = cut(
      `On branch main\n${section("Changes to be committed", 0)}\n${section("Untracked files", 300)}`,
    );
    expect(text).toMatch(/Changes to be committed:[\s\S]*\nUntracked files:\n[\s\S]*599\.c/);
  });
});

describe("what differs from its neighbours is kept", () => {
  const CASES = {
    "a status": [
      (at) => `${word(at)}${at}.service   loaded ${at % 3 ? "active" : "idle"}  Job ${at}`,
      "mail.service   loaded wedged  Job 7",
    ],
    "a number": [(at) => `10.0.${at % 250}.9 GET /${word(at)} 200 ${at * 13}`, "10.0.0.1 GET /pay 503 19"],
    "a word among numbers": [
      (at) => `step ${at} loss=${(2 / (1 + at)).toFixed(5)} lr=0.01`,
      "step 333 loss=nan lr=0.01",
    ],
    "a last word": [
      (at) => `prüft ${"sehr ".repeat(at % 5)}${word(at)} ... bestanden`,
      "prüft die Kasse ... gescheitert",
    ],
    "a word in Han": [(at) => `任务${at} 成功`, "任务甲 超时"],
    "a field of a record": [(at) => `${at},${word(at)},settled,${at * 7}`, "9,kelp,disputed,4"],
    "one block's verb": [
      (at) => `  # vm.${word(at)}${at} will be updated\n  ~ resource "vm" {\n      ~ size = ${at}\n    }\n`,
      '  # db.main will be destroyed\n  - resource "db" {\n      - size = 1\n    }\n',
    ],
    "a diagnostic": [(at) => `${word(at)} ${word(at * 7)} ${at}`, "kasse.c:8:2: virhe: tuntematon nimi"],
  };

  test.each(Object.entries(CASES))("%s", (_, [usual, odd]) => {
    const rows = times(700, usual);
    rows[333] = odd;
    expect(cut(rows.join("\n"), { maxTokens: 400 }).text).toContain(odd.split("\n")[0]);
  });

  test("in one section of a list whose other sections have no norm", () => {
    const changed = lines(200, (at) => `\t${at === 77 ? "deleted: " : "modified:"}  ${word(at)}${at}.c`);
    const text = `Changes:\n${changed}\n\nUntracked:\n${lines(200, (at) => `\t${word(at)}${at}.md`)}\n`;
    expect(cut(text, { maxTokens: 400 }).text).toContain("deleted:");
  });

  test("beside a row that says it failed", () => {
    const state = (at) => ({ 200: "FAILED", 400: "stalled" })[at] ?? "done";
    expect(cut(lines(700, (at) => `job ${word(at)}${at} ${state(at)}`)).text).toMatch(/FAILED[\s\S]*stalled/);
  });
});

test("every distinct failure line is shown before any context, where they all fit", () => {
  const failure = (at) =>
    `FAIL case ${at + 110}\n${lines(40, (frame) => `    at ${word(at + frame)} (run.js:${frame})`)}`;
  expect(cut(lines(25, failure)).pinned).toHaveLength(25);
});

test("a compiler's first error is kept, and its notes are no failures", () => {
  const note = (at) => `lib/${word(at)}.h:${at}:5: note:   substitution failed: cannot convert '${word(at)}'`;
  const error = (at) => `main.cc:${at}:9: error: no match for ${times(20, (next) => word(at + next))}`;
  const { text, pinned } = cut(`${passingLog(50)}\n${lines(900, (at) => (at % 15 ? note(at) : error(at)))}`);
  expect(text).toContain(error(0));
  expect(pinned.filter((line) => line % 15 !== 6)).toEqual([]);
});

test("the line with an id that was asked about is kept, and is no failure", () => {
  const text = lines(2000, (at) => `INFO shipped parcel P${70_000 + at * 3} from ${word(at)}`);
  const view = (question) => capLog(scannerFor(), text, { maxTokens: 400, question });
  expect(view("Where did parcel P73003 ship from?")).toMatchObject({
    text: expect.stringContaining("P73003"),
    pinned: [],
  });
  expect(view("Was every parcel shipped?").text).toBe(view("").text);
  expect(view("").text).not.toContain("P73003");
});

describe("times", () => {
  const stamped = (decimals, first) =>
    lines(
      400,
      (at) =>
        `2031-07-01T08:15:00.${String(at).padStart(decimals, "0")}Z ${at === 200 ? "ERROR no lease" : at ? `sent ${word(at)}` : first}`,
    );

  test.each([3, 6, 7, 9])("with %i decimals stay on a failure line", (decimals) => {
    expect(cut(stamped(decimals, "start")).text).toContain("200Z ERROR no lease");
  });

  test("that a CI runner adds go from every line", () => {
    expect(cut(stamped(7, "##[group]Run tests")).text).not.toContain("2031");
  });
});

describe("a carriage return alone", () => {
  const log = `${passingLog(700, "a")}\nFAIL cart: no total\n${passingLog(700, "b")}\n`;

  test("ends a line, and the markers count such lines", () => {
    const text = `Exit code 1\n${log.replaceAll("\n", "\r")}more\n`;
    expect(cut(text)).toEqual(cap(`Exit code 1\n${log}more\n`));
    expect(cap(Buffer.from(text))).toEqual(cap(text));
    expect(withLineEnds(scannerFor(), text)).toBe(`Exit code 1\n${log}more\n`);
  });

  test("ends lines that differ only in their numbers, where they are all there is", () => {
    const rows = lines(900, (at) => `sensor ${at} reads ${at * 7}`);
    expect(cut(rows.replaceAll("\n", "\r"))).toEqual(cap(rows));
  });

  test("ends a line in a stream of many batches", async () => {
    const block = `${passingLog(20_000)}\n`.replaceAll("\n", "\r");
    const { pinned } = await capStream(ReadableStream.from([...times(5, () => block), "FAIL late\r", block]));
    expect(pinned).toEqual([100_001]);
  });

  test.each([
    (at) => `Receiving objects: ${at}% (${at}/100)`,
    (at) => `\x1b[2KBuilding ${word(at)}`,
    (at) => `Ran ${at} of 100 (1 FAILED)`,
  ])("redraws a progress bar", (frame) => {
    const text = `${times(100, frame).join("\r")}\n${log}`;
    expect(withLineEnds(scannerFor(), text)).toBe(text);
    expect(cut(text).text.split("\n")[0]).toBe(frame(99).replace("\x1b[2K", ""));
  });
});
