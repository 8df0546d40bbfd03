// One chat: its meter, its messages, and the field for the next one.
import { useCallback, useEffect, useRef, useState } from "react";
import { measure, RESERVE, seenOf } from "../agent.js";
import { exchangesOf, toResume, withValidCalls } from "../messages.js";
import { SUGGESTIONS } from "../scripted.js";
import { isScripted, type Settings } from "../settings.js";
import { type OpenedChat, useAgent } from "../use-agent.js";
import { Composer } from "./composer.js";
import { Exchange } from "./exchange.js";
import { Meter } from "./meter.js";
import { useAsync } from "./use-async.js";
import { useKept } from "./use-kept.js";

const BROKEN_OFF = "This run did not finish: the page was reloaded or closed, or another tab is still at it.";

function Working() {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds((count) => count + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <p className="muted">
      <span role="status">Working…</span> {seconds > 1 && `${seconds} s`}
    </p>
  );
}

interface Props {
  opened: OpenedChat;
  settings: Settings;
  onSaved(): unknown;
  onDeleted(): void;
}

export function Chat({ opened, settings, onSaved, onDeleted }: Props) {
  const agent = useAgent(opened, settings, onSaved);
  const { saved, busy } = agent;
  const [draft, setDraft] = useKept("sessionStorage", `draft ${opened.id}`);
  const { value: report, problem } = useAsync(useCallback(() => measure(saved, settings), [saved, settings]));
  const look = useCallback((callId: string) => seenOf(callId, withValidCalls(saved), settings), [saved, settings]);

  const field = useRef<HTMLTextAreaElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  // The button that was pressed is gone or disabled by now. A phone's keyboard is not called up for that.
  useEffect(() => {
    const isLost = document.activeElement?.matches("body, :disabled");
    if (isLost && matchMedia("(hover: hover)").matches) field.current?.focus();
  }, [busy]);

  function send(text: string): void {
    agent.ask(saved, text, () => {
      if (field.current?.value.trim() === text) setDraft("");
      scroller.current?.scrollTo({ top: 0 });
    });
  }

  function remove(): void {
    if (confirm("Delete this chat? It cannot be brought back.")) agent.remove(onDeleted);
  }

  const exchanges = exchangesOf(withValidCalls(agent.messages));
  const ending = saved.length > 0 ? saved.at(-1)!.metadata?.ending : "answered";
  const notice = agent.notice || problem || (!busy && !ending && BROKEN_OFF);
  return (
    <main>
      <header>
        <button type="button" popoverTarget="menu">
          Menu
        </button>
        <p className="model">
          {isScripted(settings) ? "Scripted model, not an AI" : `${settings.model} at ${settings.url}`}
        </p>
        <button type="button" className="quiet" disabled={busy} onClick={remove}>
          Delete chat
        </button>
        {report && <Meter report={report} />}
      </header>
      <div className="scroller" ref={scroller}>
        <div role="log" aria-busy={busy}>
          <p className="muted">
            This agent works on a small invented shop, with 5,000 orders to query. Its checkout tests really run, among
            1,800 made-up passing ones. pinfold makes each request smaller, here in the browser. Open a call to see what
            the model saw.
          </p>
          {exchanges.map((exchange, at) => (
            <Exchange
              key={exchange[0]!.id}
              exchange={exchange}
              before={exchanges.slice(0, at).flat()}
              after={exchanges.slice(at + 1).flat()}
              agent={agent}
              budget={settings.window - RESERVE}
              changes={report?.changes ?? []}
              look={look}
            />
          ))}
        </div>
      </div>
      <footer>
        {notice && <p role="alert">{notice}</p>}
        <div className="offers">
          {busy && <Working />}
          {!busy && ending !== "answered" && (
            <button type="button" className="primary" onClick={() => agent.answer(toResume(saved))}>
              Continue
            </button>
          )}
          {!busy &&
            SUGGESTIONS.map((text) => (
              <button key={text} type="button" onClick={() => send(text)}>
                {text}
              </button>
            ))}
        </div>
        <Composer label="Message" ref={field} text={draft} isBusy={busy} onChange={setDraft} onSend={send}>
          {busy && (
            <button type="button" onClick={agent.stop}>
              Stop
            </button>
          )}
        </Composer>
      </footer>
    </main>
  );
}
