import { expect, test } from "vitest";
import { compact, recall } from "../../src/index.js";
import { seeded, times } from "../support/random.js";
import { sentence } from "../support/texts.js";

const talk = (seed, words = 150) => `${sentence(seeded(seed), words)}.`;
const chatOf = (turns, question = (at) => talk(at)) =>
  times(2 * turns + 1, (at) =>
    at % 2 ? { role: "assistant", content: talk(-at) } : { role: "user", content: question(at / 2) },
  );
const OPTIONS = { window: 12_000 };

test("old exchanges go whole under one notice, and every answer that stays has its question", () => {
  const truth = chatOf(150);
  const { body, report } = compact(truth, OPTIONS);
  const [first, notice, ...rest] = body;
  expect(first).toBe(truth[0]);
  expect(notice.content).toMatch(/^\[pinfold: steps 1-\d+ dropped/);
  expect(rest).toEqual(truth.slice(-rest.length));
  expect(rest[0].role).toBe("user");
  expect(rest.length).toBeGreaterThan(25);
  expect(report.folds.length).toBeLessThan(150 / 10);
});

test("the user's old words stay where they are short or last", () => {
  const old = { 3: "Je suis allergique aux noix.", 5: `${talk(5)} From now on, answer in French.` };
  const contents = compact(
    chatOf(150, (at) => old[at] ?? talk(at)),
    OPTIONS,
  ).body.map(({ content }) => content);
  expect(contents.slice(2, 4)).toEqual([old[3], old[5]]);
});

test("short questions do not crowd out the recent exchanges, nor what lasts", () => {
  const truth = chatOf(900, (at) => (at === 2 ? "My booking is 48-2291." : talk(at, 20)));
  const { body } = compact(truth, OPTIONS);
  expect(body.slice(-30)).toEqual(truth.slice(-30));
  expect(body).toContain(truth[4]);
});

test("old questions go with their answers, however short", () => {
  const { body } = compact(
    chatOf(300, (at) => `What about parcel ${at}?`),
    OPTIONS,
  );
  expect(body.slice(2, 5).map(({ role }) => role)).toEqual(["user", "assistant", "user"]);
});

test("a dropped step is reported though it held no result, with a ref that gives it back", () => {
  const truth = chatOf(150);
  const [change] = compact(truth, OPTIONS).report.changes;
  expect(change).toMatchObject({ step: 1, action: "dropped", kind: "step", reason: "window full" });
  expect(recall(truth, { ref: change.ref }).text).toContain(truth[2].content);
});

const pasted = `Read this.\n\n${times(300, (at) => `## Part ${at}\n\n${at === 170 ? "The deposit is 940 crowns. " : ""}${talk(at, 80)}`).join("\n\n")}\n\nHow large is the deposit?`;

test("a pasted document stays, and is named as what does not fit", () => {
  const truth = [{ role: "user", content: pasted }];
  const { body, report } = compact(truth, OPTIONS);
  expect(body).toBe(truth);
  expect(report.obstacles[0].what).toBe("the opening message");
});

test.each([0, 3])("with cutPasted, one that is pasted in turn %i is cut around the question", (turn) => {
  const truth = chatOf(turn, (at) => (at === turn ? pasted : talk(at)));
  const { body, report } = compact(truth, { ...OPTIONS, cutPasted: true });
  expect(report.fits).toBe(true);
  expect(body.at(-1).content).toMatch(/^Read this.*940 crowns.*How large is the deposit\?$/s);
  expect(recall(truth, { ref: report.changes.at(-1).ref, maxTokens: Infinity }).text).toBe(pasted);
  expect(compact(truth, { window: 200_000, cutPasted: true }).body).toBe(truth);
});
