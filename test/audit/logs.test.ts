import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readRuns } from "../../src/index.js";
import { chat } from "./runs.js";
import { claude, codex, jsonl, said, toolResult, toolUse } from "./sessions.js";

const runsOf = async (records) => (await readRuns(jsonl(records))).runs;
/** Each message as the texts and ids of its blocks. */
const outline = ({ body }) =>
  body.messages.map(({ content }) => content.map((block) => block.text ?? block.id ?? `=${block.tool_use_id}`).join());

const SESSION = [
  { type: "file-history-snapshot", messageId: "1" },
  claude.user("1", null, "tâche"),
  claude.assistant("2", "1", "m1", said("looking")),
  claude.assistant("3", "2", "m1", toolUse("a")),
  claude.assistant("4", "3", "m1", toolUse("b")),
  { type: "progress", uuid: "5", parentUuid: "4" },
  claude.user("6", "4", [toolResult("b")]),
  claude.user("7", "3", [toolResult("a")]),
  claude.user("8", "7", "a reminder"),
  claude.assistant("9", "8", "m2", said("done")),
];
const SESSION_OUTLINE = ["tâche", "looking,a,b", "=b,=a,a reminder", "done"];

describe("a Claude Code session", () => {
  it("joins the blocks of a reply, and the results of parallel calls that fork from it", async () => {
    const runs = await runsOf(SESSION);
    expect(runs.map(outline)).toEqual([SESSION_OUTLINE]);
    expect(runs[0]).toMatchObject({ source: "claude-code", label: "", body: { model: "claude-opus-4-5" } });
  });

  it("follows the last branch after a rewind", async () => {
    const rewound = [claude.user("10", "9", "wrong"), claude.assistant("11", "10", "m3", toolUse("c"))];
    const again = [claude.user("13", "9", "right"), claude.assistant("14", "13", "m4", said("fine"))];
    const [run] = await runsOf([...SESSION, ...rewound, claude.user("12", "11", [toolResult("c")]), ...again]);
    expect(outline(run)).toEqual([...SESSION_OUTLINE, "right", "fine"]);
  });

  it("makes a run of each sub-agent and of each part between compactions", async () => {
    const side = [claude.user("s1", null, "explore"), claude.assistant("s2", "s1", "n1", said("found"))];
    const runs = await runsOf([
      ...SESSION.slice(0, 5),
      ...side.map((record) => ({ ...record, isSidechain: true })),
      ...SESSION.slice(5),
      { type: "system", subtype: "compact_boundary", uuid: "10", parentUuid: null, logicalParentUuid: "9" },
      claude.user("11", "10", "summary"),
      claude.assistant("12", "11", "m3", said("on")),
    ]);
    expect(runs.map((run) => [run.label, outline(run)])).toEqual([
      ["part 1", SESSION_OUTLINE],
      ["part 2", ["summary", "on"]],
      ["sub-agent 1", ["explore", "found"]],
    ]);
  });

  it("bridges a missing parent, and leaves out records written twice and errors that were never sent", async () => {
    const failed = claude.assistant("10", "9", "m3", said("API Error"));
    failed.message.model = "<synthetic>";
    const [run] = await runsOf([...SESSION, ...SESSION, failed, claude.user("12", "11", "more")]);
    expect(outline(run)).toEqual([...SESSION_OUTLINE, "more"]);
  });
});

describe("a Claude Code session that records its requests", () => {
  const shape = { system: [said("Be brief.")], tools: [{ name: "Bash", input_schema: {} }] };
  const attachment = (uuid, parentUuid, renderedRole, content) => ({
    type: "attachment",
    uuid,
    parentUuid,
    renderedRole,
    rendered: [{ content }],
  });
  const request = (id, tail) => ({
    type: "api-request",
    id,
    shapeHash: "s",
    params: { max_tokens: 9, betas: ["b"] },
    tail,
  });
  const blob = (hash, role, text) => ({ type: "api-request-blob", hash, message: { role, content: [said(text)] } });
  const session = [
    claude.user("1", null, "task"),
    attachment("2", "1", "system", "<r>date</r>"),
    attachment("3", "2", "user", "rules"),
    { type: "api-request-shape", shapeHash: "s", shape },
    blob("u1", "user", "rules, then task"),
    blob("s1", "system", "date"),
    request("r1", ["u1", "s1"]),
    { ...claude.assistant("4", "3", "m1", toolUse("a")), requestRef: "r1" },
    claude.user("5", "4", [toolResult("a")]),
    attachment("6", "5", "system", "<r>changed</r>"),
    blob("s2", "system", "changed"),
    request("r2", ["a1", "u2", "s2"]),
    { ...claude.assistant("7", "6", "m2", said("done")), requestRef: "r2" },
  ];

  it("has the system text, the tools and the messages as they were sent", async () => {
    const [run] = await runsOf(session);
    expect(outline(run)).toEqual(["rules, then task", "date", "a", "=a", "changed", "done"]);
    expect(run.body.messages.map(({ role }) => role[0]).join("")).toBe("usausa");
    expect(run.body).toMatchObject({ ...shape, max_tokens: 9 });
    expect(run.body).not.toHaveProperty("betas");
  });

  it("falls back on the attachments' own text", async () => {
    const [run] = await runsOf(session.filter(({ type }) => !/^api-request(-blob)?$/.test(type)));
    expect(outline(run)).toEqual(["task,rules", "<r>date</r>", "a", "=a", "<r>changed</r>", "done"]);
    expect(run.body).toMatchObject(shape);
  });
});

