// The promises about lazy tools and added markers.
import assert from "node:assert/strict";
import type { Conversation } from "../support/generate.js";
import { unmarked } from "../support/parts.js";
import { namesShown, recallIn, toolsIn, toolsShown } from "../support/tools.js";

export function toolsWithinReach({ isLazy, requests }: Conversation, at: number) {
  const { story, truth, view, report } = requests[at]!;
  const { system, tools, messages, results } = report.parts;
  assert.equal(system + tools + messages + results, report.tokensAfter);
  assert(Math.min(system, tools, messages, results) >= 0, JSON.stringify(report.parts));
  if (!isLazy) return;

  const [shown, declared] = [namesShown(view), namesShown(truth)];
  assert.equal(new Set(shown).size, shown.length, "a tool is shown twice");
  const calls = story.turns.flatMap(({ calls = [] }) => calls);
  const wanted = calls.flatMap(({ name, input }) => (input.tools as string[]) ?? name);
  const before = at > 0 ? namesShown(requests[at - 1]!.view) : [];
  for (const name of declared) {
    if (wanted.includes(name) || before.includes(name)) assert(shown.includes(name), `${name} is not loaded`);
    else assert(shown.includes(name) || recallIn(view).description.includes(`\n${name}: `), `${name} is not listed`);
  }
  if (at === 0) assert(shown.length < declared.length / 3, "few tools are lazy");
  for (const tool of toolsShown(view).filter(({ name }) => name !== "pinfold_recall")) {
    const { defer_loading, providerOptions, ...definition } = tool;
    assert.deepEqual(definition, toolsShown(truth)[declared.indexOf(tool.name)]);
  }
  if (at > 0 && !report.folds.includes(at)) {
    const front = (body: any) => unmarked([toolsIn(body), body.system]);
    assert(front(view) === front(requests[at - 1]!.view), "the tools changed without a fold");
  }
}
