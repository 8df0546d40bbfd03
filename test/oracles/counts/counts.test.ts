// Every number that a marker states of a table is compared with SQLite's, which is given the values that were printed.
// SEEDS=100000 searches further, and FIRST_SEED says from where.
import { expect, test } from "vitest";
import { compact, recall } from "../../../src/index.js";
import { ask, checkFigure, countOf, load, MISSING, meant, SPELT, textOf } from "./database.js";
import { PRINTERS } from "./print.js";
import { someResult } from "./results.js";
import { SOUGHT } from "./rows.js";

const SEEDS = Number(process.env.SEEDS ?? 500);
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);

/** Checks `state: 3 paid, 1 "a, b"; size: sum 9, least 4` to its end, and says what it states. */
function checkProfile(words: string, table: number, names: string[]) {
  const entry = new RegExp(`(?:(?:^|; )([\\w.]+): |, )(?:([a-z]+) (≈?[\\d.]+)|(\\d+) (${SPELT}))`, "y");
  const stated: string[] = [];
  /** For each column, how many rows its tally accounts for. */
  const tallied = new Map<string, number>();
  for (let name = ""; entry.lastIndex < words.length; ) {
    const [, named, figure, number, count, value] = entry.exec(words) ?? expect.unreachable(`cannot read ${words}`);
    name = named ?? name;
    expect(names, words).toContain(name);
    stated.push(figure ?? "tally");
    if (figure) {
      checkFigure(figure, number, name, `t${table}`);
      continue;
    }
    const isFilled = `${textOf(name)} not in ('', '${MISSING}')`;
    const [[truth, rows = truth]] =
      value === "different values"
        ? ask(`select count(distinct "${name}"), count(*) from t${table} where ${isFilled}`)
        : ask(`select count(*) from t${table} where ${textOf(name)} is ?`, meant(value));
    expect(Number(count), words).toBe(truth);
    tallied.set(name, (tallied.get(name) ?? 0) + rows);
  }
  for (const rows of tallied.values()) expect(rows, words).toBe(countOf(table));
  return stated;
}

