// A cut log says how many of its failures it shows, and begins with the first.
import { expect, test } from "vitest";
import { cap, capStream } from "../../../src/index.js";
import { times } from "../../support/random.js";
import { lines, passingLog } from "../../support/texts.js";
import { arriving } from "../arrive.js";

const name = (at) => `${["opens", "locks", "sums", "ships", "books"][at % 5]} ${(at * 7919 + 1e6).toString(36)}`;
const CRASH = `# TypeError: ledger is not a constructor\n${lines(12, (at) => `#     at load (loader.js:${at + 1}:5)`)}\n`;
function tapCase(at) {
  const fails = at % 7 === 3;
  const why = fails ? `  error: |-\n    ${name(at)} gave 4\n` : "";
  const verdict = `${fails ? "not ok" : "ok"} ${at + 1} - ${name(at)} on error: 1`;
  return `${at === 3 ? CRASH : ""}# Subtest: ${name(at)}\n${verdict}\n  ---\n  duration_ms: ${at}.5\n${why}  ...`;
}
const TAP = `TAP version 13\n${lines(700, tapCase)}\n# pass 600\n# fail 100`;
const counts = (text) => /shows (\d+) of (\d+) failure lines/.exec(text)?.slice(1).map(Number);

test("the first verdict is shown with the crash above it and the reason under it", () => {
  const { text } = cap(TAP);
  expect(text).toMatch(/TypeError: ledger is not[\s\S]*\nnot ok 4 - .*\n[^[]* {4}ships \w+ gave 4\n/);
});

test.each([60, 400, 1500])("at %i tokens, a marker counts the failure lines in all and those shown", (maxTokens) => {
  const { text, tokens } = cap(TAP, { maxTokens });
  const failing = (log) => log.match(/^(?:not ok| {2}error:|# TypeError)/gm)?.length ?? 0;
  expect(counts(text)).toEqual([failing(text), 201]);
  expect(tokens).toBeLessThanOrEqual(maxTokens);
  expect(cap(TAP, { maxTokens, backend: "js" }).text).toBe(text);
});

test("no count is given where every failure line is shown, or where only a bare marker fits", () => {
  expect(cap(`${passingLog(500)}\nerror: no cart\n${passingLog(500)}`).text).not.toContain("failure line");
  expect(cap(TAP, { maxTokens: 20, ref: "r1-abcdef" }).tokens).toBeLessThanOrEqual(20);
});

test("a stream counts the failure lines of all its batches", async () => {
  const block = Buffer.from(`${passingLog(20_000)}\n${lines(300, (at) => `FAIL ${name(at)}`)}\n`);
  const { text } = await capStream(ReadableStream.from(times(12, () => block)));
  expect(counts(text)).toEqual([text.match(/^FAIL/gm).length, 3600]);
});

test("a stream with a line that it could not read whole gives a least count", async () => {
  const failures = lines(900, (at) => `FAIL ${name(at)}`);
  const { text } = await capStream(ReadableStream.from([`${failures}\n`, "ab ".repeat(3_000_000), "\nlast"]));
  expect(text).toContain("of at least 900 failure lines");
});

test("a log that is fetched is a log, and a page about logs is not", () => {
  const fetched = (url, text) => arriving(["fetch", { url }], text).kind;
  const sparse = lines(900, (at) => (at % 7 ? `cart ${name(at)} holds nothing` : `PASS test/${at}.ts`));
  const manual = lines(300, (at) => `The runner ${name(at)} and then writes one more line to its log.`);
  expect(fetched("https://ci.example/a", TAP)).toBe("log");
  expect(fetched("https://ci.example/job/7/consoleText", `${sparse}\nTests: 1 failed, 40 passed`)).toBe("log");
  expect(fetched("https://docs.example/logs", `${manual}\nTests: 1 failed, 40 passed`)).toBe("page");
});
