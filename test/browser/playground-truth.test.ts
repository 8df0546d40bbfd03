// The page says what the command and the library say.
import { execSync } from "node:child_process";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { compact, recall } from "../../src/index.js";
import { chat, source } from "../audit/runs.js";
import { at, charged, claude, jsonl, said, toolResult } from "../audit/sessions.js";
import { FILE, GONE, ORDERS, REPEATS, RESULTS, wordsIn } from "../playground/inputs.js";
import { CRM, RECALL } from "../support/tools.js";
import {
  besideFiles,
  button,
  chosenOptions,
  copied,
  drop,
  FAILURE,
  figure,
  isFocused,
  LOG,
  legend,
  number,
  page,
  paste,
  pick,
  press,
  pressPaste,
  recalled,
  requestOf,
  runCopiedCode,
  settled,
  slider,
  title,
  viewSide,
  visit,
} from "./support/playground.js";

/** The agent reads files, is away until the cache has expired, and edits the first. The log lacks the system text. */
function sessionOf(agent: string, files: number) {
  const read = (n: number) => ["Read", { file_path: `/app/f${n}.ts` }, source(`${agent}${n}`, 300)];
  const edit = ["Edit", { file_path: "/app/f0.ts", old_string: `${agent}0Value200 = 200 * 7`, new_string: "0" }, "ok"];
  const steps = [...Array.from({ length: files }, (_, n) => read(n)), ["Bash", { command: "npm test" }, LOG], edit];
  const turn = (n: number, block) =>
    charged(claude.assistant(`${agent}a${n}`, `${agent}u${n}`, `${agent}m${n}`, block), [
      5,
      20_000 + 4000 * n,
      4000,
      90,
    ]);
  const records = steps.flatMap(([name, input, result], n) => [
    at(n < files ? n : 7200 + n, turn(n, { type: "tool_use", id: `${agent}t${n}`, name, input })),
    at(
      n < files - 1 ? n : 7200 + n,
      claude.user(`${agent}u${n + 1}`, `${agent}a${n}`, [toolResult(`${agent}t${n}`, result)]),
    ),
  ]);
  return [at(0, claude.user(`${agent}u0`, null, "Fix it.")), ...records, at(7300, turn(steps.length, said("Done.")))];
}
const NAME = "it's a session.jsonl";
const SESSION = jsonl([
  ...sessionOf("main", 8),
  ...sessionOf("scout", 2).map((record) => ({ ...record, isSidechain: true, agentId: "scout" })),
]);

async function choose(label: string, option) {
  await page.getByLabel(label, { exact: true }).selectOption(option);
  await settled();
}

describe("a session", () => {
  function audited(command: string) {
    const line = command.replace("pinfold", `"$NODE" "$CLI"`);
    const env = { ...process.env, NODE: process.execPath, CLI: resolve("dist/cli.js") };
    return besideFiles({ [NAME]: SESSION }, (cwd) => JSON.parse(execSync(`${line} --json`, { cwd, env }).toString()));
  }

  async function expectFigures({ runs, total, bill }, part: number) {
    const run = runs[part];
    const tally = ({ hidden, total }) => (total > 0 ? `${hidden} of ${total} ` : "– no ");
    const dollars = (amount: number) => `$${amount.toFixed(run.bill.dollars < 1 ? 3 : 2)}`;
    expect(await page.getByLabel("All requests").locator(".figures dd").allTextContents()).toEqual(
      [
        `% ${number(run.tokensBefore)} → ${number(run.tokensAfter)}`,
        `% ${number(run.costBefore)} → ${number(run.costAfter)}`,
        ...[run.edits, run.actions, run.failures, run.rereads].map(tally),
      ].map((text) => expect.stringContaining(text)),
    );
    expect(await figure("The bill")).toBe(dollars(run.bill.dollars));
    for (const preset of ["safe", "balanced", "lean"])
      expect(await figure(`With ${preset}`)).toBe(dollars(run.bill.presets[preset].dollars));
    expect(await page.locator(".total").innerText()).toContain(
      `${total.requests} requests, ${number(total.tokensBefore)} → ${number(total.tokensAfter)} tokens sent, and a bill of $${bill.dollars.toFixed(bill.dollars < 1 ? 3 : 2)}`,
    );
  }

  test("has the figures of pinfold audit, with its pauses and the text that it lacks", async () => {
    await visit();
    await pick(NAME, SESSION);
    const expected = audited(`pinfold audit "${NAME}"`);
    const { edits, series } = expected.runs[0];
    expect([edits.hidden, series[0].tokensBefore > 20_000]).toEqual([1, true]);
    await expectFigures(expected, 0);

    // Each request below is the one that was audited, also before the pause.
    await press("Request", "Home");
    for (const { tokensRecorded, tokensAfter } of series) {
      const sizes = (await page.locator(".columns").innerText()).match(/[\d,]+(?= tokens)/g);
      expect(sizes).toEqual([tokensRecorded, tokensAfter].map(number));
      await press("Request", "ArrowRight");
    }
    await press("Request", "ArrowLeft");
    expect(await runCopiedCode({ [NAME]: SESSION })).toBe(await copied("view"));
  });

  test("keeps its preset and window in another part, and names the command for them", async () => {
    await visit();
    await pick(NAME, SESSION);
    await choose("Preset", { label: "lean: hides more" });
    await press("Window", ...Array(8).fill("ArrowLeft"));
    await press("Keep the newest", "Home");
    await choose("Run", { index: 1 });
    expect(await page.getByLabel("Preset").locator(":checked").innerText()).toMatch(/^lean/);
    expect(await slider("Window").getAttribute("aria-valuetext")).toBe("48,000 tokens");
    expect(await chosenOptions()).toMatchObject({ preset: "lean", window: 48_000, keepSteps: 1 });
    await expectFigures(audited((await page.locator(".glossary code").textContent())!), 1);
  });
});

