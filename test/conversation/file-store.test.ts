import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, expect, test } from "vitest";
import { fileStore } from "../../src/conversation/file-store.js";
import { openConversation } from "../../src/conversation/index.js";
import { storeContract } from "./support/contract.js";
import { RUN_ID, say } from "./support/history.js";
import {
  expectReleased,
  RELEASED_FILE_NAME,
  RELEASED_ID,
  SAVED,
  RELEASED_TEXT as VERSION_1,
} from "./support/released.js";
import { expectRun, filesOf, RELEASES } from "./support/released-run.js";

const root = mkdtempSync(join(tmpdir(), "pinfold-"));
afterAll(() => rmSync(root, { recursive: true }));

storeContract("the file store", () => fileStore(join(root, "not", "made", "yet")));

function openFile(content: string | Buffer) {
  const folder = mkdtempSync(join(root, "case-"));
  const path = join(folder, RELEASED_FILE_NAME);
  writeFileSync(path, content);
  return { path, conversation: openConversation(fileStore(folder), RELEASED_ID) };
}

test.each([
  ["as it was written", VERSION_1],
  ["saved on Windows", `\ufeff${VERSION_1.replaceAll("\n", "\r\n")}`],
  ["without its last line end", VERSION_1.trimEnd()],
  ["with blank lines", `\n${VERSION_1.replaceAll("\n", "\n\n")}`],
  ["respaced by another program", VERSION_1.replaceAll('":', '": ')],
])("opens and continues a version 1 log %s", async (_, content) => {
  await expectReleased(openFile(content).conversation);
});

test("writes version 1 as it is on record, with fields that its first reader ignores", async () => {
  const { path, conversation } = openFile("");
  await conversation.append(SAVED.messages.slice(0, 3), { at: 0 });
  await conversation.appendSummaries(SAVED.summaries, { at: 0 });
  await conversation.append(SAVED.messages.slice(3), { at: 3 });
  const added = /"generation":"\w+","offset":\d+,"updated":\d+,"format":"[\w-]+",|\{"index":-1,"id":"Team\/saved"\}\n/g;
  expect(readFileSync(path, "utf8").replace(added, "")).toBe(VERSION_1);
});

test("a last line torn at any byte loses nothing before it, and the log goes on", async () => {
  const whole = Buffer.from(VERSION_1);
  const lastLine = whole.lastIndexOf("\n", -2) + 1;
  for (let end = lastLine; end < whole.length - 1; end++) {
    const { conversation } = openFile(whole.subarray(0, end));
    expect(await conversation.append([say([{ text: "Again." }])], { at: 3 })).toBe(4);
    expect((await conversation.log()).messages).toStrictEqual([
      ...SAVED.messages.slice(0, 3),
      say([{ text: "Again." }]),
    ]);
  }
});

test.each([
  ["a damaged line before others", VERSION_1.replace('"text":"It', '"text:"It'), "damaged_log", /entry 1 is missing/],
  ["a later version", VERSION_1.replaceAll('"version":1', '"version":3'), "unknown_version", /version 3.*upgrade/],
  ["another program's JSONL", '{"role":"user","content":"hello"}\n', "damaged_log", /not what pinfold wrote/],
  ["UTF-16", Buffer.from(`\ufeff${VERSION_1}`, "utf16le"), "damaged_log", /UTF-8/],
])("refuses a file with %s, and leaves it as it is", async (_, content, code, message) => {
  const { path, conversation } = openFile(content);
  const refusal = { code, message: expect.stringMatching(message) };
  await expect(conversation.log()).rejects.toMatchObject(refusal);
  await expect(conversation.append([say("a")], { at: 0 })).rejects.toMatchObject(refusal);
  expect(readFileSync(path)).toEqual(Buffer.from(content));
});

test("opens a log of pinfold 0.1 that is longer than any string, and refuses to add to it", async () => {
  const { path, conversation } = openFile("");
  const picture = "A".repeat(20 * 2 ** 20);
  for (let index = 0; index < 26; index++) {
    const head = `{"version":1,"index":${index},"kind":"messages","messages":${index + 1},"summaries":0`;
    appendFileSync(path, `${head},"items":[{"role":"user","content":"Look.","picture":"${picture}"}]}\n`);
  }
  const { messages } = await conversation.log();
  expect(messages.map((message) => message.picture === picture)).toEqual(Array(26).fill(true));
  await expect(conversation.append([say("More.")], { at: 26 })).rejects.toMatchObject({ code: "limit_exceeded" });
  rmSync(path);
});

