// A short result is only counted, unless it is padded or a limit is as short.
import { expect, test } from "vitest";
import { compact } from "../../src/index.js";
import { viewOf } from "../faults/view.js";
import { times } from "../support/random.js";
import { render } from "../support/render.js";
import { run, step, story } from "../support/story.js";
import { passingLog } from "../support/texts.js";

const view = (calls, options?) => viewOf("anthropic", story(calls.map((call) => step(call))), options);
const LOG = passingLog(15);

test("a short result that comes again is shown again, and a longer one is pointed to", () => {
  const twice = (text) => view([run("npm test", text), run("npm test", text)]);
  expect(twice(LOG).results).toEqual([LOG, LOG]);
  expect(twice(passingLog(40)).report.changes).toMatchObject([{ reason: "repeat" }]);
});

test("a short log is still cut as a log under a limit that is shorter yet", () => {
  for (const options of [{ capTokens: 100 }, { tools: { bash: { capTokens: 100 } } }]) {
    expect(view([run("npm test", LOG)], options).report.changes).toMatchObject([
      { kind: "log", reason: "over its limit" },
    ]);
  }
});

test("short JSON is still packed", () => {
  const orders = times(8, (id) => ({ id, state: "paid" }));
  const { results } = view([{ name: "orders", input: {}, result: JSON.stringify(orders, null, 2) }]);
  expect(results).toEqual([JSON.stringify(orders)]);
});

test("a caller who changes a view and its report does not spoil the next", () => {
  const truth = render("anthropic", story(times(3, (at) => step(run(`make ${at}`, passingLog(400, `s${at}`))))));
  const expected = structuredClone(compact(truth));
  for (let round = 0; round < 3; round++) {
    const { body, report } = compact(truth);
    expect({ body, report }).toEqual(expected);
    body.messages.find((message) => !truth.messages.includes(message)).content[0].content = "spoilt";
    body.messages.pop();
    report.changes[0].ref = "spoilt";
    report.folds.push(9);
  }
});