const CAUTION = /^; of all (\d+) (?:rows|items)(?: of this table)?(?: \((.*)\))?, the \d+ shown are not a fair sample/;
const DOUBT = /^; the rows shown are not a fair sample, and none are counted, since [^;]+/;
const ADVICE = /^(?:; recall [a-zB ,;]+(?:section: [a-z\d.# ]*?\d+(?:-\d+)?)?)?(?:, ref r[\w-]+)?$/;

/** Checks what follows a marker's range, and says what that states. */
function checkWords(words: string, table: number, names: string[]) {
  const [caution = "", count, profile = ""] = CAUTION.exec(words) ?? DOUBT.exec(words) ?? [];
  expect(words.slice(caution.length), "words that the oracle cannot read").toMatch(ADVICE);
  if (count) expect(Number(count), words).toBe(countOf(table));
  return [...(count ? ["count"] : []), ...checkProfile(profile, table, names)];
}

type Result = ReturnType<typeof someResult>;

function checkLines(view: string, { text, data, secondLine, packs }: Result) {
  const truth = text.split("\n");
  let next = 0;
  const stated = view.split("\n").flatMap((line) => {
    if (!line.includes("[pinfold")) {
      if (!packs && line.trimEnd() !== truth[next++].trimEnd()) expect.unreachable(`line ${next} is not ${line}`);
      return [];
    }
    const [, first, last = first, words] =
      /^\[pinfold: output lines? (\d+)(?:-(\d+))? omitted(.*)\]$/.exec(line) ??
      expect.unreachable(`cannot read ${line}`);
    if (!packs) expect(Number(first), line).toBe(next + 1);
    next = Number(last);
    const table = data.length > 1 && next >= secondLine ? 1 : 0;
    return checkWords(words, table, data[table].names);
  });
  if (!packs) expect(truth.slice(next).join("")).toBe("");
  return stated;
}

function checkJson(view: string, { text, data, isEnveloped }: Result) {
  const listIn = (json: string, table: number) => {
    const outer = JSON.parse(json.replace(/^\uFEFF/, ""));
    const root = isEnveloped ? JSON.parse(outer.content[0].text) : outer;
    return root.data?.[`list${table}`] ?? root;
  };
  const keysOf = (table: number, index: number) => Object.keys(listIn(text, table)[index]).length;
  return data.flatMap(({ names }, table) => {
    let next = 0;
    const stated = listIn(view, table).flatMap((item) => {
      if (typeof item !== "string") {
        const [[customer]] = ask(`select customer from t${table} where rowid = ?`, ++next);
        // A record that is too long for the room loses keys, and says how many it had.
        const keys = /\[pinfold: keys? [\d-]+ of (\d+) omitted(?:, ref [\w-]+)?\]/g;
        const written = JSON.stringify(item);
        for (const [, count] of written.matchAll(keys)) expect(Number(count)).toBe(keysOf(table, next - 1));
        if (written.replace(keys, "").includes("[pinfold")) expect.unreachable(`cannot read ${written}`);
        if (item.customer || !keys.test(written)) expect(item.customer).toBe(customer);
        return [];
      }
      const [, first, last = first, count, words] =
        /^\[pinfold: items? (\d+)(?:-(\d+))? of (\d+) omitted(.*)\]$/.exec(item) ??
        expect.unreachable(`cannot read ${item}`);
      expect([Number(first), Number(count)], item).toEqual([next + 1, countOf(table)]);
      next = Number(last);
      return checkWords(words, table, names);
    });
    expect(next).toBe(countOf(table));
    return stated;
  });
}

function checkSearch(answer: string, { text, data }: Result) {
  const truths = data.map(({ names }, table) => {
    const column = names.find((name) => name.includes("tier1"));
    return `${countOf(table, `"${column}" = '${SOUGHT}'`)} of ${countOf(table)}`;
  });
  return [...answer.matchAll(/\[pinfold: (.*)\]/g)].flatMap(([line, words]) => {
    if (words.startsWith("no line holds") && !text.includes(SOUGHT)) return [];
    if (words === "in another part of this result") return [];
    const [, matches, count, noun] =
      /^(\d+) of (\d+) (rows|lines|items)(?: of list\d)? match(?:es)?$/.exec(words) ??
      expect.unreachable(`cannot read ${line}`);
    if (noun !== "lines") expect(truths, line).toContain(`${matches} of ${count}`);
    else expect(Number(matches), line).toBe(text.split("\n").filter((own) => own.includes(SOUGHT)).length);
    return noun === "lines" ? [] : ["search"];
  });
}

function check(result: Result) {
  const truth = [
    { role: "user", content: "What came in?" },
    { role: "assistant", content: [{ type: "tool_use", id: "c1", name: "export_orders", input: {} }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "c1", content: result.text }] },
  ];
  const most = (result.format === "JSON" ? 550 : 350) * result.data.length;
  const { body, report } = compact(truth, { capTokens: most, maxFileTokens: most, pack: result.packs });
  const view = body[2].content[0].content as string;
  if (!view.includes("[pinfold")) return undefined;
  load(result.data);
  const query = { ref: report.changes[0].ref, search: SOUGHT, maxTokens: 100_000 };
  // A short envelope is itself one item that matches.
  const answer = result.isEnveloped ? "" : recall(truth, query).text;
  return new Set([
    ...(result.format === "JSON" ? checkJson : checkLines)(view, result),
    ...checkSearch(answer, result),
  ]);
}

test("a footer's count does not vouch for MySQL rows that a cell's line end breaks", () => {
  const result = someResult(5281);
  expect([result.format, result.text]).toEqual(["mysql", expect.stringMatching(/\| on\r?\nhold \|/)]);
  expect(check(result)).toContain("search");
});

test("what markers state of tables is what SQLite answers, and they state it often", { timeout: 0 }, () => {
  const cuts: { format: string; isPlain: boolean; stated: Set<string> }[] = [];
  const faults: string[] = [];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
    const result = someResult(seed);
    try {
      const stated = check(result);
      if (stated) cuts.push({ format: result.format, isPlain: result.isPlain, stated });
    } catch (error) {
      faults.push(`seed ${seed}, ${result.format}: ${error.message}`);
    }
  }
  expect(faults.slice(0, 40), `${faults.length} faults`).toEqual([]);

  expect(cuts.length).toBeGreaterThan(0.8 * SEEDS);
  for (const format of Object.keys(PRINTERS)) {
    const share = (isPlain: boolean, what: string) => {
      const own = cuts.filter((cut) => cut.format === format && cut.isPlain === isPlain);
      return own.filter(({ stated }) => stated.has(what)).length / own.length;
    };
    for (const what of ["count", "tally", "sum", "search"]) {
      expect
        .soft(share(true, what), `${what} of plain ${format}`)
        .toBeGreaterThan(what === "search" && format === "JSON" ? 0.4 : what === "sum" ? 0.5 : 0.9);
    }
    expect.soft(share(false, "count"), `count of untidy ${format}`).toBeGreaterThan(0.25);
  }
});
