import { render } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { addWords, type Chat, deleteChat, readChat, runAgent } from "./agent.js";
import { openAiCompatible } from "./models.js";
import { explain } from "./notice.js";
import { SUGGESTIONS, scripted } from "./scripted.js";
import { loadSettings, SettingsForm } from "./settings.js";
import { Meter, Transcript } from "./transcript.js";
import { Waiting } from "./waiting.js";

function App() {
  const [settings, setSettings] = useState(loadSettings);
  const [chat, setChat] = useState<Chat>();
  const [running, setRunning] = useState<AbortController>();
  const [draft, setDraft] = useState("");
  const [notice, setNotice] = useState("");

  const report = useCallback((error: unknown) => setNotice(explain(error)), []);
  const refresh = useCallback(() => readChat(settings.window).then(setChat, report), [settings.window, report]);
  useEffect(() => void refresh(), [refresh]);

  /** Without words, it goes on from where the agent was stopped. */
  async function send(words: string): Promise<void> {
    if (running || !chat) return;
    const stop = new AbortController();
    setRunning(stop);
    setNotice("");
    try {
      const model = settings.url.trim() ? openAiCompatible(settings) : scripted;
      const asked = words ? await addWords(chat, words) : chat;
      setDraft((typed) => (typed.trim() === words ? "" : typed));
      await refresh();
      await runAgent(asked, model, stop.signal, refresh);
    } catch (error) {
      await refresh();
      if (!stop.signal.aborted) report(error);
    } finally {
      setRunning(undefined);
    }
  }

  function beginAnew(): void {
    if (!confirm("Delete this chat, and undo its edits? It cannot be brought back.")) return;
    setNotice("");
    deleteChat().then(refresh, report);
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (draft.trim()) send(draft.trim());
  }

  const unanswered = chat && chat.history.length > 0 && chat.history.at(-1)!.role !== "assistant";
  const button = (label: string, act: () => unknown) => (
    <button key={label} type="button" onClick={act}>
      {label}
    </button>
  );
  return (
    <>
      <header>
        <h1>A web agent with pinfold</h1>
        <button type="button" disabled={Boolean(running)} onClick={beginAnew}>
          New chat
        </button>
        <SettingsForm settings={settings} onChange={setSettings} locked={Boolean(running)} />
        {chat && <Meter report={chat.report} />}
      </header>
      <main>
        <div role="log" aria-busy={Boolean(running)}>
          <p class="about">
            This agent works on a small invented shop. Its checkout tests really run, among 1,800 made-up passing ones.
            The chat is kept in this browser, and made smaller here before each request. Open a result to see what the
            model gets.
          </p>
          {chat && <Transcript {...chat} />}
        </div>
      </main>
      <footer>
        {notice && <p role="alert">{notice}</p>}
        <div class="offers">
          {running && button("Stop", () => running.abort())}
          {running && <Waiting key={chat?.history.length} />}
          {!running && unanswered && button("Continue", () => send(""))}
          {!running && chat && SUGGESTIONS.map((words) => button(words, () => send(words)))}
        </div>
        <form onSubmit={submit}>
          <textarea
            rows={1}
            aria-label="Message"
            placeholder="Message"
            value={draft}
            onInput={(event) => setDraft(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && submit(event)}
          />
          <button type="submit" disabled={Boolean(running) || !chat}>
            Send
          </button>
        </form>
      </footer>
    </>
  );
}

render(<App />, document.body);
