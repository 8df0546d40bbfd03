// What a run of the proxy came to.
import { setTimeout } from "node:timers/promises";
import type { LedgerRecord } from "../../ledger/record.js";
import type { Outcome } from "../../server/proxy/outcome.js";
import { savings } from "./saving.js";

/** Warnings with figures in them differ from request to request, and one of each kind is enough. */
const kindOf = (warning: string): string => warning.replace(/\d[\d,]*/g, "");

function warningsOf({ skipped, report, fault, retried, nearlyFull }: Outcome): string[] {
  if (skipped === "internal") return ["pinfold failed on a request, and sent it unchanged"];
  if (skipped === "refused")
    return [
      "the provider refused a view of a request that Claude Code had signed, and took the client's own; from then on such requests were sent unchanged",
    ];
  if (skipped === "compressed") return ["a request in an unknown Content-Encoding was sent unchanged"];
  if (skipped === "unreadable") return [`a request could not be read, and was sent unchanged: ${fault?.message}`];
  if (fault) return [`the client was told that its history is too long: ${fault.message}; see --max-body`];
  return [
    ...(report?.warnings ?? []),
    ...(nearlyFull ? ["the client was told to summarise, since its history nears the limit; see --max-body"] : []),
    ...(retried ? ["the provider found signed thinking stale, so a request was folded and sent again"] : []),
  ];
}

export interface Tally {
  warn(warning: string): void;
  observe(outcome: Outcome): void;
  count(record: LedgerRecord): void;
  summary(): Promise<string>;
}

/** An answer that a client left unread is counted when its connection has closed, which takes a moment. */
const SETTLING = { turns: 50, ms: 10 };

/** `tell` gets each kind of warning once. */
export function tally(tell: (warning: string) => void): Tally {
  const told = new Set<string>();
  const saved = savings();
  let unanswered = 0;

  function warn(warning: string): void {
    if (!told.has(kindOf(warning))) tell(warning);
    told.add(kindOf(warning));
  }

  return {
    warn,
    observe(outcome) {
      warningsOf(outcome).forEach(warn);
      if (outcome.facts) unanswered++;
    },
    count(record) {
      saved.add(record);
      if (record["pinfold.steps"] !== undefined) unanswered--;
    },
    async summary() {
      for (let turn = 0; unanswered > 0 && turn < SETTLING.turns; turn++) await setTimeout(SETTLING.ms);
      return saved.describe();
    },
  };
}
