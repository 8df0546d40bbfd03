// The part of a record that comes from the request and its report.
import { onlyRecalls, recallsIn, recallToolOf } from "../audit/net/recalls.js";
import { netTokensOf, priceOf } from "../audit/net/tokens.js";
import { sumOf } from "../audit/totals.js";
import { cacheOf } from "../cache.js";
import { marksFor } from "../formats/mark.js";
import { toolFraming } from "../formats/models.js";
import type { Request } from "../formats/read.js";
import type { Options } from "../options.js";
import type { Report } from "../report.js";
import { scannerFor, scanning } from "../scan/index.js";
import { cutsOf } from "./cuts.js";
import { hashesOf, type KnownHashes } from "./hashes.js";
import { type RequestFacts, shortName } from "./record.js";

export interface Compaction {
  readonly body: unknown;
  readonly request: Request;
  readonly options: Options;
  readonly report: Report;
  readonly conversation: string;
}

/** The facts if the view is sent, and if the request goes on as it came. */
export interface Facts {
  readonly view: RequestFacts;
  readonly truth: RequestFacts;
}

/** The tokens of the history without pinfold, and of its recalls. Most have none, and are not counted again. */
function sizesOf({ request, options, report }: Compaction): { net: number; recalled: number } {
  const { envelope, provider, steps } = request;
  const counting = { scanner: scannerFor(), scale: report.tokenScale, countTokens: options.countTokens };
  const tool = recallToolOf(request, counting);
  const toolTokens = tool.is === "declared" ? tool.tokens : 0;
  if (steps.every((step) => recallsIn(step).length === 0)) {
    return { net: Math.max(1, report.tokensBefore - toolTokens), recalled: 0 };
  }
  const price = priceOf(counting);
  const beside = (options.overhead ?? 0) + toolFraming(provider, envelope.toolCount);
  const preamble = counting.scanner.tokens(envelope.preamble.join('":')) * counting.scale + beside;
  const own = Math.round(preamble + sumOf(steps, (step) => netTokensOf(request, step, price)));
  return { net: Math.max(1, own - toolTokens), recalled: report.tokensBefore - own };
}

export function factsOf(compaction: Compaction, known?: KnownHashes): Facts {
  const { body, request, options, report, conversation } = compaction;
  const { model, steps, cacheAsked } = request;
  return scanning(() => {
    const { net, recalled } = sizesOf(compaction);
    const hashes = hashesOf(body, request, options, known);
    const marks = options.cache ? marksFor(request, options.cache) : undefined;
    const both: RequestFacts = {
      "gen_ai.request.model": model && shortName(model),
      "gen_ai.conversation.id": conversation,
      "pinfold.steps": report.steps,
      "pinfold.tokens.before": onlyRecalls(steps.at(-1)!) ? 0 : net,
      "pinfold.cache.lifetime": (options.cache || undefined)?.lifetime ?? cacheOf(request).lifetime,
      "pinfold.cache.marked": cacheAsked === "none" ? false : undefined,
    };
    return {
      view: {
        ...both,
        "pinfold.tokens.after": report.tokensAfter,
        ...(marks && {
          "pinfold.cache.marked": "by pinfold",
          "pinfold.cache.lifetime": cacheOf({ ...request, cacheAsked: marks }).lifetime,
        }),
        "pinfold.folds": report.folds.length,
        "pinfold.folded": report.folds.includes(report.steps),
        ...cutsOf(
          steps,
          report,
          recalled,
          Object.values(options.tools ?? {}).some(({ lazy }) => lazy),
        ),
        "pinfold.hashes": hashes,
      },
      truth: { ...both, "pinfold.tokens.after": report.tokensBefore, "pinfold.hashes": { ...hashes, options: 0 } },
    };
  });
}
