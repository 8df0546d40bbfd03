// Claude Code's session files.
import { type Fields, isFields } from "../../../check.js";
import { NO_TOKENS, tokensOf } from "../../usage.js";
import { partLabel, promptOf, type RecordedRun, timeOf, type Usage } from "../run.js";
import { type Sent, sentBy } from "./sent.js";
import { isReply, type Link, messageOf, replyOf, treesOf } from "./trees.js";
import { type Branch, lastBranch } from "./turns.js";

const RECORD_TYPES = ["user", "assistant", "summary", "file-history-snapshot", "queue-operation", "api-request-route"];

export const isClaudeCode = (record: Fields): boolean =>
  "parentUuid" in record || (RECORD_TYPES.includes(record.type as string) && !("role" in record));

/** Each record of a reply repeats its usage, with the output so far. A request was made when its input was complete. */
function usageOf(tree: readonly Link[], { before }: Branch, sent: (reply: Fields) => Sent): Usage[] {
  const byReply = new Map<unknown, Usage>();
  let inputTime: number | undefined;
  for (const link of tree) {
    const { record } = link;
    const written = timeOf(record.timestamp);
    if (!isReply(link)) inputTime = written;
    const { id, model, usage } = messageOf(record) ?? {};
    if (!isReply(link) || !isFields(usage)) continue;
    const reply = replyOf(link);
    const [tokens, known] = [tokensOf({ input_tokens: 0, ...usage }) ?? NO_TOKENS, byReply.get(reply)];
    if (promptOf(tokens) === 0 || (known && known.output > tokens.output)) continue;
    byReply.set(reply, {
      messages: before.get(reply)!,
      model: typeof model === "string" ? model : undefined,
      time: sent(record).time ?? inputTime ?? written,
      id: typeof id === "string" && written ? `${id} ${written}` : undefined,
      ...known,
      ...tokens,
    });
  }
  return [...byReply.values()];
}

/** Claude Code marks the system text and the last message. One marker for the request asks for the same cache. */
function cacheControlOf(usage: readonly Usage[]): Fields {
  if (usage.length > 0 && usage.every((tokens) => tokens.input === promptOf(tokens))) return {};
  const lastWrite = usage.findLast(({ cacheWrite, cacheWriteHour }) => cacheWrite + cacheWriteHour > 0);
  return { cache_control: { type: "ephemeral", ...(lastWrite?.cacheWriteHour ? { ttl: "1h" } : {}) } };
}

export function readClaudeCode(records: readonly Fields[]): RecordedRun[] {
  const sent = sentBy(records);
  const trees = treesOf(records).filter((tree) => tree.some(isReply));
  const main = trees.filter((tree) => !tree[0]!.record.isSidechain);
  const side = trees.filter((tree) => tree[0]!.record.isSidechain);
  const runOf = (tree: readonly Link[], label: string): RecordedRun => {
    const { record } = tree.findLast(isReply)!;
    const branch = lastBranch(tree, sent);
    const usage = usageOf(tree, branch, sent);
    const { model } = messageOf(record)!;
    const body = { ...sent(record).envelope, model, ...cacheControlOf(usage), messages: branch.messages };
    return { label, source: "claude-code", format: "anthropic", body, ...(usage.length > 0 && { usage }) };
  };
  return [
    ...main.map((tree, index) => runOf(tree, partLabel(index, main.length))),
    ...side.map((tree, index) => runOf(tree, trees.length > 1 ? `sub-agent ${index + 1}` : "")),
  ];
}
