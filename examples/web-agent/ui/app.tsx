// The page: the stored chats, the settings, and the chat that the address names after its `#`.
import { generateId } from "ai";
import { useCallback, useEffect, useRef, useState } from "react";
import { type ListedChat, listChats, openChat, readMessages } from "../chats.js";
import { explain } from "../notice.js";
import { useSettings } from "../settings.js";
import type { OpenedChat } from "../use-agent.js";
import { Chat } from "./chat.js";
import { SettingsForm } from "./settings-form.js";

const CHANGED_ELSEWHERE = "Another tab has changed the stored chats. They are all kept, under Chats.";

export function App() {
  const [settings, setSettings] = useSettings();
  const [chats, setChats] = useState<ListedChat[]>([]);
  const [opened, setOpened] = useState<OpenedChat>();
  const known = useRef(chats);
  const menu = useRef<HTMLElement>(null);

  /** Says whether anything has changed since the last time. */
  const relist = useCallback(async () => {
    const before = known.current;
    known.current = await listChats(before).catch(() => before);
    setChats(known.current);
    return known.current.some((chat) => !before.includes(chat));
  }, []);

  useEffect(() => {
    async function openAddress(): Promise<void> {
      await relist();
      const id = /^#([\w-]{1,40})$/.exec(location.hash)?.[1] ?? known.current[0]?.id ?? generateId();
      history.replaceState(null, "", `#${id}`);
      const conversation = openChat(id);
      const found = await readMessages(conversation).then(
        (messages) => ({ messages, notice: "" }),
        (error) => ({ messages: [], notice: explain(error) }),
      );
      if (location.hash === `#${id}`) setOpened((shown) => (shown?.id === id ? shown : { id, conversation, ...found }));
      menu.current?.hidePopover();
    }
    openAddress();
    addEventListener("hashchange", openAddress);
    return () => removeEventListener("hashchange", openAddress);
  }, [relist]);

  async function beginChat(): Promise<void> {
    const [id, notice] = [generateId(), (await relist()) ? CHANGED_ELSEWHERE : ""];
    history.pushState(null, "", `#${id}`);
    setOpened({ id, conversation: openChat(id), messages: [], notice });
    menu.current?.hidePopover();
  }

  return (
    <>
      <aside id="menu" popover="auto" ref={menu}>
        <h1>A web agent with pinfold</h1>
        <button type="button" onClick={beginChat}>
          New chat
        </button>
        <nav aria-labelledby="chats">
          <h2 id="chats">Chats</h2>
          {chats.map(({ id, title }) => (
            <a key={id} href={`#${id}`} aria-current={id === opened?.id && "page"}>
              {title}
            </a>
          ))}
          {chats.length === 0 && <p className="muted">None yet. They stay in this browser.</p>}
        </nav>
        <SettingsForm settings={settings} onChange={setSettings} />
      </aside>
      {opened && <Chat key={opened.id} opened={opened} settings={settings} onSaved={relist} onDeleted={beginChat} />}
    </>
  );
}