describe("a Codex CLI session", () => {
  const [task, call, output, done] = [codex.user("task"), codex.call("a"), codex.output("a"), codex.assistant("done")];
  const session = [
    { type: "session_meta", payload: { base_instructions: { text: "Be brief." } } },
    { type: "turn_context", payload: { model: "gpt-5" } },
    { type: "event_msg", payload: { type: "user_message", message: "task" } },
    ...[task, { type: "ghost_snapshot" }, call, output, done].map(codex.item),
  ];
  const inputs = async (records) => (await runsOf(records)).map(({ body }) => body.input);

  it("is the items that were sent, with the model and the instructions", async () => {
    const [run] = await runsOf(session);
    expect(run.body).toEqual({ model: "gpt-5", instructions: "Be brief.", input: [task, call, output, done] });
  });

  it("has the instructions once where they are an item too", async () => {
    const item = { ...codex.user("Be brief."), role: "developer" };
    const logged = codex.item({ ...item, internal_chat_message_metadata_passthrough: { turn_id: "t" } });
    const [run] = await runsOf(session.toSpliced(1, 0, logged));
    expect(run.body).toEqual({ model: "gpt-5", input: [item, task, call, output, done] });
  });

  it("goes on from the new history after a compaction", async () => {
    const after = async (payload) => (await inputs([...session, { type: "compacted", payload }, codex.item(done)]))[1];
    expect(await after({ message: "", replacement_history: [codex.user("new")] })).toEqual([codex.user("new"), done]);
    expect(await after({ message: "summary" })).toEqual([task, codex.user("summary"), done]);
  });

  it("forgets the turns that were rolled back", async () => {
    const undone = [codex.item(codex.user("oops")), codex.item(done)];
    const event = { type: "event_msg", payload: { type: "thread_rolled_back", num_turns: 1 } };
    expect(await inputs([...session, ...undone, event])).toEqual([[task, call, output, done]]);
  });

  it("is read in its early form too", async () => {
    const header = [{ id: "1", timestamp: "2025-08-01", instructions: null }, { record_type: "state" }];
    expect(await inputs([...header, task, done])).toEqual([[task, done]]);
  });
});

describe("a file as it is really saved", () => {
  const text = jsonl(SESSION);
  it.each([
    ["with a byte order mark and CRLF", Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`), []],
    ["gzipped", gzipSync(text), []],
    ["in UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le"), []],
    ["in big-endian UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le").swap16(), []],
    ["torn inside its last character", Buffer.from(`${text}{"type":"user","message":"é`).subarray(0, -1), [11]],
    ["cut at its start", Buffer.from(text.slice(10)), [1]],
  ])("gives the same run %s", async (_, bytes, skipped) => {
    const { runs, skippedLines } = await readRuns(bytes);
    expect([runs.map(outline), skippedLines]).toEqual([[SESSION_OUTLINE], skipped]);
  });

  it("keeps a request's numbers that JavaScript would round, as a body or as lines", async () => {
    const message = '{"role":"user","content":"Hi","id":12345678901234567891}';
    for (const text of [`[${message}]`, `${message}\n{"role":`]) {
      const { runs, stringify } = await readRuns(text);
      expect(stringify(runs[0].body)).toBe(`[${message}]`);
    }
  });

  it("may be a request, on one line or many, or its messages as lines", async () => {
    const body = chat([["bash", { command: "ls" }, "a"]]);
    for (const indent of [0, 2])
      expect((await readRuns(JSON.stringify(body, null, indent))).runs[0].body).toEqual(body);
    expect((await runsOf(body.messages))[0].body).toEqual(body.messages);
  });

  it.each([
    [gzipSync(text).subarray(0, 60), /gzip data is damaged/],
    [new Uint8Array([0x28, 0xb5, 0x2f, 0xfd, 0]), /zstd -d/],
    [new Uint8Array([0x89, 0x50, 0, 0]), /binary/],
    ["", /empty/],
    ['{\n  "messages": [\n    {"role": "user"}\n  ],\n}', /not JSON.*line 5/],
    ['{"level":"info"}\n{"level":"warn"}', /the first has the fields \{level\}/],
    [5, /expected a string/],
  ])("is refused with its cause: %#", async (file, cause) => {
    await expect(readRuns(file, "my.log")).rejects.toMatchObject({
      path: "my.log",
      message: expect.stringMatching(cause),
    });
  });
});
