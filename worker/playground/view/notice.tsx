import type { ComponentChildren } from "preact";
import { leaving } from "./focus.js";

/** It floats at the foot of the screen, so that it is seen wherever the page is scrolled to. */
export function Notice(props: { message: string; onDismiss(): void; children: ComponentChildren }) {
  return (
    <div class="notice">
      <p role="alert">{props.message}</p>
      {props.children}
      <button type="button" onClick={leaving(props.onDismiss)}>
        Dismiss
      </button>
    </div>
  );
}
