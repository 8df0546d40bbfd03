// Each record names its parent, so a file is a forest: a compaction or a sub-agent starts a new tree, and a rewind
// starts a branch.
import { type Fields, isFields } from "../../../check.js";

export interface Link {
  readonly record: Fields;
  readonly parent: Link | undefined;
  /** The records of its tree that the model saw or wrote, in the file's order. */
  readonly tree: Link[];
}

/** What Claude Code writes in the model's name when a call fails was never sent. */
export function messageOf({ type, message }: Fields): Fields | undefined {
  const spoken = (type === "user" || type === "assistant") && isFields(message) && message.model !== "<synthetic>";
  return spoken ? message : undefined;
}

export const isReply = ({ record }: Link): boolean => record.type === "assistant";

/** One reply is written as a record for each of its blocks. This is the same for them all. */
export const replyOf = (link: Link): unknown => messageOf(link.record)?.id ?? link;

/** An `attachment` is what the client adds by itself, such as a folder's rules. `rendered` is its text as it is sent. */
export function blocksOf({ record }: Link): Fields[] {
  const parts = record.type === "attachment" ? (record.rendered as unknown[]) : [messageOf(record)];
  return parts.filter(isFields).flatMap(({ content }): Fields[] => {
    if (typeof content === "string") return content ? [{ type: "text", text: content }] : [];
    return Array.isArray(content) ? content.filter(isFields) : [];
  });
}

export const agentOf = (record: Fields): unknown => record.agentId ?? (record.isSidechain ? "side" : "main");

export function treesOf(records: readonly Fields[]): Link[][] {
  const trees: Link[][] = [];
  const byId = new Map<unknown, Link>();
  const latest = new Map<unknown, Link>();
  for (const record of records) {
    // A resumed session writes its earlier records again.
    if (record.uuid === undefined ? !messageOf(record) : byId.has(record.uuid)) continue;
    const agent = agentOf(record);
    // A parent that is not in the file is taken to be the same agent's previous record.
    const parent = record.parentUuid === null ? undefined : (byId.get(record.parentUuid) ?? latest.get(agent));
    const link: Link = { record, parent, tree: parent?.tree ?? [] };
    if (!parent) trees.push(link.tree);
    if (messageOf(record) || (record.type === "attachment" && Array.isArray(record.rendered))) link.tree.push(link);
    if (record.uuid !== undefined) byId.set(record.uuid, link);
    latest.set(agent, link);
  }
  return trees;
}
