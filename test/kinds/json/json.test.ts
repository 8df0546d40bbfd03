import { expect, test } from "vitest";
import { estimateTokens } from "../../../src/index.js";
import { checkText } from "../../promises/faithful.js";
import { times } from "../../support/random.js";
import { passingLog } from "../../support/texts.js";
import { answering, paragraph, word } from "../answer.js";

const LIST = ["list_boats", {}] as const;
const boat = (id) => ({
  id,
  owner: id === 612 ? "Ines Okafor" : `${word(id)}${id}`,
  berth: { state: id === 300 ? "flooded" : id % 4 ? "taken" : "free" },
  ...(id === 800 && { arrears: 40 }),
});
const ANSWER = { total: 1000, boats: times(1000, boat), next: "c-77" };
const python = (text) =>
  `meta=None content=[TextContent(type='text', text='${text.replace(/[\\']/g, "\\$&").replaceAll("\n", "\\n")}', annotations=None)] isError=False`;

const WRAPPINGS = {
  "by itself": [(json) => json, (view) => view],
  "in an MCP envelope": [
    (text) => JSON.stringify({ content: [{ type: "text", text }] }),
    (view) => JSON.parse(view).content[0].text,
  ],
  "in a string": [(body) => JSON.stringify({ status: 200, body }), (view) => JSON.parse(view).body],
  "between words": [
    (json) => `Boats:\n${json}\nPass next for more.`,
    (view) => /^Boats:\n(.*)\nPass next for more.$/s.exec(view)[1],
  ],
  "as Python prints it": [python, (view) => view.split("'''")[1]],
};