describe("a tool's result", () => {
  async function ask(question: string) {
    await page.getByLabel("The user's question").fill(question);
    await settled();
  }

  async function tryRecall(fields: Record<string, string>) {
    await button("Reset").click();
    for (const [name, value] of Object.entries(fields)) await page.getByLabel(name, { exact: true }).fill(value);
    await button("Recall").click();
    await settled();
    return (await page.locator(".answer pre").textContent())!;
  }

  test("of each kind is shown as compact shows it after the question", async () => {
    await visit();
    const kinds = {
      "hives.html": "page",
      "orders.csv": "table",
      "orders.json": "json",
      "pods.yaml": "yaml",
      "change.diff": "diff",
    };
    for (const [name, kind] of Object.entries(kinds)) {
      await drop(name, RESULTS[name]);
      const shown = wordsIn((await viewSide()).join());
      const hidden = wordsIn(RESULTS[name]).filter((word) => !shown.includes(word));
      const wanted = hidden[hidden.length >> 1];
      await ask(`What of ${wanted}?`);
      const { content } = compact(requestOf(RESULTS[name], `What of ${wanted}?`)).body.at(-1);
      expect(await page.locator(".kind").innerText()).toBe(kind);
      expect((await viewSide()).join("\n")).toBe(content.trimEnd());
      expect(wordsIn(content)).toContain(wanted);
    }
    expect(await runCopiedCode({ "change.diff": RESULTS["change.diff"] })).toBe(await copied("view"));
  });

  test("is queried and searched by recall, and what is pasted into a field stays there", async () => {
    await visit();
    await paste(RESULTS["orders.json"]);
    await page.getByLabel("The user's question").focus();
    await pressPaste("Which city buys most?");
    await settled();
    expect([await title(), await page.getByLabel("The user's question").inputValue()]).toEqual([
      "Pasted text",
      "Which city buys most?",
    ]);

    const oslo = ORDERS.filter(({ city, amount }) => city === "Oslo" && amount > 500);
    const sum = oslo.reduce((total, { amount }) => total + amount, 0);
    const query = { where: "amount > 500", groupBy: "city", stats: "amount", sort: "sum desc" };
    const answer = await tryRecall(query);
    expect(answer).toContain(`Oslo: rows ${oslo.length}; amount: count ${oslo.length}, sum ${sum},`);
    const request = requestOf(RESULTS["orders.json"]);
    const [{ ref }] = compact(request).report.changes;
    expect(answer).toBe(recall(request, { ref, ...query } as never).text);
    expect(await tryRecall({ sort: "amount desc", limit: "1", columns: "city, amount" })).toMatch(
      /\ncity \| amount\n\S+ \| 999$/,
    );
    expect(await tryRecall({ search: ORDERS[1200].id })).toContain(ORDERS[1200].city);
    expect(await tryRecall({ stats: "price" })).toMatch(/price.*amount/);

    const first = await tryRecall({});
    await button("Next page").click();
    await settled();
    const offset = Number(/offset (\d+)/.exec(first)![1]);
    expect(await page.locator(".answer pre").textContent()).toBe(recall(request, { ref, offset }).text);
  });

  test("reads the same however it was saved, and asks for an encoding that it cannot know", async () => {
    await visit();
    const csv = RESULTS["orders.csv"];
    const expected = compact(requestOf(csv)).body.at(-1).content;
    const utf16 = () => Buffer.from(`\uFEFF${csv}`, "utf16le");
    for (const [name, bytes] of Object.entries({
      "mark.csv": `\uFEFF${csv}`,
      "le.csv": utf16(),
      "be.csv": utf16().swap16(),
    })) {
      await pick(name, bytes);
      expect(await copied("view")).toBe(expected);
    }
    await pick("excel.csv", Buffer.from(csv, "latin1"));
    expect(await page.locator(".warning").innerText()).toContain("1,600 unreadable characters");
    await page.getByLabel("It was saved as").selectOption("windows-1252");
    await page.locator(".warning").waitFor({ state: "detached" });
    await settled();
    expect([await copied("view"), await runCopiedCode()]).toEqual([expected, expected]);
  });

  test("may be what looks like a run, or of another kind, if the user says so", async () => {
    await visit();
    await paste(JSON.stringify(chat([["bash", {}, "ok"]])));
    await button("Read it as a tool's result").click();
    await page.getByLabel("The user's question").waitFor();
    await button("Read it as a run").click();
    await slider("Request").waitFor();

    await paste('{"name":"shop"}');
    await button("Read it as a run").click();
    expect(await page.getByRole("alert").innerText()).toMatch(/messages: missing/);
    await choose("Kind", "file");
    expect(await page.locator(".kind").innerText()).toBe("file");
  });

  test("counts as omitted no line that only lost an escape", async () => {
    await visit();
    await pick("colours.log", RESULTS["colours.log"]);
    const shown = (await copied("view")).split("\n").filter((line) => !line.startsWith("[pinfold:"));
    expect(shown).toContain("");
    expect(await figure("Lines omitted")).toBe(number(1801 - shown.length));
    expect(await page.locator(".same").count()).toBe(shown.length);
  });
});

