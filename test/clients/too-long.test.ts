// A history that outgrows the proxy's body limit, while `usage` says that all is well.
import { expect, test } from "vitest";
import { messagesOf } from "../support/parts.js";
import { claude, codex, codexWithChatGpt } from "./support/clients.js";
import { machine, writeFiles } from "./support/machine.js";
import { type Script, scriptedModel } from "./support/model.js";
import { COMPACTION } from "./support/wires.js";

const LIMIT = ["--max-body", "0.25"];
const RUNS = 16;

test.each([claude, codex, codexWithChatGpt])("$client, with $logIn, summarises and goes on", async (setup) => {
  let [runs, summaries] = [0, 0];
  function* script(): Script {
    let last = "";
    while (runs < RUNS) {
      const isAsked = /summary of the conversation|CHECKPOINT COMPACTION|compaction_trigger/.test(last);
      summaries += Number(isAsked);
      const summary = last.includes("compaction_trigger") ? COMPACTION : "<summary>Some suites passed.</summary>";
      const { body } = yield isAsked
        ? summary
        : setup.run(`seq -f 'PASS suite ${runs++} > case %g passed in good time' 600`);
      last = JSON.stringify(
        messagesOf(body)
          .filter(({ role }) => role !== "system")
          .at(-1),
      );
    }
  }
  const model = scriptedModel(setup.wire, script());
  const user = await machine(model.listener);
  writeFiles(user.home, setup.files);

  const { status, stderr } = await user.pinfold(["wrap", setup.client, ...LIMIT, "--", ...setup.args], setup.env);
  expect({ runs, status }, stderr.slice(-2000)).toEqual({ runs: RUNS, status: 0 });
  expect(stderr).toMatch(/warning: the client was told .* see --max-body/);
  expect(summaries).toBeGreaterThan(0);
  expect(summaries).toBeLessThan(4);
});
