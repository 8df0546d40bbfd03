// The whole chat, and the meter of the view.
import type { Change, Report } from "pinfold";
import { useState } from "preact/hooks";
import type { Chat } from "./agent.js";
import { NOTE } from "./reply.js";

const number = (value: number): string => value.toLocaleString("en-US");

export function Meter({ report: { tokensAfter, tokensBefore, budget, fits, folds } }: { report: Report }) {
  return (
    <div class="meter">
      <label for="context">Context</label>
      <progress id="context" value={tokensAfter} max={budget ?? 1} />
      <p>
        <b>{number(tokensAfter)}</b> of {number(budget ?? 0)} tokens{fits ? "" : ", too many"}; the whole chat has{" "}
        {number(tokensBefore)}
        {folds.length > 0 && `; folded after step ${folds.join(", ")}`}
      </p>
    </div>
  );
}

function Result({ truth, shown, change }: { truth: string; shown: string | undefined; change: Change | undefined }) {
  const [open, setOpen] = useState(false);
  const lines = truth.split("\n").length;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {number(lines)} {lines === 1 ? "line" : "lines"}
        {change && <em>{`${change.action}: ${number(change.tokensBefore)} → ${number(change.tokensAfter)} tokens`}</em>}
      </summary>
      {open && <pre>{shown ?? "This step is no longer in the view."}</pre>}
    </details>
  );
}

export function Transcript({ history, view, report }: Chat) {
  // Ids may repeat, so results go by their order: a ref begins with its result's number, and the view keeps the order.
  const changes = new Map(report.changes.map((change) => [change.ref.split("-")[0], change]));
  const shown = view.filter(({ role }) => role === "tool").values();
  let results = 0;
  return history.map((message, at) => {
    if (message.role === "tool") {
      const change = changes.get(`r${++results}`);
      const text = change?.action === "dropped" ? undefined : shown.next().value?.content;
      return <Result key={at} truth={message.content} shown={text ?? undefined} change={change} />;
    }
    const calls = (message.role === "assistant" && message.tool_calls) || [];
    return (
      <div key={at} class={message.role === "user" && message.content.startsWith(NOTE) ? "about" : message.role}>
        {message.content && <p>{message.content}</p>}
        {calls.map(({ function: call }, index) => (
          <code key={index}>
            <b>{call.name}</b> {call.arguments === "{}" ? "" : call.arguments}
          </code>
        ))}
      </div>
    );
  });
}
