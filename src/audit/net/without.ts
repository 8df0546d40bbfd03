// What a conversation that went through pinfold would have been charged without it. It starts from what was charged, so
// a cache that the client or the provider lost is lost here too. `audit`, `stats`, `wrap` and the proxy all use this.
import { promptOf, type Tokens } from "../logs/run.js";

export interface Sent {
  readonly usage: Tokens;
  /** Estimates: of the request without pinfold, which is 0 if only a recall caused it, and of what was sent. */
  readonly before: number;
  readonly after: number;
  /** The index of the request that it goes on from. */
  readonly follows: number | undefined;
  /** It missed the cache because of pinfold. */
  readonly isOurMiss: boolean;
  /** It has cache markers only because pinfold added them. */
  readonly isOurCache?: boolean;
}

/** Providers cache in blocks of up to 128 tokens, and a client may leave a short note after its last marker. */
const SLACK = { tokens: 128, share: 0.02 };

/** The tokens that a request could have read from the cache of the one before, and did not; 0 if they are too few to matter. */
export function lostTokens(usage: Tokens, earlier: Tokens): number {
  const repeated = Math.min(promptOf(usage), promptOf(earlier));
  const lost = repeated - usage.cacheRead;
  return lost > Math.max(SLACK.tokens, SLACK.share * repeated) ? lost : 0;
}

/** A request of `size` tokens. What it does not read is written as `writer` wrote, but for `plain` tokens. */
export function charged(size: number, read: number, plain: number, writer: Tokens | undefined, output: number): Tokens {
  const fresh = size - read;
  const input = writer ? Math.min(plain, fresh) : fresh;
  const hourShare = writer ? writer.cacheWriteHour / (writer.cacheWrite + writer.cacheWriteHour) : 0;
  const cacheWriteHour = Math.round((fresh - input) * hourShare);
  return { input, cacheRead: read, cacheWrite: fresh - input - cacheWriteHour, cacheWriteHour, output };
}

export const writes = ({ cacheWrite, cacheWriteHour }: Tokens): boolean => cacheWrite + cacheWriteHour > 0;

/**
 * The provider's tokens for each estimated one. Growth from one request to the next is mostly tools' results, which is
 * what pinfold cuts, so it tells more than the whole does, unless there is little of it.
 */
export function scaleOf(requests: readonly Sent[]): number {
  const [all, growth] = [
    { real: 0, estimate: 0 },
    { real: 0, estimate: 0 },
  ];
  for (const { usage, after, follows } of requests) {
    all.real += promptOf(usage);
    all.estimate += after;
    const earlier = requests[follows ?? -1];
    if (!earlier || after <= earlier.after) continue;
    growth.real += promptOf(usage) - promptOf(earlier.usage);
    growth.estimate += after - earlier.after;
  }
  const [whole, slope] = [all.real / all.estimate || 0, growth.real / growth.estimate];
  return growth.estimate >= 500 && slope > whole / 3 && slope < whole * 3 ? slope : whole;
}

/** Where a prefix of the earlier request, of which `read` tokens were found in the cache, would have ended. */
function readOf({ usage, isOurMiss }: Sent, earlier: Tokens, then: Place): number {
  const real = promptOf(earlier);
  if (isOurMiss) return then.size - (writes(earlier) ? earlier.input : 0);
  if (lostTokens(usage, earlier) === 0) return then.size + usage.cacheRead - real;
  const beyond = usage.cacheRead - then.opening.real;
  if (beyond <= 0) return Math.min(usage.cacheRead, then.opening.size);
  return then.opening.size + (beyond / (real - then.opening.real)) * (then.size - then.opening.size);
}

interface Place {
  /** Of the request without pinfold. */
  readonly size: number;
  /** The same for the first request of its line, and that one's real size. */
  readonly opening: { readonly real: number; readonly size: number };
}

/** One for each request. A recall's request sends nothing, and the answer that asked for the recall is not written. */
export function withoutPinfold(requests: readonly Sent[]): Tokens[] {
  const scale = scaleOf(requests);
  const places: Place[] = [];
  const without: Tokens[] = [];
  let writer = requests.find(({ usage }) => writes(usage))?.usage;
  for (const request of requests) {
    const { usage, before, after, follows = -1 } = request;
    const [real, then] = [promptOf(usage), places[follows]];
    if (writes(usage)) writer = usage;
    const size = before === 0 ? (then?.size ?? real) : Math.max(0, Math.round(real + (before - after) * scale));
    places.push({ size, opening: then?.opening ?? { real, size } });
    if (before === 0) {
      if (then) without[follows] = { ...without[follows]!, output: 0 };
      without.push(charged(0, 0, 0, undefined, usage.output));
      continue;
    }
    if (request.isOurCache) {
      without.push(charged(size, 0, 0, undefined, usage.output));
      continue;
    }
    const read = then ? readOf(request, requests[follows]!.usage, then) : (usage.cacheRead * size) / (real || 1);
    // Where the request wrote nothing though it had much that was new, no marker covers what was cut either.
    const isPlain = !writes(usage) && !request.isOurMiss && usage.input > SLACK.tokens;
    const cached = Math.round(Math.max(0, Math.min(read, size)));
    without.push(charged(size, cached, usage.input, isPlain ? undefined : writer, usage.output));
  }
  return without;
}
