import type { ComponentProps, SyntheticEvent } from "react";

interface Props extends Pick<ComponentProps<"textarea">, "ref" | "autoFocus" | "children"> {
  label: string;
  text: string;
  isBusy: boolean;
  onChange(text: string): void;
  onSend(text: string): void;
}

/** Enter sends, and Shift+Enter begins a new line. The children are more buttons. */
export function Composer({ label, text, isBusy, onChange, onSend, children, ...field }: Props) {
  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (text.trim()) onSend(text.trim());
  }
  return (
    <form className="composer" onSubmit={submit}>
      <textarea
        {...field}
        rows={1}
        aria-label={label}
        placeholder={label}
        value={text}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={(event) =>
          event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing && submit(event)
        }
      />
      {children}
      <button type="submit" disabled={isBusy}>
        Send
      </button>
    </form>
  );
}
