import { describe, expect, test } from "vitest";
import { viewOf, work } from "../faults/view.js";
import { png } from "../support/media.js";
import { times } from "../support/random.js";
import { step, story } from "../support/story.js";
import { lines, numbered } from "../support/texts.js";

const row = (at, status, first = 0) =>
  `  - row "Parcel ${at}" [ref=e${first + 3 * at}]:\n    - cell "${status}" [ref=e${first + 3 * at + 1}]\n    - button "Send" [ref=e${first + 3 * at + 2}]`;
const page = ({ rows = 80, sent = 0, first = 0, url = "/parcels", answer = "", more = "" } = {}) =>
  `${answer}### Page\n- Page URL: https://depot.test${url}\n### Snapshot\n- table [ref=t1]:\n${lines(rows, (at) => row(at, at < sent ? "sent" : "held", first))}${more}`;
const view = (pages, options?, more?) =>
  viewOf(
    "anthropic",
    story(
      pages.map((result, at) => step({ name: "browser_click", input: { ref: `e${at}` }, result })),
      more,
    ),
    options,
  );

describe("a page that has changed a little", () => {
  test("shows its address, each new line under its parents, and what went", () => {
    const { results, report } = view([page(), page({ sent: 1 })]);
    expect(results[0]).toBe(page());
    expect(results[1].split("\n").slice(1)).toEqual([
      "- Page URL: https://depot.test/parcels",
      "### Snapshot",
      "- table [ref=t1]:",
      '  - row "Parcel 0" [ref=e0]:',
      '[pinfold: no longer here: "- cell "held" ⟦ref=e1⟧"]',
      '    - cell "sent" [ref=e1]',
      expect.stringMatching(
        /^\[pinfold: output lines 7-244 omitted: unchanged since the last snapshot above that is shown in full/,
      ),
    ]);
    expect(report).toMatchObject({ folds: [], changes: [{ kind: "state", reason: "only changes" }] });
  });

  test("says so when it changes back", () => {
    const { results } = view([page(), page({ sent: 1, more: '\n- dialog "Sure?" [ref=d1]' }), page()]);
    expect(results[2]).toContain('- cell "held" [ref=e1]');
    expect(results[2]).toMatch(/no longer here: .*dialog "Sure\?"/);
  });

  test("is always told against a page in full, so that one look back is enough", () => {
    const { results } = view(times(40, (sent) => page({ sent })));
    const base = results.findLastIndex((text) => !text.includes("[pinfold:"));
    expect(base).toBeGreaterThanOrEqual(39 - 12);
    for (let at = base; at < 39; at++) expect(results.at(-1)).toContain(`"sent" [ref=e${3 * at + 1}]`);
  });

  test("keeps that page in view for as long as the browser is on it", () => {
    const turns = story(
      [page(), page({ sent: 1 })].map((result) => step({ name: "browser_snapshot", input: {}, result })),
    );
    turns.turns.push(...work(30));
    expect(viewOf("anthropic", turns, { cache: false, window: 14_000 }).results[0]).toBe(page());
  });
});

describe("a page that is drawn anew", () => {
  const pages = [page({ answer: "### Result\nThe total is 4,120.\n" }), page({ first: 1000 })];

  test("replaces the one before, of which the action's answer stays", () => {
    const { results, report } = view(pages);
    expect(results[0]).toMatch(
      /^### Result\nThe total is 4,120.\n\[pinfold: browser_click result of \d+ lines elided[^\n]*$/,
    );
    expect(results[1]).toBe(pages[1]);
    expect(report.folds).toEqual([2]);
  });

  test("takes along the changes that were told against the old one, however short", () => {
    const { report } = view([page(), page(), page({ sent: 1 }), pages[1]]);
    expect(report.changes.map(({ action }) => action)).toEqual(["elided", "elided", "elided"]);
  });

  test("does not where it is another page, or where the caller allows no such fold", () => {
    const other = [pages[0], page({ first: 1000, url: "/rates" })];
    const next = [pages[0], pages[1].replaceAll("Parcel", "Letter")];
    expect([view(other).results, view(next).results]).toEqual([other, next]);
    expect(view(other, { preset: "lean" }).report.folds).toEqual([2]);
    expect(view(pages, { preset: "safe" }).results).toEqual(pages);
  });

  test("does not where that would forfeit more of the cache than it saves", () => {
    const turns = pages.map((result) => step({ name: "browser_snapshot", input: {}, result }));
    const between = times(9, (at) => ({ text: lines(150, (line) => `Note ${at} on parcel ${line}.`), user: "Go on." }));
    expect(viewOf("anthropic", story([turns[0], ...between, turns[1]])).report.folds).toEqual([]);
  });
});

test("a page is cut only to fit the window, and then keeps its dialog and what was asked about", () => {
  const long = page({ rows: 900, more: '\n- dialog "Sure?" [ref=d1]:\n  - button "Yes" [ref=d2]' });
  expect(view([long]).results[0]).toBe(long);
  const { results, report } = view([long], { window: 8000 }, { task: "Send parcel 617." });
  expect(report.fits).toBe(true);
  for (const part of ["Page URL", row(617, "held"), "[ref=d2]"]) expect(results[0]).toContain(part);
});

test("a snapshot is known in each client's spelling, and not in a file that quotes one", () => {
  const kindOf = (result, name = "act", input = {}) =>
    viewOf("anthropic", story([step({ name, input, result })]), { window: 2000 }).report.changes[0].kind;
  expect([
    kindOf(lines(400, (at) => `  uid=3_${at} link "Parcel ${at}"`)),
    kindOf(lines(400, (at) => `\t*[${at}]<a title=Parcel ${at} />`)),
    kindOf(numbered(page({ rows: 200 })), "Read", { file_path: ".playwright-mcp/page-1.yml" }),
    kindOf(page({ rows: 200 }), "Read", { file_path: "test/fixture.yml" }),
  ]).toEqual(["state", "state", "state", "file"]);
});

test.each([
  ["an envelope", (rows) => ({ content: [{ type: "text", text: page({ rows }) }] })],
  [
    "a list",
    (rows) => ({
      url: "https://depot.test/",
      elements: times(3 * rows, (index) => ({ index, tag: "a", text: `Parcel ${index}` })),
    }),
  ],
])("a snapshot in JSON, as %s, is whole, and replaces the one before", (_, make) => {
  const { results } = view([JSON.stringify(make(600)), JSON.stringify(make(601))]);
  expect(results[0]).toContain("an earlier snapshot of https://depot.test/");
  expect(JSON.parse(results[1])).toEqual(make(601));
});

test("an old screenshot goes when the next comes, and a picture that was read does not", () => {
  const elided = (name) =>
    viewOf(
      "anthropic",
      story(times(4, (at) => step({ name, input: { path: `${at}.png` }, result: "Here.", image: png(1280, 800) }))),
    ).report.changes.length;
  expect([elided("computer"), elided("read_file")]).toEqual([3, 0]);
});

test("any tool that shows the same thing again shows what changed", () => {
  const board = (down) =>
    lines(120, (at) => `The pump in hall ${at} ${at === down ? "has stopped" : "runs at its usual rate"} today`);
  const { results } = viewOf(
    "anthropic",
    story([5, 70].map((down) => step({ name: "plant_status", input: {}, result: board(down) }))),
  );
  expect(results[1]).toMatch(/hall 5 runs at its usual rate.*hall 70 has stopped/s);
  expect(results[1]).not.toContain("hall 40");
});
