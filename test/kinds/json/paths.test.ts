import { expect, test } from "vitest";
import { type Random, seeded, times } from "../../support/random.js";
import { answering, word } from "../answer.js";

const API = ["api", {}] as const;
const asking = (value: unknown) => answering("Hi.", API, JSON.stringify(value));
const blocks = (values: unknown[]) => values.map((value) => ({ type: "text", text: JSON.stringify(value) }));

const KEYS = ["issues", "issues", "items", "passages", "key", "a.b", "a", "b", "Sheet 1", "7", "#2", "$", "", "x[0]"];
const ODD_KEYS = ['say "hi"', "two  spaces", "line\nend", "Größe", "long ".repeat(12)];

function someJson(random: Random) {
  let id = 0;
  const record = () => ({ id: id++, note: `${word(id)} ${word(id * 7)}` });
  const key = () => random.pick(random.chance(0.85) ? KEYS : ODD_KEYS);
  function value(depth: number) {
    if (depth === 0) {
      const count = random.pick([3, 40, 60, 300]);
      if (random.chance(0.15)) return Object.fromEntries(times(count, () => [`k${id}`, record()]));
      return times(count, random.chance(0.8) ? record : () => `tag ${id++}`);
    }
    const below = () => value(random.int(0, depth - 1));
    const shared = key();
    return random.pick([
      () => Object.fromEntries(times(random.int(1, 3), () => [key(), below()])),
      () => times(random.int(2, 4), () => ({ id: id++, [shared]: below() })),
      () => times(random.int(2, 3), below),
      () => [below(), ...times(45, record)],
      () => ({ content: blocks(times(random.int(1, 3), below)) }),
    ])();
  }
  return value(3);
}

const MARKER = /^\[pinfold: (?:item|key)s? (\d+)(?:-(\d+))? of \d+ omitted(?: but for the next (\d+))?/;

/** Goes through a view beside its truth, and gives each section that a marker names, with the lines that it stands for. */
function sectionsIn(view, truth): [section: string, lines: string][] {
  // With too little room, the JSON in a string is cut as a text.
  if (typeof view === "string")
    return view.includes("by section") ? sectionsIn(JSON.parse(view), JSON.parse(truth)) : [];
  if (typeof view !== "object") return [];
  const isList = Array.isArray(view);
  const all = Object.entries(truth);
  // An object puts its numeric keys first, so a key is found by its name.
  let [next, among] = [0, 0];
  return Object.entries(view).flatMap(([key, child]) => {
    const words = isList ? child : key;
    const found = typeof words === "string" && MARKER.exec(words);
    if (!found) {
      if (!isList) return sectionsIn(child, truth[key]);
      if (among-- <= 0) return sectionsIn(child, truth[next++]);
      return child.id === undefined
        ? []
        : sectionsIn(
            child,
            truth.find(({ id }) => id === child.id),
          );
    }
    const [first, last] = [Number(found[1]), Number(found[2] ?? found[1])];
    [next, among] = [last, Number(found[3] ?? 0)];
    const section = /by section: (.*?\d)(?:, ref \S+)?\]$/.exec(words)?.[1];
    const lines = all
      .slice(first - 1, last)
      .map(([name, item], at) => `${first + at}: ${isList ? "" : `${JSON.stringify(name)}:`}${JSON.stringify(item)}`);
    return section ? [[section, lines.join("\n")]] : [];
  });
}

test("following any marker of nested JSON gives exactly its items", { timeout: 0 }, () => {
  const seeds = Number(process.env.SEEDS ?? 80);
  let followed = 0;
  for (let seed = 0; seed < seeds; seed++) {
    const random = seeded(seed);
    const truths = times(random.pick([1, 1, 1, 2]), () => someJson(random));
    const limit = random.pick([1200, 3000]);
    const { view, recalled } = answering("Hi.", API, blocks(truths), { capTokens: limit, maxFileTokens: limit });
    truths.forEach((truth, at) => {
      for (const [section, lines] of sectionsIn(view[at].text, JSON.stringify(truth))) {
        expect(recalled({ section, maxTokens: 1e7 }), `seed ${seed}, ${section}`).toBe(lines);
        followed++;
      }
    });
  }
  expect(followed).toBeGreaterThan(seeds);
});

const issues = (count: number, from: number) =>
  times(count, (at) => ({ id: from + at, state: at % 4 ? "open" : "closed" }));
const repos = (largest: number) => ({
  repos: times(30, (at) => ({ name: `repo${at}`, issues: issues(at === 3 ? largest : at === 9 ? 1 : 40, 1000 * at) })),
});

test.each([300, 40])(
  "the lists under one key of many records are queried together, the largest having %i",
  (largest) => {
    const { recalled } = asking(repos(largest));
    const all = largest + 1121;
    expect(recalled({ where: "id = 7007" })).toBe(
      `[pinfold: 1 of ${all} rows of repos.*.issues match]\n{"id":7007,"state":"open"}`,
    );
    expect(recalled({ groupBy: "state", section: "issues" })).toContain(`closed: rows ${largest / 4 + 281}`);
    expect(recalled({ stats: "id", section: "repos.#8.issues" })).toMatch(
      / 40 rows of repos.#8.issues match.*least 7000, greatest 7039/s,
    );
  },
);

test("a key that several lists have is answered with their paths", () => {
  expect(asking(repos(300)).recalled({ section: "issues 5-37" })).toMatch(
    /^\[pinfold: say which .*: repos.#1.issues, repos.#2.issues, .* and 18 more\]$/,
  );
});

test.each([
  ["of one record", { ours: { issues: issues(2000, 0) }, theirs: { issues: issues(1, 7007) } }],
  ["with fewer columns", { ours: { issues: issues(2000, 0) }, theirs: { issues: [{ id: 7007 }, { id: 7008 }] } }],
  ["in a string", times(30, (at) => ({ issues: JSON.stringify(issues(at ? 9 : 2000, 1000 * at)) }))],
])("a query asks which list is meant, if another %s has the same key", (_, value) => {
  expect(asking(value).recalled({ where: "id = 7007 and state = open" })).toMatch(/^\[pinfold: say which table/);
});

test("a column that records share with their small lists is the records' own", () => {
  const orders = times(900, (id) => ({ id, parts: issues(2, 0) }));
  expect(asking({ orders }).recalled({ where: "id = 1" })).toContain("1 of 900 rows of orders match");
});

test("numbers alone ask which block of an envelope is meant", () => {
  const { recalled } = asking({ content: blocks(times(3, (at) => issues(500, 500 * at))) });
  for (const query of [{ section: "4-497" }, { lines: [4, 497] }])
    expect(recalled(query)).toMatch(/^\[pinfold: say which .*: content.#1.text, content.#2.text, content.#3.text\]$/);
});
