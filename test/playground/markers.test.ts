import { expect, test } from "vitest";
import { methods } from "../../worker/playground/engine/methods.js";
import { chat } from "../audit/runs.js";
import { ADDED, FILE, GONE, REPEATS, RESULTS, wordsIn } from "./inputs.js";

const open = (data: string) => methods.open({ name: "input", data }, async () => {});

/** The view in pieces, with what each marker opens in its place. */
function opened(subject, owner, view: string) {
  return view.split(/(\[pinfold: [^\]]*\])/).map((piece, at) => {
    if (at % 2 === 0) return { text: piece };
    const pages = [methods.hidden({ ...subject, owner, nth: at >> 1, offset: 0 })];
    for (let offset = pages[0].next; offset; offset = pages.at(-1)!.next)
      pages.push(methods.hidden({ ...subject, owner, nth: at >> 1, offset }));
    const ends = pages.map(({ lines }) => (lines.length > 1 ? "\n" : ""));
    return {
      marker: piece,
      title: pages[0].title,
      text: pages.map(({ lines }, at) => lines.join("\n") + ends[at]).join(""),
    };
  });
}

const isRemark = (marker: string) => /the text of an HTML page|codes and timestamps|long lines cut/.test(marker);

test.each(Object.entries(RESULTS))(
  "the view of %s and what its markers open are all of it, in order",
  async (_, text) => {
    await open(text);
    for (const options of [{}, { capTokens: 300, maxFileTokens: 1000 }]) {
      const subject = { run: 0, options, asked: { question: "What about the frost?", caller: "tool" as const } };
      const pieces = opened(subject, { result: 1 }, methods.view(subject)).filter(
        ({ marker = "" }) => !isRemark(marker),
      );
      expect(pieces.length).toBeGreaterThan(1);
      const words = wordsIn(pieces.map((piece) => piece.text).join(""));
      // What a sample shows is among what its marker opens, too.
      const isSample = pieces.some(({ marker }) => marker?.includes("but for the next"));
      expect(isSample ? [...new Set(words)] : words).toEqual(wordsIn(text));
      expect(pieces.filter(({ title }) => title?.startsWith("The whole")).map(({ marker }) => marker)).toEqual([]);
    }
  },
);

test("a marker within an item of a sample opens the rest of that item", async () => {
  await open(RESULTS["posts.json"]);
  const subject = { run: 0, options: {}, asked: { question: "Any frost?", caller: "tool" as const } };
  const view = methods.view(subject);
  const texts = opened(subject, { result: 1 }, view).map(({ marker, text }) =>
    marker?.includes("of 300") ? "" : text,
  );
  const ids = JSON.parse(view).flatMap(({ id = [] }) => id);
  const posts = JSON.parse(RESULTS["posts.json"]).filter(({ id }) => ids.includes(id));
  expect(view).toMatch(/of 300 omitted but for the next.*of 900 omitted/);
  expect(wordsIn(texts.join(""))).toEqual(wordsIn(JSON.stringify(posts)));
});

test("a pointer opens its lines, and a state's markers what is unchanged and what has gone", async () => {
  await open(JSON.stringify(REPEATS));
  const subject = { run: 0, options: {} };
  const views = JSON.parse(methods.view(subject)).messages.filter(({ role }) => role === "tool");
  const behind = (result: number, words: string) =>
    opened(subject, { result }, views[result - 1].content).flatMap(({ marker, text }) =>
      marker?.includes(words) ? text.trimEnd() : [],
    );
  expect(behind(2, "the same as shown above")).toEqual([FILE]);
  expect(behind(4, "no longer here")).toEqual([GONE.join("\n")]);
  expect(behind(5, "no longer here")).toEqual([ADDED.join("\n")]);
  expect(wordsIn(behind(4, "unchanged").join())).toHaveLength(56);
});

test("a range keeps its blank last line", async () => {
  const text = RESULTS["hits.txt"].replaceAll("\n", "\n\n");
  await open(text);
  const subject = { run: 0, options: { capTokens: 200 }, asked: { question: "", caller: "tool" as const } };
  const ranges = [...methods.view(subject).matchAll(/lines (\d+)-(\d+)/g)];
  const expected = ranges.map(([, first, last]) => text.split("\n").slice(first - 1, last));
  expect(expected.map((lines) => lines.at(-1))).toContain("");
  // The last range is longer than a page.
  const hidden = ranges.map((_, nth) => methods.hidden({ ...subject, owner: { result: 1 }, nth, offset: 0 }).lines);
  expect(hidden.slice(0, -1)).toEqual(expected.slice(0, -1));
});

test("each block of a result has its own passages, and goes on counting the lines", async () => {
  const texts = [RESULTS["hives.html"], RESULTS["ci.log"], RESULTS["book.txt"]];
  await open(JSON.stringify(chat([["fetch", {}, texts.map((text) => ({ type: "text", text }))]], "")));
  const subject = { run: 0, options: { capTokens: 300, maxFileTokens: 2000 } };
  const { content } = JSON.parse(methods.view(subject)).messages.at(-1);
  const pieces = opened(subject, { result: 1 }, content.map(({ text }) => text).join("\n"));
  expect(pieces.length).toBeGreaterThan(8);
  const shown = pieces.flatMap(({ marker = "", text }) => (isRemark(marker) ? [] : text));
  expect(wordsIn(shown.join(""))).toEqual(wordsIn(texts.join()));
});

test("what only looks like a marker opens no lines", async () => {
  await open(`[pinfold: output lines 1-2 omitted]\n${RESULTS["ci.log"]}`);
  const subject = { run: 0, options: {}, asked: { question: "", caller: "tool" as const } };
  const quoted = opened(subject, { result: 1 }, methods.view(subject)).find(({ marker }) => marker?.includes("1-2 om"));
  expect(quoted!.title).toMatch(/^The tool's own text/);
});
