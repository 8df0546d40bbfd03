// Sends a recorded run again, request by request, through any compactor, and measures each view.
import { type Cache, costOf } from "../cache.js";
import type { Request } from "../formats/read.js";
import { brief } from "../text/clip.js";
import { callsOf } from "./answers.js";
import { cachedMessages } from "./cached.js";
import { checkFailures, checkNeeds, checkRereads, MEASURES, type Measure } from "./checks.js";
import { onlyRecalls } from "./net/recalls.js";
import { netTokensOf, type Price } from "./net/tokens.js";
import { entryOf, parsedAction, Shown } from "./shown.js";
import { type Text, Texts } from "./texts.js";

/** Something that the recorded run needed and the view did not show. */
export interface Miss {
  readonly measure: Measure;
  /** The start of the quote, the names, the failure line, or what was read again. */
  readonly text: string;
}

export interface AuditedRequest {
  /** The assistant turns before it, as in `report.steps`. */
  readonly step: number;
  /** It is the first so many messages of the transcript. */
  readonly messages: number;
  /** Without pinfold: less recalls and their tool, and 0 for a request that only a recall caused. */
  readonly tokensBefore: number;
  readonly tokensAfter: number;
  /** The history as it was recorded, recalls and all. */
  readonly tokensRecorded: number;
  /** How many of `tokensAfter` are recorded recalls of text that this replay had not hidden. */
  readonly tokensNeedless: number;
  /** With the prompt cache, in tokens at the full input price. */
  readonly costBefore: number;
  readonly costAfter: number;
  /** How many of `tokensAfter` the cache holds, unless it has expired. */
  readonly tokensCached: number;
  /** What the next turn would have had to recall for its edits and names, beyond what was recalled before. */
  readonly tokensRecalled: number;
  /** The view does not begin with the view before it. */
  readonly fold: boolean;
  /** How many things of each kind were looked for in the view. */
  readonly checked: Readonly<Record<Measure, number>>;
  readonly misses: readonly Miss[];
  /** Actions that this view adds or rewrites, and that do not parse to an action of the history. */
  readonly unparsed: number;
}

/** A point at which a request was made. */
export type Point = Pick<AuditedRequest, "step" | "messages">;

/** Gives the messages to send at a point. It is called for each point in order, and must not change what it gave. */
export type Compactor = (point: Point) => readonly unknown[];

export interface Counting {
  readonly message: Price;
  /** The tokens that recalling a text adds to the view. */
  recalled(text: string): number;
  /** The tokens that are sent beside the messages: system text and tools. */
  readonly preamble: number;
  /** The same in the view that was given last, and how many lazy tools have joined its tools. Default: as the truth. */
  lazy?(): { readonly preamble: number; readonly joined: number };
  /** How many of those are the recall tool. */
  readonly recallTool?: number;
  /** `tokensNeedless` for the view that was given last. */
  needless?(): number;
  readonly cache: Cache | false;
  /** The steps whose request came after the cache had expired. */
  readonly coldSteps?: ReadonlySet<number>;
}

const MISS_LENGTH = 160;

/** Before each assistant turn, and at the end unless the assistant has the last word. */
export function pointsOf({ steps, raw }: Request): Point[] {
  return steps.flatMap(({ start, messages }, step) => {
    const end = start + messages.length;
    return end === 0 || (end === raw.length && messages.at(-1)!.role === "assistant") ? [] : { step, messages: end };
  });
}

/** Beside `compactor` itself and one comparison for each message, a request costs only what is new in it. */
export function* replay(request: Request, compactor: Compactor, counting: Counting): Generator<AuditedRequest, void> {
  const { steps, raw } = request;
  const opening = steps[0]!.messages.length;
  const texts = new Texts();
  const shown = new Shown(request, texts, counting.message);
  const actions = new Set<string>();
  const answers = new Map<string, string>();
  const cachedOf = cachedMessages(counting.cache, opening);
  const recalled = new Set<Text>();
  let tokensRecorded = counting.preamble;
  let net = counting.preamble - (counting.recallTool ?? 0);
  /** Of the last request that would have been made without pinfold. */
  let lastNet = 0;
  let arrived = 0;
  let front = { preamble: counting.preamble, joined: 0 };
  let last: AuditedRequest | undefined;

  for (const point of pointsOf(request)) {
    for (const step of steps.slice(arrived, point.step + 1)) {
      const entries = step.messages.map((one, at) => entryOf(texts, counting.message, one, raw[step.start + at]));
      for (const entry of entries) {
        for (const text of entry.texts) text.inHistory = true;
        shown.know(entry);
        tokensRecorded += entry.tokens;
      }
      net += netTokensOf(request, step, counting.message, (at) => entries[at]!.tokens);
      for (const call of callsOf(step)) actions.add(parsedAction(call));
    }
    arrived = point.step + 1;

    const sent = shown.entries.length;
    const { shared, written } = shown.update(compactor(point), opening);
    const before = front;
    front = counting.lazy?.() ?? front;
    const hasNewTools = last !== undefined && front.joined > before.joined;
    const fold = shared < sent || hasNewTools;
    const cached = cachedOf(shown.entries, shared);
    const tokensCached = last && !hasNewTools ? Math.round(before.preamble + shown.tokensOfFirst(cached)) : 0;
    const isWarm = last && !counting.coldSteps?.has(point.step);
    const tokensAfter = front.preamble + shown.tokensOfFirst(shown.entries.length);

    const lastTurn = shown.entries.findLastIndex(({ message }) => message.role === "assistant");
    const newest = shown.entries.slice(lastTurn + 1).map(({ message }) => message);
    const next = steps[point.step + 1];
    const findings = [
      ...checkFailures(steps[point.step]!, newest),
      ...(next ? [...checkNeeds(texts, next), ...checkRereads(texts, next, answers)] : []),
    ];
    let tokensRecalled = 0;
    for (const source of findings.flatMap(({ sources = [] }) => sources)) {
      if (!recalled.has(source)) tokensRecalled += counting.recalled(source.content);
      recalled.add(source);
    }
    const counts = MEASURES.map((kind) => [kind, findings.filter(({ measure }) => measure === kind).length]);

    const tokensBefore = onlyRecalls(steps[point.step]!) ? 0 : Math.round(net);

    last = {
      ...point,
      tokensBefore,
      tokensRecorded: Math.round(tokensRecorded),
      tokensNeedless: Math.round(counting.needless?.() ?? 0),
      tokensAfter: Math.round(tokensAfter),
      costBefore: Math.round(costOf(counting.cache, tokensBefore, isWarm ? Math.min(lastNet, tokensBefore) : 0)),
      costAfter: Math.round(costOf(counting.cache, Math.round(tokensAfter), isWarm ? tokensCached : 0)),
      tokensCached,
      tokensRecalled: Math.round(tokensRecalled),
      fold,
      checked: Object.fromEntries(counts),
      misses: findings.flatMap(({ measure, missing }) =>
        missing === undefined ? [] : { measure, text: brief(missing, MISS_LENGTH) },
      ),
      unparsed: written.flatMap(({ message }) => message.calls).filter((call) => !actions.has(parsedAction(call)))
        .length,
    };
    lastNet = tokensBefore || lastNet;
    yield last;
  }
}
