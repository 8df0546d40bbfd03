// `report.parts`: what the tokens of one view are spent on.
import type { Parts } from "../../../src/index.js";
import { number } from "./words.js";

const NAMES: Readonly<Record<keyof Parts, string>> = {
  system: "System text",
  tools: "Tools",
  messages: "Messages and calls",
  results: "Results",
};

/** `overhead` is what a session was charged for and its log lacks. The report counts it as system text. */
export function PartsBar({ parts, overhead }: { parts: Parts; overhead: number | undefined }) {
  const names = overhead ? { ...NAMES, system: "System text, tools and whatever else the log lacks" } : NAMES;
  const all = Object.entries(names)
    .map(([part, name]) => ({ part, name, tokens: parts[part as keyof Parts] }))
    .filter(({ tokens }) => tokens > 0 || !overhead);
  return (
    <figure class="spent" aria-label="The view's tokens">
      <div aria-hidden="true">
        {all.map(({ part, tokens }) => tokens > 0 && <i key={part} class={part} style={{ flexGrow: tokens }} />)}
      </div>
      <figcaption>
        <b>The view's tokens</b>
        {all.map(({ part, name, tokens }) => (
          <span key={part} class={part}>
            {name} <b>{number(tokens)}</b>
          </span>
        ))}
      </figcaption>
    </figure>
  );
}
