// What the page can ask of its Web Worker, which holds the open file and does all the compacting.

import { readRequest } from "../../../src/formats/read.js";
import { cap, compact, type Options, type Prices, recall } from "../../../src/index.js";
import { planRequest, readSettings } from "../../../src/plan/index.js";
import { reportOf } from "../../../src/report.js";
import { scanning } from "../../../src/scan/index.js";
import { prefix } from "../../../src/text/clip.js";
import { countLineEnds } from "../../../src/text/lines.js";
import { billRun } from "./bill.js";
import { holdsLines, linesOf, unfolded } from "./blocks.js";
import { codeForLog, codeForRun } from "./code.js";
import { entryOfLog, groupsOf, historyOfLog, isChanged, rowOf } from "./compare.js";
import { type Log, readSource, type Source, type Transcript } from "./open.js";
import { race } from "./race.js";
import { type Pause, replay } from "./replay.js";

/** A run of the open file, under some options, and as far as its first so many messages. */
export interface Subject {
  readonly run: number;
  readonly options: Options;
  readonly messages?: number | undefined;
}

const ROWS_IN_PAGE = 20;
const RECALL_PAGE_CHARACTERS = 40_000;

let opened: Transcript | Log;

function requestOf({ run, options: chosen, messages }: Subject): { body: unknown; options: Options } {
  if (opened.kind === "log") return { body: historyOfLog(opened.text), options: {} };
  const { body, format = chosen.format } = opened.runs[run]!;
  const options = { ...chosen, format };
  const { key, raw } = readRequest(body, options);
  if ((messages ?? raw.length) >= raw.length) return { body, options };
  const sent = raw.slice(0, messages);
  return { body: Array.isArray(body) ? sent : { ...(body as object), [key]: sent }, options };
}

function defaultsOf(preset: Options["preset"]) {
  const { capTokens, maxFileTokens, keepSteps, fold } = readSettings({ preset }, readRequest([], {}));
  return { capTokens, maxFileTokens, keepSteps, fold };
}

export const methods = {
  async open(source: Source, pause: Pause) {
    const read = await readSource(source);
    await pause();
    opened = read;
    return {
      kind: read.kind,
      name: read.name,
      runs:
        read.kind === "log"
          ? []
          : read.runs.map(({ label, source, usage }) => ({ label, source, hasUsage: Boolean(usage?.length) })),
      doubt: read.kind === "log" ? read.doubt : undefined,
      skippedLines: read.kind === "log" ? [] : read.skippedLines,
      defaults: { safe: defaultsOf("safe"), balanced: defaultsOf("balanced"), lean: defaultsOf("lean") },
    };
  },

  audit(subject: Subject, pause: Pause) {
    const { body, options } = requestOf(subject);
    return replay(body, options, (opened as Transcript).runs[subject.run]!.source === "request", pause);
  },

  bill: ({ run, options, prices }: Subject & { prices: Prices | undefined }, pause: Pause) =>
    billRun((opened as Transcript).runs[run]!, options, prices, pause),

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
    const { tokensBefore, tokensAfter, warnings } = reportOf(request, plan);
    return { rows, page: at, pages, tokensBefore, tokensAfter, warnings };
  },

  log: (options: Options) => entryOfLog((opened as Log).text, options),

  /** The text behind some refs from character `offset` on, a page at a time. */
  recall(query: Subject & { refs: readonly string[]; lines: readonly [number, number] | undefined; offset: number }) {
    const { body, options } = requestOf(query);
    const { refs, lines, offset } = query;
    const exact = refs.map((ref) => recall(body, { ref, lines, maxTokens: Infinity }, options).text).join("\n\n");
    const whole = holdsLines(exact) ? unfolded(exact) : exact;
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

  code(subject: Subject): string {
    if (opened.kind === "log") return codeForLog(opened, subject.options);
    return codeForRun(opened, subject.run, subject.messages, requestOf(subject).options);
  },

  race: (_: null, pause: Pause) => race(pause),
};

export type Methods = typeof methods;
export type Question<Name extends keyof Methods> = Parameters<Methods[Name]>[0];
export type Answer<Name extends keyof Methods> = Awaited<ReturnType<Methods[Name]>>;
