// The branch of a tree that ends last, as the messages that were sent.
import type { Fields } from "../../../check.js";
import type { Sent } from "./sent.js";
import { blocksOf, isReply, type Link, messageOf, replyOf } from "./trees.js";

/** A reply and all that follows it up to the next. The first turn has no reply. */
interface Turn {
  /** The reply's first record. */
  readonly record: Fields | undefined;
  readonly reply: Fields[];
  readonly results: Fields[];
  readonly words: Fields[];
  readonly system: Fields[];
}

export interface Branch {
  readonly messages: readonly Fields[];
  /** How many of the messages stand before each reply of the tree, on the branch or not. */
  readonly before: ReadonlyMap<unknown, number>;
}

const newTurn = (record?: Fields): Turn => ({ record, reply: [], results: [], words: [], system: [] });

/** The blocks of one reply and the results of parallel calls fork from the branch, and belong to it. */
function turnsOf(tree: readonly Link[]): { turns: Turn[]; follows: Map<unknown, number> } {
  const branch = new Set<unknown>();
  const lastMessage = tree.findLast(({ record }) => messageOf(record));
  for (let link = lastMessage; link; link = link.parent) branch.add(replyOf(link));

  const turns = [newTurn()];
  const follows = new Map<unknown, number>();
  const byReply = new Map<unknown, Turn>();
  const unanswered = new Map<unknown, Turn>();
  for (const link of tree) {
    const reply = replyOf(link);
    if (isReply(link) && !follows.has(reply)) {
      follows.set(reply, turns.length - 1);
      if (branch.has(reply)) byReply.set(reply, turns[turns.push(newTurn(link.record)) - 1]!);
    }
    for (const block of blocksOf(link)) {
      if (isReply(link)) {
        const turn = byReply.get(reply);
        turn?.reply.push(block);
        if (turn && block.type === "tool_use") unanswered.set(block.id, turn);
      } else if (block.type === "tool_result") {
        unanswered.get(block.tool_use_id)?.results.push(block);
        unanswered.delete(block.tool_use_id);
      } else if (branch.has(reply))
        turns.at(-1)![link.record.renderedRole === "system" ? "system" : "words"].push(block);
    }
  }
  return { turns, follows };
}

/** `added` is what the next request sent. Where the log has that, it goes before what the records suggest. */
function messagesOf({ record, reply, results, words, system }: Turn, added: Sent["added"]): Fields[] {
  // After a compaction the opening may hold turns that were kept, and that the tree lacks.
  if (!record && added.length > 0 && !added.includes(undefined)) return added as Fields[];
  const made = (role: string, content: Fields[]): Fields[] => (content.length > 0 ? [{ role, content }] : []);
  const asSent = (role: string, content: Fields[]): Fields | Fields[] =>
    added.slice(-2).findLast((message) => message?.role === role) ?? made(role, content);
  return [made("assistant", reply), asSent("user", [...results, ...words]), asSent("system", system)].flat();
}

export function lastBranch(tree: readonly Link[], sent: (reply: Fields) => Sent): Branch {
  const { turns, follows } = turnsOf(tree);
  const messages: Fields[] = [];
  const ends = turns.map((turn, at) => {
    const next = turns[at + 1]?.record;
    return messages.push(...messagesOf(turn, next ? sent(next).added : []));
  });
  return { messages, before: new Map(Array.from(follows, ([reply, turn]) => [reply, ends[turn]!])) };
}
