import { describe, expect, test } from "vitest";
import { estimateTokens } from "../../src/index.js";
import { refsIn } from "../support/parts.js";
import { checkRequest } from "../support/provider.js";
import { seeded } from "../support/random.js";
import { FORMATS } from "../support/render.js";
import { type Call, run, step, story } from "../support/story.js";
import { lines, name, sentence, sourceFile } from "../support/texts.js";
import { viewOf } from "./view.js";

const isMarker = (line: string) => line.startsWith("[pinfold: ");
const unmarkedLines = (text: string) => text.split("\n").filter((line) => !isMarker(line));

/** The lines that a text shows, plus those that its markers say are missing. */
function linesAccountedFor(text: string) {
  const gaps = [...text.matchAll(/output lines? (\d+)(?:-(\d+))? omitted/g)];
  return gaps.reduce(
    (sum, [, first, last = first]) => sum + Number(last) - Number(first) + 1,
    unmarkedLines(text).length,
  );
}

const MIB = 2 ** 20;
const HUGE = [2 * MIB, 20 * MIB].map((size) =>
  lines(size / 128, (index) => `copied chunk ${index} `.padEnd(127, "to the archive ")),
);

describe.each(FORMATS)("%s", (format) => {
  const view = (call: Call, options = {}) => viewOf(format, story([step(call)]), options);
  const shown = (call: Call, options = {}) => view(call, options).results[0]!;

  test("a compiler error at line 1,000 of 2,000 stays, with its context", () => {
    const error = [
      "error[E0308]: mismatched types",
      "  --> src/cart.rs:41:17",
      "   |",
      '41 |     let total: u32 = "90";',
      "   |                ---   ^^^^ expected `u32`, found `&str`",
    ].join("\n");
    const compiling = (from: number) => lines(998, (index) => `   Compiling crate-${from + index} v0.${index}.0`);
    expect(shown(run("cargo build", `${compiling(0)}\n${error}\n${compiling(1000)}`))).toContain(error);
  });

  test("when one suite passes and another does not compile, all words are the runner's own", () => {
    const passes = (suite: string) => lines(700, (index) => `--- PASS: Test${suite}${index} (0.00s)`);
    const broken = [
      "# shop/ledger [shop/ledger.test]",
      "ledger/sum_test.go:12:9: undefined: Total",
      "FAIL\tshop/ledger [build failed]",
    ];
    const log = [passes("Cart"), ...broken, passes("User"), "PASS", "ok  \tshop/user\t0.012s", "FAIL"].join("\n");
    const text = shown(run("go test -v ./...", log));
    expect(unmarkedLines(text)).toEqual(expect.arrayContaining([...broken, "ok  \tshop/user\t0.012s", "FAIL"]));
    expect(log.split("\n")).toEqual(expect.arrayContaining(unmarkedLines(text)));
    for (const line of text.split("\n").filter(isMarker))
      expect(line).toMatch(/^\[pinfold: output lines \d+-\d+ omitted(?:, ref \S+)?\]$/);
  });

  test("omissions from 2 MiB and from 20 MiB are counted against the true size", () => {
    for (const log of HUGE) expect(linesAccountedFor(shown(run("./archive", log)))).toBe((log.length + 1) / 128);
  });

  test("every gap in a short listing is marked in place, and none is smaller than its marker", () => {
    const listing = lines(40, (index) => `src/dir${index % 5}/file${index}.ts`);
    const whole = estimateTokens(listing);
    for (let capTokens = whole - 40; capTokens < whole; capTokens += 3) {
      const text = shown(run("find src -name '*.ts'", listing), { capTokens });
      expect(linesAccountedFor(text)).toBe(40);
      for (const [marker, first, last = first] of text.matchAll(
        /^\[pinfold: output lines? (\d+)(?:-(\d+))? omitted.*/gm,
      )) {
        expect(
          estimateTokens(
            listing
              .split("\n")
              .slice(Number(first) - 1, Number(last))
              .join("\n"),
          ),
        ).toBeGreaterThan(estimateTokens(marker));
      }
    }
  });

  test("in grep -n -A 30 over source, no word leaves a line and no lines are joined", () => {
    const source = sourceFile(1500).split("\n");
    const found = source.map((line, index) =>
      index % 32 === 31 ? "--" : `src/a.ts${index % 32 ? `-${index}-` : `:${index}:`}${line}`,
    );
    const [heading, ...hits] = unmarkedLines(shown(run("grep -rn -A 30 compute src", found.join("\n"))));
    const kept = hits.map((line) => line.replace(/^\d+([:-])/, `${heading}$1$&`));
    expect(kept.length).toBeGreaterThan(20);
    expect(kept.length).toBeLessThan(found.length);
    expect(found).toEqual(expect.arrayContaining(kept));
  });

  test("20 KB of Korean in one line is cut between characters", () => {
    const line = "주문을 찾을 수 없습니다 🙂 ".repeat(560);
    for (const limit of [100, 101, 102, 103, 777]) {
      for (const command of ["./report", "cat notes.txt"]) {
        const { body, results } = view(run(command, line), { capTokens: limit, maxFileTokens: limit });
        checkRequest(format, body);
        expect(results[0]).toMatch(/^주문을 찾을 수 없습니다[^\ufffd]*\[pinfold: [^\ufffd]*$/);
      }
    }
  });

  test("a result shaped { path, content } keeps its type and keys, and its marker's lines can be recalled", () => {
    const content = sourceFile(900);
    const { results, recalled } = view(
      { name: "get_file", input: { id: 7 }, result: { path: "src/a.ts", content } },
      { maxFileTokens: 1000 },
    );
    const cut = JSON.parse(results[0]!);
    expect(cut).toEqual({ path: "src/a.ts", content: expect.stringMatching(/^export const value1 .*omitted/s) });
    const [, first, last] = /lines (\d+)-(\d+) omitted/.exec(cut.content)!.map(Number);
    const [ref] = refsIn(cut.content);
    expect(recalled(ref!, { lines: [first, last] })).toBe(
      content
        .split("\n")
        .slice(first - 1, last)
        .join("\n"),
    );
    expect(recalled(ref!, { search: "value800 " })).toBe(`800: ${content.split("\n")[799]}`);
  });

  test("escapes and dead frames cost no budget, and are never cut in half", () => {
    const random = seeded(1);
    const clean = lines(1200, (index) =>
      index % 4 ? `PASS src/case${index}.test.ts` : `FAIL src/${name(random)}.test.ts > ${sentence(random)}`,
    );
    const frames = "\x1b[2K[=>   ] 20%\r\x1b[2K[===> ] 80%\r\x1b[2K";
    const coloured = clean.replace(/^(PASS|FAIL)/gm, `${frames}\x1b[1m\x1b[32m$1\x1b[0m`);
    const text = shown(run("npm test", coloured));
    expect(text).not.toMatch(/\[\d+[mK]|%|\r/);
    expect(text).not.toContain("\x1b");
    const failures = (cut: string) => cut.match(/^FAIL /gm)!.length;
    expect(failures(text)).toBeGreaterThanOrEqual(0.9 * failures(shown(run("npm test", clean))));
  });
});
