// Each real client at work, through `pinfold wrap` from the packed package.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { refsIn } from "../support/parts.js";
import { times } from "../support/random.js";
import { sourceFile } from "../support/texts.js";
import { GATEWAY, SECRET, SETUPS } from "./support/clients.js";
import { machine, writeFiles } from "./support/machine.js";
import { type Script, scriptedModel } from "./support/model.js";

const SOURCES = Object.fromEntries(
  times(10, (index) => [`src/part${index}.ts`, sourceFile(40 + 25 * index, `part${index}`)]),
);
const passed = (index: number) => `PASS test/cart.test.ts > adds item ${index} to the cart (${index % 9} ms)`;
const FAILURE = "FAIL test/coupon.test.ts > applies a coupon\nAssertionError: expected 90 to be 81";
/** Short enough that no client cuts it by itself. */
const LOG = times(160, (index) => (index === 100 ? FAILURE : passed(index))).join("\n");
const HIDDEN = passed(61);

test.each(SETUPS)("$client, with $logIn, works behind the proxy and can recall", async (setup) => {
  const seen = { sources: [] as string[], log: "", recalled: "" };
  function* script(): Script {
    for (const path of Object.keys(SOURCES)) {
      seen.sources.push((yield setup.read(join(user.project, path))).result);
      if (seen.sources.length === 5) seen.log = (yield setup.run("npm test")).result;
      yield setup.run(`wc -l ${path}`);
    }
    seen.recalled = (yield setup.recall({ ref: refsIn(seen.log)[0], search: "item 61 " })).result;
    yield setup.run("ls src");
  }
  const model = scriptedModel(setup.wire, script());
  const user = await machine(model.listener);
  writeFiles(user.home, setup.files);
  writeFiles(user.project, {
    ...SOURCES,
    recorded: LOG,
    "package.json": '{"scripts":{"test":"cat recorded; exit 1"}}',
  });

  const { status, stdout, stderr } = await user.pinfold(["wrap", setup.client, "--", ...setup.args], setup.env);
  expect({ status, faults: model.faults, breaks: model.breaks }, stderr).toEqual({ status: 0, faults: [], breaks: [] });
  expect(stdout).toContain("Done.");
  expect(model.requests).toHaveLength(24);
  for (const { url, headers } of model.requests) {
    expect([url.startsWith(GATEWAY), JSON.stringify(headers).includes(SECRET)]).toEqual([true, true]);
  }
  expect(JSON.stringify(model.requests[0].body)).toContain("pinfold_recall");

  for (const [index, source] of Object.values(SOURCES).entries()) {
    expect(source.split("\n").filter((line) => !seen.sources[index].includes(line))).toEqual([]);
  }
  expect(seen.log).toContain(FAILURE);
  expect(seen.log).not.toContain(HIDDEN);
  expect(seen.log.length).toBeLessThan(LOG.length / 2);
  expect(seen.recalled).toContain(HIDDEN);
  const { total, conversations } = JSON.parse((await user.pinfold(["stats", "--json"])).stdout);
  expect(total).toMatchObject({ usage: model.charged, unmeasured: 0, recalls: 1 });
  expect(Math.max(...conversations.map(({ requests }) => requests))).toBeGreaterThanOrEqual(24);
  // One short log against the recall tool in every request: that may be a loss, and then it must say so.
  expect(stderr.trimEnd().split("\n").at(-1)).toMatch(
    total.estimated.saved < 0 ? /^pinfold: lost about/ : /^pinfold: saved about/,
  );
  for (const [path, text] of Object.entries(setup.files))
    expect(readFileSync(join(user.home, path), "utf8")).toBe(text);

  if (!setup.log) return;
  const recalled = await user.pinfold(["recall", user.find(setup.log)[0], refsIn(seen.log)[0]]);
  expect(recalled.stdout, recalled.stderr).toContain(LOG);
});
