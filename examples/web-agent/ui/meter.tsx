import type { Report } from "pinfold";

const PARTS = ["system", "tools", "messages", "results"] as const;

export const number = (value: number): string => value.toLocaleString("en-US");

/** How much of the window the next request takes, and with what. */
export function Meter({ report }: { report: Report }) {
  const { tokensAfter, tokensBefore, parts, fits, obstacles } = report;
  const budget = report.budget ?? tokensAfter;
  return (
    <section className="meter" aria-label="The next request">
      <p>
        <b>{number(tokensAfter)}</b> of {number(budget)} tokens{" "}
        <span className="muted">in the next request; the whole chat has {number(tokensBefore)}</span>
      </p>
      <div className="bar">
        {PARTS.map((part) => (
          <span
            key={part}
            className={part}
            style={{ width: `${(100 * parts[part]) / Math.max(budget, tokensAfter)}%` }}
          />
        ))}
      </div>
      <ul>
        {PARTS.map((part) => (
          <li key={part} className={part}>
            {part} {number(parts[part])}
          </li>
        ))}
      </ul>
      {!fits && <p className="warning">Over the window, mostly with {obstacles[0]?.what}. It is sent all the same.</p>}
    </section>
  );
}
