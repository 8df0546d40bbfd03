import { compact, type PlainMessage } from "pinfold";
import { memoryStore, openConversation } from "pinfold/conversation";

const messages: PlainMessage[] = [{ turn: 0, role: "user", text: "Go." }];

export function misuse() {
  // @ts-expect-error: options are checked
  compact(messages, { window: "large" });
}

async function main() {
  const conversation = openConversation(memoryStore(), "one");
  await conversation.append(messages, { at: 0 });
  console.log(compact(messages).report.backend, String(await conversation.position()));
}

void main();
