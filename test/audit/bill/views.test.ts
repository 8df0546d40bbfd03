import { expect, it } from "vitest";
import { chargeViews } from "../../../src/audit/bill/views.js";

const tokens = ([input, cacheRead, cacheWrite, output = 0, cacheWriteHour = 0]) => ({
  input,
  cacheRead,
  cacheWrite,
  cacheWriteHour,
  output,
});

/** Each request is its usage, and a replay's estimates: before, after, and whatever else applies. */
function views(...requests) {
  const series = requests.map(([, tokensBefore, tokensAfter, more]) => ({
    tokensBefore,
    tokensAfter,
    tokensRecalled: 0,
    ...more,
  }));
  return chargeViews(
    requests.map(([usage], at) => ({ usage: tokens(usage), at })),
    series,
  );
}

/** The log lacks 9,000 tokens of the opening, and 3,000 are saved in the second request. */
const START = [
  [[0, 0, 10_000, 50], 1000, 1000],
  [[0, 10_000, 5000, 50], 6000, 3000],
];

it("charges what was charged where nothing is saved", () => {
  const usages = [
    [7, 300, 900, 50],
    [7, 1100, 400, 20],
    [1600, 0, 0, 5],
    [0, 1700, 0, 5, 200],
  ];
  const charged = views(...usages.map((usage, at) => [usage, 500 + at, 500 + at]));
  expect(charged).toEqual(usages.map((usage) => ({ view: tokens(usage), recall: undefined })));
});

it("saves a write when a result arrives, and a read from then on", () => {
  const [, arrival, later] = views(...START, [[0, 15_000, 100, 50], 6100, 3100]);
  expect([arrival.view, later.view]).toEqual([tokens([0, 10_000, 2000, 50]), tokens([0, 12_000, 100, 50])]);
});

it("misses the cache where the real request did", () => {
  expect(views(...START, [[0, 8000, 7100], 6100, 3100])[2].view).toEqual(tokens([0, 8000, 4100]));
});

it.each([
  ["all but the real opening", 1000, [0, 10_000, 1100]],
  ["only what follows the part that it keeps", 2500, [0, 11_500, 600]],
])("writes again at a fold %s", (_, tokensCached, expected) => {
  const tokensAfter = expected[1] + expected[2] - 9000;
  const [, , fold, next] = views(
    ...START,
    [[0, 15_000, 100], 6100, tokensAfter, { fold: true, tokensCached }],
    [[0, 15_100, 10], 6110, tokensAfter + 10],
  );
  expect([fold.view, next.view]).toEqual([tokens(expected), tokens([0, tokensAfter + 9000, 10])]);
});

it("charges a recall one more request, and its text in every later one", () => {
  const [, needy, later] = views(START[0], [...START[1], { tokensRecalled: 920 }], [[0, 15_000, 100], 6100, 3100]);
  expect([needy.recall, later.view]).toEqual([tokens([0, 12_000, 1000, 80]), tokens([0, 13_000, 100])]);
});

it("charges a recall in full where there is no cache", () => {
  expect(views([[5000, 0, 0], 5000, 2000, { tokensRecalled: 920 }])[0].recall).toEqual(tokens([3000, 0, 0, 80]));
});

it("saves only its share of what was sent, where the client cleared results that its log still holds", () => {
  const [, , cleared] = views(...START, [[0, 0, 11_000], 6000, 3000]);
  expect(cleared.view).toEqual(tokens([0, 0, 10_400]));
});