describe("a marker opens what it stands for", () => {
  async function open(words: string | RegExp) {
    const marker = page.locator(".marker", { hasText: words }).first();
    const range =
      /(\d+)-(\d+)/
        .exec(await marker.innerText())
        ?.slice(1)
        .map(Number) ?? [];
    await marker.click();
    await settled();
    const [lines, gutter] = [
      await recalled(),
      await page.locator(".recalled .line").first().getAttribute("data-gutter"),
    ];
    await button("Close").click();
    return { range, lines, gutter };
  }

  test("in a result: passages, items, rows, hits and characters", async () => {
    await visit();
    await pick("hives.html", RESULTS["hives.html"]);
    await page.getByLabel("The user's question").fill("When is the straw put on, before the frost?");
    await settled();
    const [before, after] = (await copied("view")).split(/\[pinfold: passages [^\]]*\]/).map(wordsIn);
    const all = wordsIn(RESULTS["hives.html"]);
    const { lines } = await open(/passages \d/);
    const hidden = all.slice(before.length, all.indexOf(after[0]));
    expect(hidden.length).toBeGreaterThan(10);
    expect([wordsIn(lines.join()), lines.join().includes("<p>")]).toEqual([hidden, false]);

    await pick("orders.json", RESULTS["orders.json"]);
    const items = await open("items ");
    expect([items.lines[0], items.gutter]).toEqual([JSON.stringify(ORDERS[items.range[0] - 1]), `${items.range[0]}`]);

    for (const [name, words] of [
      ["orders.csv", "rows"],
      ["hits.txt", "hits"],
    ]) {
      await pick(name, RESULTS[name]);
      const { range, lines } = await open(words);
      expect(lines.slice(0, 500)).toEqual(
        RESULTS[name]
          .split("\n")
          .slice(range[0] - 1, range[1])
          .slice(0, 500),
      );
    }

    await pick("long-line.log", RESULTS["long-line.log"]);
    const cut = (await viewSide()).find((line) => line.startsWith("ERROR"))!;
    const {
      lines: [characters],
    } = await open("characters omitted");
    expect(RESULTS["long-line.log"].split("\n")).toContain(cut.replace(/\[pinfold: [^\]]*\]/, characters));
  });

  test("in a run: a pointer, a state's changes, a stub, and the read that a client calls unchanged", async () => {
    await visit();
    await paste(JSON.stringify(REPEATS));
    expect((await open("the same as shown above")).lines).toEqual(FILE.split("\n"));
    await press("Request", "ArrowLeft");
    expect((await open("no longer here")).lines).toEqual(GONE);

    const file = source("a", 300);
    const unchanged =
      "File unchanged since last read. The content from the earlier Read tool_result in this conversation is still current — refer to that instead of re-reading.";
    const steps = [
      ["Read", { file_path: "/a.ts" }, file],
      ...[1, 2, 3].map((n) => ["Bash", { command: `echo ${n}` }, "ok"]),
    ];
    await paste(JSON.stringify(chat([...steps, ["Read", { file_path: "/a.ts" }, unchanged]], "")));
    await press("Request", "ArrowLeft");
    await page.getByLabel("Fold here").check();
    await press("Request", "End");
    expect((await open("elided")).lines).toEqual(file.split("\n"));
    expect((await open("that earlier read")).lines).toEqual(file.split("\n"));

    await page.locator(".entry.elided").getByRole("button", { name: "Try a recall" }).click();
    await page.getByLabel("search", { exact: true }).fill("aValue250 ");
    await page.keyboard.press("Enter");
    expect(await page.locator(".answer pre").textContent()).toContain("250 * 7");
  });
});

