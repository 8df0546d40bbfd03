// What the page can ask of its Web Worker, which holds the open file and does all the compacting.

import { readRequest } from "../../../src/formats/read.js";
import { compact, estimateTokens, type Options, type Prices, recall } from "../../../src/index.js";
import { kindNames } from "../../../src/kinds/index.js";
import { type Plan, planRequest, readSettings } from "../../../src/plan/index.js";
import { type Report, reportOf } from "../../../src/report.js";
import { scanning } from "../../../src/scan/index.js";
import { prefix } from "../../../src/text/clip.js";
import { countLineEnds } from "../../../src/text/lines.js";
import { holdsLines, linesOf, unfolded } from "./blocks.js";
import { codeForResult, codeForRun } from "./code.js";
import { entryOf, groupsOf, isChanged, lineCountsOf, type Owner, rowOf } from "./compare.js";
import { type Hidden, hiddenByNotice, hiddenInResult } from "./hidden.js";
import { Doubt, type Input, readSource, type Source, type Transcript } from "./open.js";
import { race } from "./race.js";
import { type Pause, type Recorded, replay } from "./replay.js";
import { type Asked, requestFor } from "./result.js";

/** One request: a run of the open file as far as its first so many messages, or the open result after a question. */
export interface Subject {
  readonly run: number;
  readonly options: Options;
  readonly messages?: number | undefined;
  readonly recorded?: Recorded | undefined;
  readonly asked?: Asked;
}

const ROWS_IN_PAGE = 20;
const HIDDEN_PAGE_CHARACTERS = 40_000;

let opened: Input;

function requestOf({ run, options: chosen, messages, recorded, asked }: Subject): { body: unknown; options: Options } {
  if (opened.kind === "result") return { body: requestFor(opened.text, opened.name, asked!), options: chosen };
  const { body } = opened.runs[run]!;
  const options = { ...chosen, ...recorded };
  const { key, raw, steps } = readRequest(body, options);
  if ((messages ?? raw.length) >= raw.length) return { body, options };
  const sent = raw.slice(0, messages);
  // The last of `times` is that of the request itself.
  const times = options.times?.slice(0, steps.findLastIndex(({ start }) => start < messages!) + 1);
  return { body: Array.isArray(body) ? sent : { ...(body as object), [key]: sent }, options: { ...options, times } };
}

function withPlan<Value>(subject: Subject, use: (plan: Plan, report: Report) => Value): Value {
  const { body, options } = requestOf(subject);
  const request = readRequest(body, options);
  return scanning(() => {
    const plan = planRequest(request, readSettings(options, request));
    return use(plan, reportOf(request, plan));
  });
}

const respell = (text: string): string => (opened.kind === "result" ? text : JSON.parse(opened.stringify(text)));

function hiddenBy(subject: Subject, owner: Owner, nth: number): Hidden {
  const { body, options } = requestOf(subject);
  const whole = (ref: string): string => recall(body, { ref, maxTokens: Infinity }, options).text;
  return withPlan(subject, (plan) => {
    const { steps } = plan.view;
    if ("step" in owner) return hiddenByNotice(steps[owner.step]!.notice!, whole);
    const result = steps.flatMap(({ results }) => results).find(({ position }) => position === owner.result)!;
    return hiddenInResult(plan, result, nth, whole);
  });
}

function defaultsOf(preset: Options["preset"]) {
  const { capTokens, maxFileTokens, keepSteps, fold } = readSettings({ preset }, readRequest([], {}));
  return { capTokens, maxFileTokens, keepSteps, fold };
}

function describe(input: Input) {
  const { runs = [], parts = [], skippedLines = [] } = input.kind === "transcript" ? input : {};
  return {
    kind: input.kind,
    isJson: input.isJson,
    unreadable: input.unreadable,
    runs: parts.map((index) => {
      const { label, source, usage } = runs[index]!;
      return { index, label, source, hasUsage: Boolean(usage?.length) };
    }),
    skippedLines,
    defaults: { safe: defaultsOf("safe"), balanced: defaultsOf("balanced"), lean: defaultsOf("lean") },
  };
}