test.each(Object.keys(WRAPPINGS))(
  "long JSON %s stays valid, with its cursor and the records that stand out",
  (name) => {
    const [wrap, unwrap] = WRAPPINGS[name];
    const { view, kind, recalled } = answering("Where is Ines Okafor?", LIST, wrap(JSON.stringify(ANSWER, null, 2)));
    const { boats, ...rest } = JSON.parse(unwrap(view));
    expect([kind, rest]).toEqual(["json", { total: 1000, next: "c-77" }]);
    expect(boats).toEqual(expect.arrayContaining([0, 300, 612, 800, 999].map(boat)));
    expect(view).toContain(
      "of all 1000 items (id: least 0, greatest 999; berth.state: 750 taken, 249 free, 1 flooded)",
    );
    expect(view.match(/\[pinfold/g)).toHaveLength(1);
    checkText(JSON.stringify(ANSWER), unwrap(view), { packings: ["json"], above: 0 });

    const [, section, first] = /by section: (\S*boats (\d+)-\d+)/.exec(view);
    expect(recalled({ section }).split("\n")[0]).toBe(`${first}: ${JSON.stringify(boat(first - 1))}`);
    expect(recalled({ search: '"state": "free"' })).toMatch(
      /^\[pinfold: 249 of 1000 items of boats match\]\n1: \{"id":0,/,
    );
  },
);

test("a record with the caller's failure word is kept, in a list and in lines", () => {
  const boats = times(3000, (id) => ({ id, note: `${word(id)}${id === 1717 ? " adrift" : id}` }));
  for (const text of [JSON.stringify(boats), boats.map((one) => JSON.stringify(one)).join("\n")]) {
    expect(answering("Hi.", LIST, text).view).not.toContain("adrift");
    expect(answering("Hi.", LIST, text, { failures: ["adrift"] }).view).toContain("adrift");
  }
});

test("lines of JSON on one line are its items", () => {
  expect(answering("Hi.", LIST, JSON.stringify(ANSWER)).recalled({ lines: "5-5" })).toBe(
    `5: ${JSON.stringify(boat(4))}`,
  );
});

test("a long map keeps the keys that lead to the next page", () => {
  const entries = times(4000, (at) => (at === 2000 ? ["nextPageToken", "t9"] : [`k${at}`, word(at)]));
  expect(JSON.parse(answering("Hi.", LIST, JSON.stringify(Object.fromEntries(entries))).view).nextPageToken).toBe("t9");
});

test("each of a few long results stays, cut as the page that it is", () => {
  const text = (id) =>
    times(60, (at) => (id === 7 && at === 30 ? "Diesel is sold on weekdays." : paragraph(at))).join("\n\n");
  const results = JSON.parse(
    answering("Can I buy diesel?", LIST, JSON.stringify(times(10, (id) => ({ id, text: text(id) }))), {
      maxFileTokens: 16_000,
    }).view,
  );
  expect(results.map(({ id }) => id)).toEqual(times(10, Number));
  expect(results[7].text).toContain("Diesel is sold");
});

test("a log in JSON is cut as a log, and recalled by its own lines", () => {
  const output = `${passingLog(400)}\nFAIL mooring: expected 14\n${passingLog(400, "late")}`;
  const { view, recalled } = answering(
    "Test it.",
    ["bash", { command: "npm test" }],
    JSON.stringify({ output, exit_code: 1 }),
  );
  expect(JSON.parse(view).output).toContain("FAIL mooring");
  expect(estimateTokens(view)).toBeLessThanOrEqual(1200);
  expect(recalled({ lines: [401, 401] })).toBe("FAIL mooring: expected 14");
});

const INDENTED = `{\n    "id": 12345678901234567890,\n    "fee": 1.50,\n    "rules": "${paragraph(1, 12)}",\n    "port": "\\u6e2f\\u53e3",\n    "note": "a \\"b\\":  c",\n    "tags": [\n        1e3\n    ]\n}`;

test("packing takes out white space, and leaves numbers and strings as written", () => {
  expect(answering("Hi.", LIST, INDENTED).view).toBe(
    `{"id":12345678901234567890,"fee":1.50,"rules":"${paragraph(1, 12)}","port":"\\u6e2f\\u53e3","note":"a \\"b\\":  c","tags":[1e3]}`,
  );
});

test("JSON that a client cut short is packed as far as it goes", () => {
  const short = (indent) => JSON.stringify(times(20, boat), null, indent).split("thimble9")[0];
  expect(answering("Hi.", LIST, short(4)).view).toBe(short(0));
});

test.each([
  ["read_file", { path: ".babelrc" }, INDENTED],
  ["bash", { command: "git show HEAD:port.json" }, INDENTED],
  [
    "run_tool",
    { name: "get", args: { path: "port.json" } },
    JSON.stringify({ content: [{ type: "text", text: INDENTED }] }),
  ],
])("a file that comes by %s %j is never packed", (tool, input, text) => {
  expect(answering("Hi.", [tool, input], text).view).toBe(text);
});

test("without packing, a cut keeps the layout", () => {
  const { view } = answering("Hi.", LIST, JSON.stringify(ANSWER, null, 2), { pack: false });
  expect(view).toContain('{\n  "total": 1000,\n  "boats": [\n    {\n      "id": 0,');
  expect(JSON.parse(view).next).toBe("c-77");
});

test("lists that are columns keep the same places", () => {
  const columns = { owner: times(5000, (id) => boat(id).owner), fee: times(5000, (id) => 70_000 + id) };
  const { owner, fee } = JSON.parse(answering("What does Ines Okafor pay?", LIST, JSON.stringify(columns)).view);
  expect(fee[owner.indexOf("Ines Okafor")]).toBe(70_612);
});

test.each([
  ["jq prints", times(1000, (id) => JSON.stringify(boat(id), null, 2)).join("\n"), JSON.stringify(boat(612), null, 2)],
  ["Python prints", `[${times(3000, (id) => `(${id}, '${boat(id).owner}')`).join(", ")}]`, "(612, 'Ines Okafor')"],
])("records as %s them keep the one asked about", (_, text, record) => {
  expect(answering("Where is Ines Okafor?", LIST, text).view).toContain(record);
});

test("a long list stays JSON, wherever in a record the part that is read first ends", () => {
  const rest = times(1500, (id) => ({ id, state: word(id) }));
  for (let length = 0; length < 35; length++) {
    const { view } = answering("Hi.", LIST, JSON.stringify([{ id: "x".repeat(length) }, ...rest]));
    expect(JSON.parse(view).join()).toContain("of all 1501 items");
  }
});
