// The eight promises, over generated conversations in every format. To search further than the suite does:
//   SEEDS=500 FIRST_SEED=1000 npx vitest run test/promises
import { beforeAll, describe, expect, test } from "vitest";
import { type Conversation, converse } from "../support/generate.js";
import { times } from "../support/random.js";
import { FORMATS } from "../support/render.js";
import { actionsUntouched, floorStays } from "./actions.js";
import { cacheStable, fitsOrSaysSo, pure, valid } from "./requests.js";
import { nothingLost, speaksForItself, verbatim } from "./results.js";
import { toolsWithinReach } from "./tools.js";

const SEEDS = Number(process.env.SEEDS ?? 6);
/** So many more have lazy tools and ask for cache markers. */
const LAZY_SEEDS = Number(process.env.LAZY_SEEDS ?? Math.ceil(SEEDS / 3));
const FIRST_SEED = Number(process.env.FIRST_SEED ?? 0);

const PROMISES = {
  "is pure": pure,
  "is faithful": verbatim,
  "leaves actions untouched": actionsUntouched,
  "keeps the floor": floorStays,
  "is valid": valid,
  "is cache-stable": cacheStable,
  "loses nothing": nothingLost,
  "fits, or says why": fitsOrSaysSo,
  "speaks only for itself": speaksForItself,
  "keeps every tool within reach": toolsWithinReach,
};

describe.each(FORMATS)("a view in %s", (format) => {
  const seeds = times(SEEDS + LAZY_SEEDS, (index) => FIRST_SEED + index * FORMATS.length + FORMATS.indexOf(format));
  let conversations: Conversation[];
  beforeAll(() => {
    conversations = seeds.map((seed, index) => converse(format, seed, 24, true, index >= SEEDS));
    return () => conversations.splice(0);
  });

  test("is put to the test: conversations are capped, elided, dropped and folded several times", () => {
    const reports = conversations.flatMap(({ requests }) => requests.map(({ report }) => report));
    const actions = new Set(reports.flatMap(({ changes }) => changes.map(({ action }) => action)));
    expect([...actions].sort()).toEqual(["capped", "dropped", "elided"]);
    expect(Math.max(...reports.map(({ folds }) => folds.length))).toBeGreaterThan(3);
    expect(reports.at(-1)!.format).toBe(format);
  });

  test.each(Object.entries(PROMISES))("%s", (_, holds) => {
    const broken = conversations.flatMap((conversation, index) => {
      let at = 0;
      try {
        for (; at < conversation.requests.length; at++) holds(conversation, at);
        return [];
      } catch (error) {
        return `seed ${seeds[index]}, request ${at}: ${(error as Error).message.slice(0, 400)}`;
      }
    });
    expect(broken.join("\n")).toBe("");
  });
});
