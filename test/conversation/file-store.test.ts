import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { afterAll, expect, test } from "vitest";
import { fileStore } from "../../src/conversation/file-store.js";
import { openConversation } from "../../src/conversation/index.js";
import { storeContract } from "./support/contract.js";
import { say } from "./support/history.js";
import {
  expectReleased,
  RELEASED_FILE_NAME,
  RELEASED_ID,
  SAVED,
  RELEASED_TEXT as VERSION_1,
} from "./support/released.js";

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
