// The promises about results.

import assert from "node:assert/strict";
import { type Change, RECALL_PENDING, recall } from "../../src/index.js";
import { expand, type SeenCall, stringsIn } from "../oracles/expand.js";
import type { Packing } from "../oracles/packings.js";
import type { Conversation } from "../support/generate.js";
import { type Part, refsIn } from "../support/parts.js";
import { type Aligned, align, STUB } from "./align.js";
import { checkText, linesOf } from "./faithful.js";

const SUMMARY = /^\[pinfold: a model's summary of /;

const isChanged = ({ truth, view }: Aligned) => view?.text !== truth.text;

/** Each result that differs, with its entry in the report. Those of a step that waits for a recall are left out. */
function changed(conversation: Conversation, at: number) {
  const { results } = align(conversation, at);
  const { changes, folds } = conversation.requests[at]!.report;
  const waiting = new Set(results.filter(({ truth }) => truth.text === RECALL_PENDING).map(({ step }) => step));
  const counts = ({ step, tool }: Aligned | Change) => !(waiting.has(step) && tool === "pinfold_recall");
  const differing = results.filter(isChanged).filter(counts);
  const entries = changes.filter(({ kind }) => kind !== "step").filter(counts);
  assert.deepEqual(
    entries.map(({ step }) => step),
    differing.map(({ step }) => step),
    "the report names each result that differs",
  );
  return differing.map((part, index) => ({
    ...part,
    change: entries[index]!,
    isNew: part.step === at || folds.includes(at),
  }));
}

/** Block by block where the view keeps the blocks, since each is cut as its own kind. */
function pairsOf(truth: Part, view: Part): [string, string][] {
  const { blocks = [] } = truth;
  return blocks.length > 1 && view.blocks?.length === blocks.length
    ? blocks.map((text, at) => [text, view.blocks![at]!])
    : [[truth.text, view.text]];
}

/** A call as `partsOf` writes it: its tool, and then its arguments as JSON, as a script, or as prose. */
function seenCall({ truth: { text }, tool }: Aligned): SeenCall {
  const given = text.slice(text.indexOf(" ") + 1);
  const inProse = [...text.matchAll(/<parameter=\w+>(.*?)<\/parameter>/gs)].map(([, value]) => value!);
  return {
    tool: tool!,
    strings: text.includes("<function=") ? inProse : stringsIn(given[0] === "{" ? JSON.parse(given) : given),
  };
}

/** The text of each result in the view, with its pointers followed. An answer to a recall only quotes others. */
function followed(parts: readonly Aligned[]) {
  const calls: SeenCall[] = [];
  let answered = 0;
  const shown = parts.flatMap((part) => {
    if (part.view && part.truth.kind === "call") calls.push(seenCall(part));
    if (!part.view || part.truth.kind !== "result") return [];
    const call = calls[answered++]!;
    return {
      view: part.view,
      call,
      callsAbove: [...calls],
      text: part.view.text,
      isQuote: part.tool === "pinfold_recall",
    };
  });
  return new Map(expand(shown).map((text, at) => [shown[at]!.view, text]));
}

function packingsOf(whole: string): Packing[] {
  if (/^ +\d+\t/m.test(whole)) return ["numbers"];
  return /^src\S+:\d+: {2}return/m.test(whole) ? ["hits"] : /^ *[[{]|^ +"\w+": /m.test(whole) ? ["json"] : [];
}

export function verbatim(conversation: Conversation, at: number) {
  const { parts } = align(conversation, at);
  const texts = followed(parts);
  for (const { truth, view, change, isNew } of changed(conversation, at)) {
    if (!isNew || !view || STUB.test(view.text) || SUMMARY.test(view.text)) continue;
    assert.equal(view.images, truth.images, "a cap took a picture");
    const text = texts.get(view) ?? view.text;
    let above = 0;
    for (const [whole, shown] of text === view.text ? pairsOf(truth, view) : [[truth.text, text] as const]) {
      const packings = conversation.options.pack === false && text === view.text ? [] : packingsOf(whole);
      checkText(whole, shown, { packings, above, hasHeadings: change.kind === "diff" || change.kind === "page" });
      above += whole.split("\n").length;
    }
  }
  for (const { truth, view } of parts) {
    if (view && truth.kind === "user") checkText(truth.text, view.text, { packings: [], above: 0, hasHeadings: true });
  }
}

function actionShownBy(text: string | undefined) {
  if (text === undefined) return "dropped";
  return STUB.test(text) ? "elided" : SUMMARY.test(text) ? "summarized" : "capped";
}

export function nothingLost(conversation: Conversation, at: number) {
  const { truth: body, report } = conversation.requests[at]!;
  const { parts, results, notices } = align(conversation, at);
  const textOf = (ref: string) => recall(body, { ref, maxTokens: Number.POSITIVE_INFINITY }, conversation.options).text;

  for (const { truth, view, change, isNew } of changed(conversation, at)) {
    if (!isNew) continue;
    assert.equal(change.action, actionShownBy(view?.text));
    if (truth.text.trim() || !truth.images)
      assert(textOf(change.ref) === truth.text, `${change.ref} gives another text`);
    else assert.match(textOf(change.ref), /a picture of \d+x\d+ pixels/);
    // What is only packed hides nothing, which `verbatim` holds it to.
    const hides =
      view &&
      /\[pinfold: (?!FORGED|only every tenth)/.test(view.text) &&
      !(change.reason === "packed" && truth.text.includes("[pinfold: "));
    if (hides) assert(view.text.includes(change.ref), `no ${change.ref} in ${view.text}`);
  }
  for (const { view } of results) assert(view?.text !== RECALL_PENDING, "a recall was not answered");
  for (const { truth, view } of parts) {
    if (view && truth.kind === "user" && view.text !== truth.text)
      assert(textOf(refsIn(view.text)[0]!) === truth.text, "a document is lost");
  }

  if (!report.folds.includes(at)) return;
  const recalled = notices.flatMap(({ text }) => refsIn(text).map(textOf)).join("\n");
  for (const { truth, view, step } of parts) {
    if (view || !["user", "assistant", "result", "served"].includes(truth.kind)) continue;
    assert(recalled.includes(truth.text), `no notice leads to the ${truth.kind} of step ${step}`);
  }
}

/** One line, with one pair of brackets. */
const SOUND_MARKER = /^\[pinfold: (?!FORGED)[^[\]\p{Cc}\u2028\u2029]*\]$/u;

export function speaksForItself(conversation: Conversation, at: number) {
  const { results, notices } = align(conversation, at);
  // `align` has found every other text of the user's, the system's and the assistant's in the truth.
  for (const { text } of notices) assert(SOUND_MARKER.test(text) && !text.includes("FORGED"), `a notice says: ${text}`);
  for (const { truth, view, tool } of results.filter(isChanged)) {
    if (!view || tool === "pinfold_recall") continue;
    const own = new Set(linesOf(truth.text));
    for (const line of linesOf(view.text)) {
      if (line.startsWith("[pinfold:") && !own.has(line) && !/^\[pinfold: \d+ characters/.test(line))
        assert(SOUND_MARKER.test(line), `a marker says: ${line}`);
    }
  }
}
