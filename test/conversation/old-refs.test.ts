// Version 0.1.0 hashed less of a result that cites sources, and of some calls. Stored logs hold the refs that it gave.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { memoryStore, openConversation } from "../../src/conversation/index.js";

const [{ body, refs }] = JSON.parse(readFileSync("test/formats/refs-0.1.0.json", "utf8"));
const [OF_RESULT, OF_STEP] = ["r1-0cwjgg", "s2-45wi59"];

async function stored(messages) {
  const conversation = openConversation(memoryStore(), "saved");
  await conversation.append(messages, { at: 0 });
  return conversation;
}

test.each([OF_RESULT, OF_STEP])("a stored conversation answers a recall of %s", async (ref) => {
  const { found, text } = await (await stored(body.messages)).recall({ ref, maxTokens: 100_000 });
  expect(found).toBe(true);
  expect(text.split("\n")).toEqual(expect.arrayContaining(refs[ref].split("\n").filter(Boolean)));
});

test("a summary that was stored under such a ref is shown", async () => {
  const messages = body.messages.slice(0, 3);
  const conversation = await stored(messages);
  await conversation.appendSummaries([{ refs: [OF_RESULT], text: "Three Greek letters.", at: 1 }], { at: 0 });
  const view = JSON.stringify((await conversation.view()).body);
  expect(view).toContain("Three Greek letters.");
  expect(view).not.toContain(OF_RESULT);
});
