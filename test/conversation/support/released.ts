// The files in released/ were written by pinfold 0.1.0: one by its file store, and one by its service in workerd.
import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { say } from "./history.js";

export const releasedFile = (name: string) => readFileSync(new URL(`released/${name}`, import.meta.url));

export const RELEASED_ID = "Team/saved";
export const RELEASED_FILE_NAME = "Team_saved.54ffda7e8cee03d914138a770314026f.jsonl";
export const RELEASED_TEXT = String(releasedFile(RELEASED_FILE_NAME));
export const RELEASED_ENTRIES = RELEASED_TEXT.trimEnd().split("\n");

export const SAVED = {
  messages: [
    {
      role: "user",
      content: [
        { text: "What is in this?" },
        { image: { format: "png", source: { bytes: Uint8Array.of(137, 80, 78, 71) } } },
      ],
    },
    { role: "assistant", content: [{ toolUse: { toolUseId: "t1", name: "look", input: { serial: 2n ** 64n } } }] },
    { role: "user", content: [{ toolResult: { toolUseId: "t1", content: [{ text: "half an emoji: \ud83d" }] } }] },
    { role: "assistant", content: [{ text: "A café." }] },
  ],
  summaries: [{ refs: ["r1-abcdef"], text: "It shows a café.", at: 1 }],
};

export async function expectReleased(conversation) {
  expect(await conversation.log()).toStrictEqual(SAVED);
  expect(await conversation.append(SAVED.messages.slice(3), { at: 3 })).toBe(4);
  const more = say([{ text: "More." }]);
  expect(await conversation.append([more], { at: 4 })).toBe(5);
  expect((await conversation.view()).body).toStrictEqual([...SAVED.messages, more]);
  expect(await conversation.log()).toStrictEqual({ ...SAVED, messages: [...SAVED.messages, more] });
}
