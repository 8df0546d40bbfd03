// Claude Code opens its system text with a billing block. For Anthropic's own API the block holds `cch=`, which is reported
// to be a hash of the body. It is the client's signature, so pinfold passes it on as it is and never computes one.

/** In a JSON string the quotes would be escaped, so no text that only quotes a request can match. */
const BLOCK = /"text": ?"(x-anthropic-billing-header:[^"]*)/;

export const billingBlockIn = (json: string): string | undefined => BLOCK.exec(json)?.[1];

export const isSigned = (block: string | undefined): boolean => block?.includes(" cch=") ?? false;

export function isSignedRequest(request: unknown): boolean {
  const { system } = request as { system?: unknown };
  return Array.isArray(system) && isSigned(billingBlockIn(JSON.stringify(system.slice(0, 1))));
}
