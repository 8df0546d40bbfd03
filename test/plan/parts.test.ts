import { expect, test } from "vitest";
import { compact } from "../../src/index.js";
import { FORMATS, optionsFor, render } from "../support/render.js";
import { run, type Story, step, story } from "../support/story.js";
import { passingLog } from "../support/texts.js";
import { CRM, RECALL, toolNamed } from "../support/tools.js";

const WORDS = "a long and careful explanation ".repeat(200);
const base = story([step(run("ls", "a.ts"))], { tools: CRM.slice(0, 1) });

test.each(FORMATS)("in %s, a thousand words more are counted in their own part", (format) => {
  const partsOf = (more: Partial<Story>) =>
    compact(render(format, { ...base, ...more }), { ...optionsFor(format), tokenScale: 1 }).report.parts;
  const grown = (more: Partial<Story>) =>
    Object.entries(partsOf(more)).flatMap(([part, tokens]) => {
      const growth = tokens - partsOf({})[part as "tools"];
      return Math.abs(growth) < 10 ? [] : [part, Math.abs(growth - 1000) < 150];
    });
  expect(grown({ system: WORDS })).toEqual(["system", true]);
  expect(grown({ tools: [toolNamed(CRM[0]!.name, WORDS)] })).toEqual(["tools", true]);
  expect(grown({ task: WORDS })).toEqual(["messages", true]);
  expect(grown({ turns: [step(run("ls", WORDS))] })).toEqual(["results", true]);
});

test("results count as the view shows them, and a change names its call where the format has ids", () => {
  const logged = story([step(run("npm test", passingLog(30000, "run"), { id: "toolu_7" }))]);
  const { parts, changes } = compact(render("anthropic", logged)).report;
  expect(changes).toMatchObject([{ callId: "toolu_7", tokensAfter: parts.results }]);
  expect(compact(render("plain", logged)).report.changes[0]).not.toHaveProperty("callId");
});

test("the report warns once system text and tools take a third of the budget, and names the largest tools", () => {
  const truth = render(
    "openai-chat",
    story([], { tools: [RECALL, ...CRM, toolNamed("crm_huge", `Does all. ${WORDS}`)] }),
  );
  const { system, tools } = compact(truth).report.parts;
  const third = 3 * (system + tools);
  expect(compact(truth, { window: third }).report.warnings).toEqual([]);
  expect(compact(truth, { window: third - 1 }).report.warnings).toEqual([
    expect.stringMatching(
      /a third of the budget; the largest tools are crm_huge \(1\d{3}\), pinfold_recall .*lazy: true/,
    ),
  ]);
  expect(compact(truth, { window: third - 1, tools: { "*": { lazy: true } } }).report.warnings).toEqual([]);
});
