// Newer versions also record each request: an `api-request` with its parameters and the hashes of its new messages, an
// `api-request-shape` with the system text and tools, and an `api-request-blob` for each message that was sent
// otherwise than the other records have it.
import { type Fields, fieldsOf, isFields } from "../../../check.js";
import { timeOf } from "../run.js";
import { agentOf } from "./trees.js";

export interface Sent {
  readonly time: number | undefined;
  /** The request's fields, but for its messages. */
  readonly envelope: Fields;
  /** The messages that it added to the request before; `undefined` for those that have no blob. */
  readonly added: readonly (Fields | undefined)[];
}

/** Gives what is known of the request behind each record of a reply. */
export function sentBy(records: readonly Fields[]): (reply: Fields) => Sent {
  const blobs = new Map<unknown, Fields>();
  const shapes = new Map<unknown, unknown>();
  const requests = new Map<unknown, Fields>();
  for (const record of records) {
    if (record.type === "api-request") requests.set(record.id, record);
    if (record.type === "api-request-blob" && isFields(record.message)) blobs.set(record.hash, record.message);
    if (record.type === "api-request-shape")
      shapes.set(record.shapeHash, record.shape).set(agentOf(record), record.shape);
  }
  return (reply) => {
    const { timestamp, params, shapeHash = agentOf(reply), tail } = requests.get(reply.requestRef) ?? {};
    // The betas travel in a header.
    const { betas, ...fields } = fieldsOf(params);
    return {
      time: timeOf(timestamp),
      envelope: { ...fields, ...fieldsOf(shapes.get(shapeHash)) },
      added: Array.isArray(tail) ? tail.map((hash) => blobs.get(hash)) : [],
    };
  };
}