test.each(RELEASES)("opens, continues and rewinds a file of %s, whose id it then knows", async (release) => {
  const folder = mkdtempSync(join(root, "case-"));
  const [[file, content]] = filesOf(release, /jsonl/);
  writeFileSync(join(folder, file), content);
  expect(await fileStore(folder).list()).toEqual([{ id: undefined, file, messages: 7 }]);
  await expectRun(openConversation(fileStore(folder), RUN_ID));
  expect(await fileStore(folder).list()).toMatchObject([{ id: RUN_ID, file, messages: 5 }]);
});

test("lists old files by the ids that their names prove, and says which files it cannot read", async () => {
  const folder = join(root, "listed");
  const store = fileStore(folder);
  expect(await store.list()).toEqual([]);
  await openConversation(store, "Chat7").append([say("a")], { at: 0 });
  const [named] = readdirSync(folder);
  const copy = `Copy.${"0".repeat(32)}.jsonl`;
  writeFileSync(join(folder, copy), readFileSync(join(folder, named)));
  writeFileSync(join(folder, named), VERSION_1);
  for (const name of ["notes.jsonl", "notes.txt"]) writeFileSync(join(folder, name), "To do\n");
  expect((await store.list()).toSorted((a, b) => a.messages - b.messages)).toMatchObject([
    { id: "notes", messages: 0, error: expect.stringContaining("not a conversation") },
    { id: undefined, file: copy, messages: 1 },
    { id: "Chat7", messages: 4 },
  ]);
  await openConversation(store, "notes").delete();
  expect(readdirSync(folder)).not.toContain("notes.jsonl");
});

const claimed = (time: number) => `${VERSION_1}{"version":2,"index":3,"deleting":${time},"by":"other"}\n`;

test("a delete that died before it removed the file has happened, and the id can be used again", async () => {
  const { path, conversation } = openFile(claimed(Date.now() - 60_000));
  expect([await conversation.position(), await fileStore(dirname(path)).list()]).toEqual([0, []]);
  await conversation.append([say("new")], { at: 0 });
  expect((await conversation.log()).messages).toEqual([say("new")]);
  expect(readFileSync(path, "utf8")).not.toContain("café");
});

test("a new conversation waits for a delete that is under way, which would remove it too", async () => {
  const content = claimed(Date.now());
  const { path, conversation } = openFile(content);
  const appended = conversation.append([say("new")], { at: 0 });
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect(readFileSync(path, "utf8")).toBe(content);
  rmSync(path);
  await appended;
  expect((await conversation.log()).messages).toEqual([say("new")]);
});

test("no id leaves the folder", async () => {
  const folder = mkdtempSync(join(root, "case-"));
  await openConversation(fileStore(join(folder, "inner")), "../outside").append([say("a")], { at: 0 });
  expect(readdirSync(folder)).toEqual(["inner"]);
});

test("processes that race and are killed leave every acknowledged message once, in order", async () => {
  const folder = mkdtempSync(join(root, "case-"));
  async function appendUntilKilled(name: string, count: number) {
    const script = "test/conversation/support/appender.mjs";
    const child = spawn(process.execPath, [script, folder, name], { stdio: ["ignore", "pipe", "inherit"] });
    const exit = once(child, "exit");
    const acknowledged: string[] = [];
    for await (const line of createInterface(child.stdout))
      if (acknowledged.push(line) === count) child.kill("SIGKILL");
    expect((await exit)[1]).toBe("SIGKILL");
    return acknowledged;
  }

  const writers: string[][] = [];
  for (const round of ["a", "b", "c"]) {
    writers.push(...(await Promise.all([7, 15, 24].map((count) => appendUntilKilled(`${round}${count}`, count)))));
  }
  const { messages } = await openConversation<{ name: string }>(fileStore(folder), "shared").log();
  const names = messages.map(({ name }) => name);
  expect(new Set(names).size).toBe(names.length);
  for (const acknowledged of writers) expect(names.filter((name) => acknowledged.includes(name))).toEqual(acknowledged);
});
