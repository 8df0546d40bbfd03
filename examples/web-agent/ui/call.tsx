// One call of a tool. Opened, it shows what the model saw of the result.
import { type DynamicToolUIPart, getToolName, type ToolUIPart } from "ai";
import type { Change } from "pinfold";
import { useCallback, useState } from "react";
import { hasResult } from "../messages.js";
import { number } from "./meter.js";
import { useAsync } from "./use-async.js";

/** What the model saw of the result with this id. */
export type Look = (callId: string) => Promise<{ text: string; state: string }>;

function Seen({ callId, look }: { callId: string; look: Look }) {
  const { value, problem } = useAsync(useCallback(() => look(callId), [look, callId]));
  if (!value) return <p>{problem ?? "…"}</p>;
  return (
    <figure>
      <figcaption>What the model saw when this came in, for the present settings ({value.state})</figcaption>
      <pre>{value.text}</pre>
    </figure>
  );
}

interface Props {
  call: ToolUIPart | DynamicToolUIPart;
  /** What the next request does to the result. */
  change: Change | undefined;
  look: Look;
}

export function Call({ call, change, look }: Props) {
  const [isOpen, setOpen] = useState(false);
  const input = JSON.stringify(call.input ?? {});
  return (
    <details className="call" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <b>{getToolName(call)}</b>
        <code>{input === "{}" ? "" : input}</code>
        {call.state === "output-error" && <em className="warning">failed</em>}
        {change && <em>{`${change.action}: ${number(change.tokensBefore)} → ${number(change.tokensAfter)}`}</em>}
      </summary>
      {isOpen && input !== "{}" && <pre className="input">{input}</pre>}
      {isOpen && (hasResult(call) ? <Seen callId={call.toolCallId} look={look} /> : <p>It has given no result.</p>)}
    </details>
  );
}
