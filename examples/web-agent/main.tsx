import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./ui/app.js";

// Buttons come and go, so the second half of a double click may land on another one.
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}
addEventListener("click", ignoreSecondClick, { capture: true });

createRoot(document.getElementById("app")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
