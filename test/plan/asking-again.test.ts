import { describe, expect, test } from "vitest";
import { compact, estimateTokens, RECALL_PENDING, recall } from "../../src/index.js";
import { viewOf, work } from "../faults/view.js";
import { png } from "../support/media.js";
import { times } from "../support/random.js";
import { render } from "../support/render.js";
import { edit, read, run, step, story } from "../support/story.js";
import { lines, passingLog, sourceFile } from "../support/texts.js";

const last = (calls, options?) => viewOf("anthropic", story(calls.map((call) => step(call))), options).results.at(-1);
const LOG = passingLog(400);
const FILE = sourceFile(1500);
const part = (text, first, end) =>
  text
    .split("\n")
    .slice(first - 1, end)
    .join("\n");

describe("what was cut is shown", () => {
  const retimed = LOG.replace(/\d+ ms/g, "12 ms");
  test.each([
    ["a command is repeated at once", [run("make", LOG), run("make", LOG)]],
    ["only its timings differ", [run("make", LOG), run("make", retimed)]],
    ["only a harness's header differs", ["a1", "f7"].map((id) => run("make", `Chunk ID: ${id}\nOutput:\n${LOG}`))],
    [
      "only a note comes between",
      [run("make", LOG), { name: "TodoWrite", input: {}, result: "Ok." }, run("make", LOG)],
    ],
    ["its output is piped on", [run("make", LOG), run("make 2>&1 | sed -n 6,390p", part(LOG, 6, 390))]],
    ["a file is read again", [read("a.ts", FILE), run("ls", "a.ts"), read("a.ts", FILE)]],
    ["the rest of a file is read", [read("a.ts", FILE), run("sed -n 200,1500p a.ts", part(FILE, 200, 1500))]],
    ["a log's range is read", [run("cat ci.log", LOG), run("sed -n 9,390p ci.log", part(LOG, 9, 390))]],
  ])("where %s", (_, calls) => {
    expect(last(calls)).toBe(calls.at(-1).result);
  });
});

describe("a new result is cut as any other", () => {
  test.each([
    ["a poll has grown", [run("cat ci.log", LOG), run("cat ci.log", passingLog(600))]],
    ["a longer tail is polled", [run("tail -n 400 ci.log", LOG), run("tail -n 600 ci.log", passingLog(600))]],
    ["a command is run again later", [run("make", LOG), edit("a.ts", "x", "y"), run("make", LOG)]],
    ["a poll has been shown whole already", times(4, () => run("cat ci.log; sleep 9", LOG))],
    ["another command follows", [run("make", LOG), run("make || true", passingLog(600))]],
  ])("where %s", (_, calls) => {
    expect(estimateTokens(last(calls))).toBeLessThan(2000);
  });
});

describe("a pointer", () => {
  const [a, b, c] = ["up", "down", "slow"].map((word) =>
    lines(30, (at) => `replica-${at} in zone ${at % 3} is ${word} since day ${at}`),
  );
  const status = (text) => run("./status", text);

  test("says which earlier result it means", () => {
    expect(last([b, a, a].map(status))).toMatch(/result of the last bash \(.\/status\)/);
    expect(last([a, b, a].map(status))).toMatch(/result of bash \(.\/status\), 2 such calls back/);
    expect(last([a, b, c, a].map(status))).toMatch(/3 such calls back/);
  });

  test("is written out when a call that it counted is dropped", () => {
    const turns = [step(status(a)), { ...step(status(b)), text: sourceFile(300) }, step(status(a)), ...work(4)];
    const { results, report } = viewOf("anthropic", story(turns), {
      window: 9000,
      tokenScale: 1,
      score: ({ step }) => Number(step !== 2),
    });
    expect(report.changes.filter(({ action }) => action === "dropped").map(({ step }) => step)).toEqual([2]);
    expect(results.slice(0, 2)).toEqual([a, a]);
  });
});

describe("a recall in flight", () => {
  const first = step(run("make", LOG));
  const { ref } = viewOf("anthropic", story([first])).report.changes[0];
  const asking = (input, name = "pinfold_recall", result = RECALL_PENDING) => step({ name, input, result });

  test.each(["anthropic", "openai-chat", "openai-responses", "gemini", "ai-sdk"] as const)(
    "is answered in %s",
    (format) => {
      const { results, report } = viewOf(format, story([first, asking({ ref, lines: "200-202" })]));
      expect(results[1]).toBe(part(LOG, 200, 202));
      expect(report.changes).toHaveLength(1);
    },
  );

  test("is answered under a server's prefix and a client's header, and only for the recall tool", () => {
    const answer = (...rest) => viewOf("anthropic", story([first, asking({ ref, lines: [7, 7] }, ...rest)])).results[1];
    expect(answer("mcp__pinfold__pinfold_recall", `Wall time: 0.1 seconds\nOutput:\n${RECALL_PENDING}`)).toBe(
      `Wall time: 0.1 seconds\nOutput:\n${part(LOG, 7, 7)}`,
    );
    expect(answer("fetch")).toBe(RECALL_PENDING);
  });

  test("is not seen in a real answer that quotes the pending text", () => {
    const quoting = step(run("make", `${LOG}\n${RECALL_PENDING}`));
    const query = { ref: viewOf("anthropic", story([quoting])).report.changes[0].ref, lines: [399, 401] };
    const answer = part(`${LOG}\n${RECALL_PENDING}`, 399, 401);
    for (const given of [answer, RECALL_PENDING]) {
      expect(viewOf("anthropic", story([quoting, asking(query, "pinfold_recall", given)])).results[1]).toBe(answer);
    }
  });

  test("stays whole where the caller has pinned it", () => {
    const later = times(12, (at) => step(run(`make ${at}`, passingLog(200, `p${at}`))));
    const told = story([first, asking({ ref, lines: "200-220" }), ...later]);
    const options = { window: 3000, score: ({ step }) => Number(step !== 2) };
    expect(viewOf("anthropic", told, options).results).not.toContain(part(LOG, 200, 220));
    expect(viewOf("anthropic", told, { ...options, pin: [4] }).results).toContain(part(LOG, 200, 220));
  });

  test("is answered through a client's one tool for all of MCP", () => {
    const input = { server_name: "pinfold", tool_name: "pinfold_recall", arguments: { ref, lines: [7, 7] } };
    expect(viewOf("anthropic", story([first, asking(input, "use_mcp_tool")])).results[1]).toBe(part(LOG, 7, 7));
  });

  test("gets advice for a bad query", () => {
    expect(viewOf("anthropic", story([first, asking({ ref: "nope" })])).results[1]).toContain("is not a ref");
  });

  test("leaves, once it is elided, a ref that still resolves", () => {
    const { results, truth } = viewOf("anthropic", story([first, asking({ ref }), ...work(4)]), { cache: false });
    expect(results[1]).toContain(`elided, ref ${ref}`);
    expect(recall(truth, { ref }).found).toBe(true);
  });

  test("gives back a picture", () => {
    const turns = [step({ name: "plot", input: {}, result: "Plotted.", image: png(800, 600) }), ...work(4)];
    const view = (more) => compact(render("anthropic", story([...turns, ...more])), { foldAt: [5] });
    const { body, report } = view([asking({ ref: view([]).report.changes[0].ref })]);
    expect(JSON.stringify(body.messages[2])).not.toContain('"image"');
    expect(JSON.stringify(body.messages.at(-1))).toContain(turns[0].calls[0].image);
    expect(report.tokensAfter - view([]).report.tokensAfter).toBeGreaterThan(600);
  });
});
