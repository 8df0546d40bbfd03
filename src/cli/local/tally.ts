// What a run of the proxy came to.
import type { Outcome } from "../../server/proxy/outcome.js";
import { number } from "../report.js";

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

/** `tell` gets each kind of warning once. */
export function tally(tell: (warning: string) => void) {
  const told = new Set<string>();
  const sum = { requests: 0, before: 0, after: 0, isShadow: false };

  function warn(warning: string): void {
    if (!told.has(kindOf(warning))) tell(warning);
    told.add(kindOf(warning));
  }

  return {
    warn,
    observe(outcome: Outcome, status: number): void {
      warningsOf(outcome).forEach(warn);
      // A request that the provider refuses is not charged.
      if (!outcome.report || status >= 400) return;
      sum.requests++;
      sum.before += outcome.report.tokensBefore;
      sum.after += outcome.report.tokensAfter;
      sum.isShadow ||= outcome.skipped === "shadow";
    },
    summary(): string {
      const { requests, before, after, isShadow } = sum;
      if (requests === 0) return "no request to a model was answered through the proxy, so nothing was saved";
      const share = Math.round(100 * (1 - after / Math.max(1, before)));
      const saved = `${isShadow ? "would have saved" : "saved"} about ${number(before - after)} input tokens (${share}%)`;
      return `${saved} in ${number(requests)} request${requests === 1 ? "" : "s"}: ${number(before)} -> ${number(after)}`;
    },
  };
}
