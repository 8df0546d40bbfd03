// One run, as releases 0.1 (1c21f53) and 0.2 (807234a) stored it in each store. `make-released.ts` has them do so.
import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect } from "vitest";
import { compact } from "../../../src/index.js";
import { RUN, say, step } from "./history.js";

export const RELEASES = ["1c21f53", "807234a"];

export function filesOf(release: string, pattern: RegExp): [name: string, content: Buffer][] {
  const folder = new URL(`released/${release}/`, import.meta.url);
  const names = readdirSync(folder).filter((name) => pattern.test(name));
  return names.map((name) => [name.replace(/\.gz$/, ""), gunzipSync(readFileSync(new URL(name, folder)))]);
}

export const jsonOf = (release: string, name: string) => JSON.parse(String(filesOf(release, RegExp(name))[0][1]));

/** Reads the whole run, goes on with it, goes back into what the release wrote, and goes on again. */
export async function expectRun(conversation) {
  expect(await conversation.log()).toStrictEqual(RUN);
  expect(JSON.stringify((await conversation.view()).body)).toContain(RUN.summaries[0].text);
  expect(await conversation.append([say("More.")], { at: 7 })).toBe(8);
  expect(await conversation.rewind(3, { at: 8 })).toBe(3);
  expect(await conversation.append(step(9), { at: 3 })).toBe(5);
  const messages = [...RUN.messages.slice(0, 3), ...step(9)];
  expect(await conversation.log()).toStrictEqual({ messages, summaries: [] });
  expect((await conversation.view()).body).toStrictEqual(compact(messages).body);
  expect(await conversation.leftBehind()).toStrictEqual([
    { at: 3, messages: [...RUN.messages.slice(3), say("More.")], summaries: RUN.summaries },
  ]);
}
