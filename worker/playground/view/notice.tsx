import type { ComponentChildren } from "preact";

/** It floats at the foot of the screen, so that it is seen wherever the page is scrolled to. */
export function Notice(props: { onDismiss(): void; children: ComponentChildren }) {
  return (
    <div class="notice">
      <p role="alert">{props.children}</p>
      <button type="button" onClick={props.onDismiss}>
        Dismiss
      </button>
    </div>
  );
}
