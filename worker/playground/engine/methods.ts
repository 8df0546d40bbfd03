// What the page can ask of its Web Worker, which holds the open file and does all the compacting.

import { auditInSteps } from "../../../src/audit/index.js";
import { prefix } from "../../../src/cutting/clip.js";
import { countLineEnds } from "../../../src/cutting/lines.js";
import { readRequest } from "../../../src/formats/read.js";
import { type Audit, cap, compact, type Options, recall } from "../../../src/index.js";
import { planRequest, readSettings } from "../../../src/plan/index.js";
import { reportOf } from "../../../src/report.js";
import { scanning } from "../../../src/scan/index.js";
import { linesOf } from "./blocks.js";
import { entryOfLog, groupsOf, historyOfLog, isChanged, rowOf } from "./compare.js";
import { type Log, readSource, type Source, type Transcript } from "./open.js";
import { race } from "./race.js";

/** Lets other messages in, reports the share that is done, and throws if a newer call of this method has come. */
export type Pause = (share?: number) => Promise<void>;

/** A run of the open file, under some options, and as far as its first so many messages. */
export interface Subject {
  readonly run: number;
  readonly options: Options;
  readonly messages?: number | undefined;
}

const ROWS_IN_PAGE = 20;
const RECALL_PAGE_CHARACTERS = 40_000;
/** How long an audit works before it looks for a newer call. */
const SLICE_MS = 40;

let opened: Transcript | Log;

function requestOf({ run, options: chosen, messages }: Subject): { body: unknown; options: Options } {
  if (opened.kind === "log") return { body: historyOfLog(opened.text), options: {} };
  const { body, format = chosen.format } = opened.runs[run]!;
  const options = { ...chosen, format };
  const { key, raw } = readRequest(body, options);
  const sent = raw.slice(0, messages);
  return { body: Array.isArray(body) ? sent : { ...(body as object), [key]: sent }, options };
}

export const methods = {
  async open(source: Source, pause: Pause) {
    const read = await readSource(source);
    await pause();
    opened = read;
    const { capTokens, maxFileTokens, keepSteps } = readSettings({}, readRequest([], {}));
    return {
      kind: read.kind,
      name: read.name,
      runs: read.kind === "log" ? [] : read.runs.map(({ label, source }) => ({ label, source })),
      skippedLines: read.kind === "log" ? [] : read.skippedLines,
      defaults: { capTokens, maxFileTokens, keepSteps },
    };
  },

  async audit(subject: Subject, pause: Pause): Promise<Audit> {
    const { body, options } = requestOf(subject);
    const steps = auditInSteps(body, options);
    for (let since = performance.now(); ; ) {
      const { done, value } = steps.next();
      if (done) return value;
      if (performance.now() - since < SLICE_MS) continue;
      await pause(value);
      since = performance.now();
    }
  },

  /** One page of a request's rows, the newest first. */
  compare({ page, onlyChanged, ...subject }: Subject & { page: number; onlyChanged: boolean }) {
    const { body, options } = requestOf(subject);
    const request = readRequest(body, options);
    const plan = scanning(() => planRequest(request, readSettings(options, request)));
    const groups = groupsOf(plan)
      .filter((steps) => !onlyChanged || isChanged(steps))
      .reverse();
    const pages = Math.max(1, Math.ceil(groups.length / ROWS_IN_PAGE));
    const at = Math.min(page, pages - 1);
    const rows = groups.slice(at * ROWS_IN_PAGE, (at + 1) * ROWS_IN_PAGE).map((steps) => rowOf(plan, steps));
    const { tokensBefore, tokensAfter, shortfall, warnings } = reportOf(request, plan);
    return { rows, page: at, pages, tokensBefore, tokensAfter, shortfall, warnings };
  },

  log: (options: Options) => entryOfLog((opened as Log).text, options),

  /** The text behind some refs from character `offset` on, a page at a time. */
  recall(query: Subject & { refs: readonly string[]; lines: readonly [number, number] | undefined; offset: number }) {
    const { body, options } = requestOf(query);
    const { refs, lines, offset } = query;
    const whole = refs.map((ref) => recall(body, { ref, lines, maxTokens: Infinity }, options).text).join("\n\n");
    const most = prefix(whole.slice(offset), RECALL_PAGE_CHARACTERS);
    const isLast = offset + most.length === whole.length;
    const text = isLast ? most : most.slice(0, most.lastIndexOf("\n") + 1 || most.length);
    const first = (lines?.[0] ?? 1) + countLineEnds(whole, 0, offset);
    // In a range, a last line end begins a blank line; elsewhere it begins none.
    const shown = isLast && lines ? text.split("\n") : linesOf(text);
    return { lines: shown, first, next: isLast ? undefined : offset + text.length };
  },

  view(subject: Subject): string {
    if (opened.kind === "log") return cap(opened.text, { maxTokens: subject.options.capTokens }).text;
    const { body, options } = requestOf(subject);
    return opened.stringify(compact(body, options).body, 2);
  },

  race: (_: null, pause: Pause) => race(pause),
};

export type Methods = typeof methods;
export type Question<Name extends keyof Methods> = Parameters<Methods[Name]>[0];
export type Answer<Name extends keyof Methods> = Awaited<ReturnType<Methods[Name]>>;
