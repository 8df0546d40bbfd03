// pinfold's own smallest format, for a harness with no provider's shapes: `{ turn, role, tool?, text }`.
import { countAt, expected, optionalString, stringAt } from "./fault.js";
import type { Format } from "./format.js";
import { emptyMessage } from "./message.js";
import { readPreamble } from "./tools.js";

export interface PlainMessage {
  turn: number;
  role: "system" | "user" | "assistant" | "tool";
  /** On a result, the tool that gave it. On an assistant message, the tool that `text` is the input of. */
  tool?: string;
  text: string;
}

export const plain: Format<"plain"> = {
  name: "plain",
  listKey: "messages",
  ownsMessage: (raw) => "role" in raw && "text" in raw && !("content" in raw || "parts" in raw),
  readEnvelope: (body) => ({
    model: optionalString(body.model),
    reserve: countAt(body.max_tokens, "max_tokens"),
    ...readPreamble(body.tools, body.system),
  }),
  readMessage(raw) {
    const { role } = raw;
    if (role !== "system" && role !== "user" && role !== "assistant" && role !== "tool") {
      throw expected("role", "one of system, user, assistant, tool", role);
    }
    const message = emptyMessage(role);
    const text = stringAt(raw.text, "text");
    const name = raw.tool == null ? undefined : stringAt(raw.tool, "tool");
    if (role === "tool") message.results.push({ id: undefined, name, text });
    else message.words.push(text);
    if (role === "assistant" && name) message.calls.push({ id: undefined, name, input: text, leaves: [] });
    return message;
  },
  rewrite(raw, { results: [form] }) {
    if (form === "remove") return undefined;
    return form ? { ...raw, text: form.text } : raw;
  },
  reword: (raw, _, text) => ({ ...raw, text }),
  notice: (text, messages, index) => ({ turn: messages[index]?.turn, role: "user", text }),
};
