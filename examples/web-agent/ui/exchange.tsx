// One of the user's messages and its reply, with the ways to take them back.
import { isToolUIPart } from "ai";
import type { Change } from "pinfold";
import { useState } from "react";
import { isRefused, isTooLong, type Message, textOf } from "../messages.js";
import type { Agent } from "../use-agent.js";
import { Call, type Look } from "./call.js";
import { Composer } from "./composer.js";

interface Props {
  exchange: Message[];
  before: Message[];
  after: Message[];
  agent: Agent;
  budget: number;
  changes: readonly Change[];
  look: Look;
}

export function Exchange({ exchange, before, after, agent, budget, changes, look }: Props) {
  const [question, ...replies] = exchange as [Message, ...Message[]];
  const [edited, setEdited] = useState<string>();
  const action = (label: string, act: () => void) => (
    <button type="button" className="quiet" disabled={agent.busy} onClick={act}>
      {label}
    </button>
  );

  return (
    <article>
      {edited === undefined ? (
        <div className="question">
          <p className="user">{textOf(question)}</p>
          {isRefused(exchange) && <p className="warning">Refused, so it is left out of later requests.</p>}
          <div>
            {action("Edit", () => setEdited(textOf(question)))}
            {action("Withdraw", () => agent.replace([...before, ...after]))}
          </div>
        </div>
      ) : (
        <div>
          <Composer
            label="Edited words"
            autoFocus
            text={edited}
            isBusy={agent.busy}
            onChange={setEdited}
            onSend={(text) => agent.ask(before, text)}
          >
            <button type="button" onClick={() => setEdited(undefined)}>
              Cancel
            </button>
          </Composer>
          <p className="muted">The chat goes on from here, in place of all that follows.</p>
        </div>
      )}
      {replies
        .flatMap(({ id, parts }) => parts.map((part, at) => ({ part, key: `${id} ${at}` })))
        .map(({ part, key }) => {
          if (isToolUIPart(part)) {
            const change = changes.find(({ callId }) => callId === part.toolCallId);
            return <Call key={key} call={part} change={change} look={look} />;
          }
          if (part.type !== "text" || !part.text.trim()) return null;
          return (
            <div key={key}>
              <p className="assistant">{part.text.trim()}</p>
              {isTooLong(part.text, budget) && <p className="muted">Later requests hold only a part of this reply.</p>}
            </div>
          );
        })}
      {after.length === 0 && replies.length > 0 && !agent.busy && (
        <div>{action("Regenerate", () => agent.answer([...before, question]))}</div>
      )}
    </article>
  );
}
