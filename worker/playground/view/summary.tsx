// What was saved, and what was hidden.
import type { Audit, Miss } from "../../../src/index.js";
import type { Replayed } from "../engine/replay.js";
import { change, counted, dollars, number } from "./words.js";

const LISTED_MISSES = 100;
const MISS_WORDS: Readonly<Record<Miss["measure"], string>> = {
  edits: "the next edit quotes",
  actions: "the next action uses",
  failures: "a failure line",
  rereads: "read again",
};

export function Figure({ name, value, detail }: { name: string; value: string; detail: string }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        <strong>{value}</strong> <span>{detail}</span>
      </dd>
    </div>
  );
}

export function Summary({ audit, cached }: { audit: Audit; cached: boolean }) {
  const saved = (name: string, before: number, after: number) => (
    <Figure name={name} value={change(before, after)} detail={`${number(before)} → ${number(after)}`} />
  );
  const hidden = (name: string, { hidden, total }: Audit["edits"], noun: string) => (
    <Figure
      name={name}
      value={total > 0 ? number(hidden) : "–"}
      detail={total > 0 ? `of ${counted(total, noun)}` : `no ${noun} to check`}
    />
  );
  return (
    <dl class="figures">
      {saved("Tokens sent", audit.tokensBefore, audit.tokensAfter)}
      {saved(cached ? "Cost, with cache" : "Cost", audit.costBefore, audit.costAfter)}
      {hidden("Quotes hidden", audit.edits, "edit")}
      {hidden("Names hidden", audit.actions, "action")}
      {hidden("Failures hidden", audit.failures, "line")}
      {hidden("Re-reads hidden", audit.rereads, "re-read")}
    </dl>
  );
}

export function WholeFile({ total, isBilled }: { total: Replayed["total"]; isBilled: boolean }) {
  return (
    <p class="note total">
      All {number(total.runs)} runs of this file: {counted(total.requests, "request")}, {number(total.tokensBefore)} →{" "}
      {number(total.tokensAfter)} tokens sent
      {isBilled && total.dollars > 0 && `, and a bill of ${dollars(total.dollars, total.dollars)}`}.
    </p>
  );
}

export function Misses({ audit, onPick }: { audit: Audit; onPick(step: number): void }) {
  const misses = audit.series.flatMap(({ step, misses }, at) => misses.map((miss) => ({ ...miss, step, at })));
  if (misses.length === 0) {
    const checked = audit.edits.total + audit.actions.total + audit.failures.total + audit.rereads.total;
    return (
      <p class="note">
        {checked > 0
          ? `A replay: no model ran. Of ${counted(checked, "thing")} that the run needed, the views hid none.`
          : "Nothing was checked: the replay found no edit, action, failure or re-read that rests on a result."}
      </p>
    );
  }
  return (
    <details class="misses">
      <summary>A replay: no model ran. The views hid {counted(misses.length, "thing")} that the run needed.</summary>
      <ul>
        {misses.slice(0, LISTED_MISSES).map(({ step, at, measure, text }, key) => (
          <li key={key}>
            <button type="button" class="link" onClick={() => onPick(step)}>
              Request {number(at + 1)}
            </button>{" "}
            {MISS_WORDS[measure]}: <code>{text}</code>
          </li>
        ))}
        {misses.length > LISTED_MISSES && <li>and {number(misses.length - LISTED_MISSES)} more</li>}
      </ul>
    </details>
  );
}

const MEANINGS = [
  ["Tokens sent", "The input of all the run's requests, without pinfold and with it. Tokens are estimated."],
  [
    "Cost",
    "That input at the prompt cache's prices, counted in uncached tokens. It leaves out output, and any recall that the views would have caused, so a real bill falls less.",
  ],
  ["Quotes hidden", "Edits that quote text which the view no longer showed."],
  ["Names hidden", "Actions that use a path or a name which the view no longer showed."],
  ["Failures hidden", "Failure lines of the newest result that the view left out."],
  ["Re-reads hidden", "Repeated reads and searches whose earlier answer the view no longer showed whole, and recalls."],
  ["Truth, view", "The history that you keep, and the smaller one that the model gets."],
  ["Budget", "The window, less the room kept for the reply: by default the request's own output limit."],
  ["Fold", "A rewrite of older results. It frees room, and pays to fill the prompt cache again."],
];

export function Glossary({ command }: { command: string }) {
  return (
    <details class="glossary">
      <summary>What these figures mean</summary>
      <dl>{MEANINGS.map(([name, meaning]) => [<dt key={name}>{name}</dt>, <dd key={meaning}>{meaning}</dd>])}</dl>
      <p>
        The same figures, from the same code: <code>{command}</code>
      </p>
    </details>
  );
}