test("cut-off JSON that is pasted twice gets a message, and the run stays", async () => {
  await visit();
  await pick(NAME, SESSION);
  const before = await legend("view");
  for (const [index, text] of [JSON.stringify(chat([]), null, 2), RESULTS["orders.json"]].entries()) {
    await pressPaste(text.slice(0, -20));
    await page
      .getByRole("alert")
      .getByText(`Pasted text${index ? " 2" : ""}: not JSON`)
      .waitFor();
  }
  await press("Request", "Home", "End");
  expect([await title(), await legend("view")]).toEqual([NAME, before]);
  await button("Open it as a tool's result").click();
  await page.getByLabel("The user's question").waitFor();
});

test("the copied code keeps a 64-bit integer, and so the view and its ref", async () => {
  await visit();
  const request = {
    contents: [
      { role: "user", parts: [{ text: "List the orders." }] },
      { role: "model", parts: [{ functionCall: { name: "orders", args: { shop: "BIG" } } }] },
      { role: "user", parts: [{ functionResponse: { name: "orders", response: { shop: "BIG", orders: ORDERS } } }] },
    ],
  };
  const text = JSON.stringify(request).replaceAll('"BIG"', "12345678901234567891");
  await pick("big.json", text);
  const view = await copied("view");
  expect(view.match(/1234567890\w+/g)).toEqual(Array(2).fill("12345678901234567891"));
  expect(await runCopiedCode({ "big.json": text })).toBe(view);
  const drawn = await page.locator(".comparison").innerText();
  expect(drawn).toContain(/ref r1-\w+/.exec(view)![0]);
  expect([...new Set(drawn.match(/1234567890\w+/g))]).toEqual(["12345678901234567891"]);
});

test("the view's parts show when the tools are the problem, and what lazy tools make of it", async () => {
  await visit();
  const tools = [...CRM, RECALL].map(({ schema, ...rest }) => ({
    type: "function",
    function: { ...rest, parameters: schema },
  }));
  const request = { ...chat([["crm_find_order", {}, "None."]], ""), tools };
  await paste(JSON.stringify(request));
  const shown = () => page.locator(".spent span b").allInnerTexts();
  const partsOf = (options) => {
    const { system, tools, messages, results } = compact(request, options).report.parts;
    return [system, tools, messages, results].map(number);
  };
  expect(await shown()).toEqual(partsOf({}));
  await page.getByText("More options").click();
  await choose("Tools", { label: "lazy: loaded by need" });
  expect(await shown()).toEqual(partsOf({ tools: { "*": { lazy: true } } }));
  expect(await shown()).not.toEqual(partsOf({}));
});

test("the focus stays among the options after Clear", async () => {
  await visit();
  await button("Clear").press("Enter");
  await button("Clear").waitFor({ state: "detached" });
  expect(await isFocused(page.getByLabel("Fold", { exact: true }))).toBe(true);
});

test("a phone shows line numbers", async () => {
  await visit({ viewport: { width: 360, height: 640 } });
  const line = page.locator(".same .line:visible", { hasText: FAILURE });
  const gutter = await line.evaluate((element) => getComputedStyle(element, "::before").content);
  expect(gutter.replace(/\D/g, "")).toBe(String(LOG.split("\n").indexOf(FAILURE) + 1));
});
