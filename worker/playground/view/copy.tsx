import { useEffect, useState } from "preact/hooks";
import type { Subject } from "../engine/methods.js";
import { ask } from "./engine.js";

export function Copy({ subject }: { subject: Subject }) {
  const [news, setNews] = useState("");
  useEffect(() => setNews(""), [subject.run, subject.options, subject.messages, subject.asked]);

  async function copy(what: string, text: Promise<string>): Promise<void> {
    try {
      // Safari lets a page copy only during the click, so the clipboard is given a promise.
      const blob = text.then((content) => new Blob([content], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      setNews(`Copied the ${what}.`);
    } catch (error) {
      setNews(`Could not copy: ${isSecureContext ? (error as Error).message : "the clipboard needs HTTPS"}`);
    }
  }

  return (
    <div class="copy">
      <button type="button" onClick={() => copy("view", ask("view", subject))}>
        Copy the view
      </button>
      <button type="button" onClick={() => copy("code", ask("code", subject))}>
        Copy the code
      </button>
      <p class="note" role="status">
        {news}
      </p>
    </div>
  );
}
