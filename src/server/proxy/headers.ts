import type { Outcome } from "./outcome.js";

/** pinfold's own headers, this hop's, and what Cloudflare or a browser adds for this host. AI Gateway's `cf-aig-` stay. */
const NOT_FORWARDED =
  /^(x-pinfold-.*|cf-(?!aig-).*|x-forwarded-.*|x-real-ip|true-client-ip|cookie|host|expect|keep-alive|proxy-.*|te|trailer|transfer-encoding|connection)$/;

/** A fault's path may end in a key of the request, which can be any text. */
const PLAIN_PATH = /^[\w.[\]]{0,200}/;

/** A view has a length of its own, and is not compressed. */
export function forwardedHeaders({ headers }: Request, isView: boolean): Headers {
  const isStale = (name: string): boolean => isView && /^content-(length|encoding)$/.test(name);
  return new Headers([...headers].filter(([name]) => !NOT_FORWARDED.test(name) && !isStale(name)));
}

/** The provider's response, with headers that say what pinfold did. */
export function annotate(upstream: Response, { skipped, report, fault, retried }: Outcome): Response {
  const response = new Response(upstream.body, upstream);
  const { headers } = response;
  // Which origins may read it is this service's decision.
  for (const name of [...headers.keys()]) if (name.startsWith("access-control-")) headers.delete(name);
  if (skipped) headers.set("x-pinfold-skipped", skipped);
  if (fault) headers.set("x-pinfold-fault", `${fault.code} ${PLAIN_PATH.exec(fault.path ?? "")![0]}`);
  if (retried) headers.set("x-pinfold-retried", "true");
  if (report) {
    headers.set("x-pinfold-tokens-before", String(report.tokensBefore));
    headers.set("x-pinfold-tokens-after", String(report.tokensAfter));
    headers.set("x-pinfold-fits", String(report.fits));
    headers.set("x-pinfold-folded", String(report.folds.includes(report.steps)));
    headers.set("x-pinfold-warnings", String(report.warnings.length));
  }
  return response;
}
