// npx tsx bench/conversation.ts: how the cost of appending to a plain chat grows. Four times the appends should cost four times as much.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileStore } from "../src/conversation/file-store.js";
import { memoryStore, openConversation, type Store } from "../src/conversation/index.js";

/** In milliseconds of CPU. The conversation is opened anew for each message, as a server would open it. */
async function cost(store: Store, count: number): Promise<number> {
  const before = process.cpuUsage();
  for (let at = 0; at < count; at++) {
    const message = { role: at % 2 ? "assistant" : "user", content: `Remark ${at}. `.repeat(40) };
    await openConversation(store, `chat-${count}`).append([message], { at });
  }
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 1000);
}

const folder = mkdtempSync(join(tmpdir(), "pinfold-"));
for (const [name, store] of Object.entries({ memory: memoryStore(), file: fileStore(folder) })) {
  await cost(store, 1000);
  const [few, many] = [await cost(store, 400), await cost(store, 1600)];
  console.log(`${name}: 400 appends ${few} ms, 1,600 appends ${many} ms, ${(many / few).toFixed(1)} times as much`);
}
rmSync(folder, { recursive: true });