export type Described = ReturnType<typeof describe>;

export const methods = {
  /** Where it fails or is in doubt, what was open stays. */
  async open(source: Source, pause: Pause) {
    try {
      const read = await readSource(source);
      await pause();
      opened = read;
      return describe(read);
    } catch (error) {
      if (error instanceof Doubt) return error.message;
      throw error;
    }
  },

  audit: (question: { run: number; options: Options; prices: Prices | undefined }, pause: Pause) =>
    replay(opened as Transcript, question, pause),

  /** One page of a request's rows, the newest first. */
  compare: ({ page, onlyChanged, ...subject }: Subject & { page: number; onlyChanged: boolean }) =>
    withPlan(subject, (plan, { tokensBefore, tokensAfter, parts, warnings }) => {
      const groups = groupsOf(plan)
        .filter((steps) => !onlyChanged || isChanged(steps))
        .reverse();
      const pages = Math.max(1, Math.ceil(groups.length / ROWS_IN_PAGE));
      const at = Math.min(page, pages - 1);
      const shown = groups.slice(at * ROWS_IN_PAGE, (at + 1) * ROWS_IN_PAGE);
      const rows = shown.map((steps) => rowOf(plan, steps, respell));
      return { subject, rows, page: at, pages, tokensBefore, tokensAfter, parts, warnings };
    }),

  result: (subject: Subject) =>
    withPlan(subject, (plan, { warnings }) => {
      const result = plan.view.newest.results[0]!;
      const entry = { ...entryOf(plan, result, respell), isOpen: true };
      const kinds = kindNames().filter((kind) => kind !== "media" && kind !== "parts");
      return { subject, entry, lines: lineCountsOf(plan, result), warnings, kinds };
    }),

  /** What a marker stands for, from character `offset` on, a page at a time. */
  hidden({ owner, nth, offset, ...subject }: Subject & { owner: Owner; nth: number; offset: number }) {
    const { title, text: exact, first } = hiddenBy(subject, owner, nth);
    const isNested = title.startsWith("The whole") && holdsLines(exact);
    const whole = respell(isNested ? unfolded(exact) : exact);
    const most = prefix(whole.slice(offset), HIDDEN_PAGE_CHARACTERS);
    const isLast = offset + most.length === whole.length;
    const text = isLast ? most : most.slice(0, most.lastIndexOf("\n") + 1 || most.length);
    return {
      title,
      // In a range, a last line end begins a blank line; elsewhere it begins none.
      lines: isLast && title.startsWith("Line") ? text.split("\n") : linesOf(text),
      first: first === undefined || isNested ? undefined : first + countLineEnds(whole, 0, offset),
      next: isLast ? undefined : offset + text.length,
    };
  },

  /** The answer that a model would get to this call of the recall tool. */
  recall({ query, ...subject }: Subject & { query: Readonly<Record<string, string | number>> }) {
    const { body, options } = requestOf(subject);
    const { found, text } = recall(body, query, options);
    const next = /; ask again with offset (\d+), ref \S+\]$/.exec(text)?.[1];
    const tokens = Math.round(estimateTokens(text) * readSettings(options, readRequest(body, options)).scale);
    return { query, found, text: respell(text), tokens, next: next === undefined ? undefined : Number(next) };
  },

  view(subject: Subject): string {
    const { body, options } = requestOf(subject);
    const view = compact(body, options).body;
    return opened.kind === "result" ? (view as { content: string }[]).at(-1)!.content : opened.stringify(view, 2);
  },

  code(subject: Subject): string {
    const { options } = requestOf(subject);
    if (opened.kind === "result") return codeForResult(opened, subject.asked!, options);
    return codeForRun(opened, subject.run, subject.messages, options);
  },

  race: (_: null, pause: Pause) => race(pause),
};

export type Methods = typeof methods;
export type Question<Name extends keyof Methods> = Parameters<Methods[Name]>[0];
export type Answer<Name extends keyof Methods> = Awaited<ReturnType<Methods[Name]>>;
