// The ways in: drop, pick or paste.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Source } from "../engine/open.js";
import { Dialog } from "./dialog.js";

/** What is pasted there is a question, a query or a price. */
const isTextField = (target: unknown): boolean =>
  target instanceof HTMLInputElement && (target.type === "text" || target.type === "number");

let pastes = 0;

function sourceOf(data: File | string): Source {
  if (data instanceof File) return { name: data.name, data };
  return { name: ++pastes > 1 ? `Pasted text ${pastes}` : "Pasted text", data };
}

export function Sources({ onOpen }: { onOpen(source: Source): void }) {
  const picker = useRef<HTMLInputElement>(null);
  const typed = useRef<HTMLTextAreaElement>(null);
  const [pasting, setPasting] = useState(false);
  const [dragging, setDragging] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    // A paste is taken before it reaches the text box, which would stall on megabytes.
    const take = (event: Event, data: DataTransfer | null): void => {
      event.preventDefault();
      setDragging(false);
      const source = data?.files[0] ?? data?.getData("text/plain");
      if (!source) return;
      setPasting(false);
      onOpen(sourceOf(source));
    };
    const over = (event: DragEvent): void => {
      event.preventDefault();
      setDragging(true);
    };
    // Text that is dragged within the page is a slip of the hand.
    addEventListener("dragstart", (event) => event.preventDefault(), { signal });
    addEventListener("dragover", over, { signal });
    addEventListener("dragleave", (event) => event.relatedTarget ?? setDragging(false), { signal });
    addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
    addEventListener("paste", (event) => isTextField(event.target) || take(event, event.clipboardData), { signal });
    return () => listening.abort();
  }, [onOpen]);

  function pick(): void {
    const input = picker.current!;
    if (input.files?.[0]) onOpen(sourceOf(input.files[0]));
    // Or the same file, grown since, could not be picked again.
    input.value = "";
  }

  function openTyped(): void {
    onOpen(sourceOf(typed.current!.value));
    setPasting(false);
  }

  return (
    <>
      <button type="button" class="primary" onClick={() => picker.current!.click()}>
        Open a file
      </button>
      <input ref={picker} type="file" hidden onChange={pick} />
      <button type="button" onClick={() => setPasting(true)}>
        Paste
      </button>
      {dragging && <div class="drop">Drop a request, a session or a tool's result</div>}
      {pasting && (
        <Dialog title="Paste" onClose={() => setPasting(false)}>
          <label for="typed">
            A request body, a Claude Code or Codex session, or a tool's result: a page, a table, JSON, a log
          </label>
          <textarea id="typed" ref={typed} rows={10} spellcheck={false} autofocus />
          <footer>
            <button type="button" class="primary" onClick={openTyped}>
              Open
            </button>
          </footer>
        </Dialog>
      )}
    </>
  );
}
