// The promises about results.
import assert from "node:assert/strict";
import { type Change, RECALL_PENDING, recall } from "../../src/index.js";
import type { Conversation } from "../support/generate.js";
import { type Part, refsIn } from "../support/parts.js";
import { type Aligned, align, STUB } from "./align.js";
import { checkText, linesOf, squeezed, unnumbered } from "./faithful.js";

const SUMMARY = /^\[pinfold: a model's summary of /;
const POINTER = /^\[pinfold: output lines (\d+)-(\d+) omitted: (?:the same as|unchanged)/gm;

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

export function verbatim(conversation: Conversation, at: number) {
  const packs = conversation.options.pack !== false;
  for (const { truth, view, change, isNew } of changed(conversation, at)) {
    if (!isNew || !view || STUB.test(view.text) || SUMMARY.test(view.text)) continue;
    assert.equal(view.images, truth.images, "a cap took a picture");
    let above = 0;
    for (const [whole, shown] of pairsOf(truth, view)) {
      checkText(whole, shown, {
        packs,
        isFile: change.kind === "diff" || /^(?: *\d+\t)?export function/.test(whole),
        above,
      });
      above += whole.split("\n").length;
    }
  }
  for (const { truth, view } of align(conversation, at).parts) {
    if (view && truth.kind === "user") checkText(truth.text, view.text, { packs, isFile: false, above: 0 });
  }
}

function actionShownBy(text: string | undefined) {
  if (text === undefined) return "dropped";
  return STUB.test(text) ? "elided" : SUMMARY.test(text) ? "summarized" : "capped";
}

/** A line as any packing leaves it: without its number, its path or its padding. */
const coreOf = (line: string) =>
  squeezed(unnumbered(line).replace(/^\S+?:\d+:|^\S+\/(?=[^/]+$)/, "")).replace(/[ "\\]/g, "");

function checkPointers(part: Aligned, parts: readonly Aligned[]) {
  for (const [pointer, first, last] of part.view?.text.matchAll(POINTER) ?? []) {
    if (part.truth.text.includes(pointer)) continue;
    const above = parts.slice(
      0,
      parts.findIndex(({ truth }) => truth === part.truth),
    );
    const shown = above.map(({ view }) => squeezed(view?.text ?? "").replace(/[ "\\]/g, "")).join("\n");
    const hidden = linesOf(part.truth.text).slice(Number(first) - 1, Number(last));
    const missing = hidden.find((line) => line.length < 200 && !shown.includes(coreOf(line)));
    assert.equal(missing, undefined, `${pointer} points at what is gone: ${missing}`);
  }
}

export function nothingLost(conversation: Conversation, at: number) {
  const { truth: body, report } = conversation.requests[at]!;
  const { parts, results, notices } = align(conversation, at);
  const textOf = (ref: string) => recall(body, { ref, maxTokens: Number.POSITIVE_INFINITY }, conversation.options).text;

  for (const part of changed(conversation, at)) {
    const { truth, view, change, isNew } = part;
    if (!isNew) continue;
    checkPointers(part, parts);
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
