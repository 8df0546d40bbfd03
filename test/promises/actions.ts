// The promises about what is not a result.
import assert from "node:assert/strict";
import { RECALL_PENDING } from "../../src/index.js";
import type { Conversation } from "../support/generate.js";
import { messagesOf, unmarked } from "../support/parts.js";
import { type Aligned, align, isFirm, STUB } from "./align.js";

const isWhole = ({ truth, view }: Aligned) => view?.text === truth.text && view.images === truth.images;
const isAnswered = ({ truth, view }: Aligned) => truth.text === RECALL_PENDING && view && !STUB.test(view.text);

export function actionsUntouched(conversation: Conversation, at: number) {
  const { format, binds, options, isLazy, requests } = conversation;
  const { truth: body, view: sent } = requests[at]!;
  const { parts, notices } = align(conversation, at);
  for (const { truth, view } of parts) {
    const isCutDocument = options.cutPasted && truth.kind === "user" && view?.text.includes("[pinfold: ");
    if (view && truth.kind !== "result" && !isCutDocument) assert.equal(unmarked(view.raw), unmarked(truth.raw));
    if (view && truth.kind === "result") assert.equal(view.failed, truth.failed, "a result's status changed");
  }

  const bound = [
    "assistant",
    "call",
    "served",
    "result",
    ...(binds || options.thinking === "strip" ? [] : ["thinking"]),
  ];
  for (let step = 1; step <= at; step++) {
    const own = parts.filter((part) => part.step === step && bound.includes(part.truth.kind));
    assert(new Set(own.map(({ view }) => !view)).size === 1, `step ${step} went in part`);
  }

  const views = new Set(messagesOf(sent));
  const marked = isLazy
    ? messagesOf(sent)
        .filter((message) => /"cache(?:_c|C)ontrol"|"cachePoint"/.test(JSON.stringify(message)))
        .map(unmarked)
    : [];
  messagesOf(body).forEach((message, index) => {
    const own = parts.filter(({ truth }) => truth.message === index);
    // Bedrock's roles must alternate, so there a notice joins the message before it.
    const joined =
      format === "bedrock" &&
      notices.length > 0 &&
      messagesOf(sent)[own[0]!.view?.message ?? -1]?.content.length > message.content.length;
    if (own.every(isWhole) && !joined && !marked.includes(unmarked(message)))
      assert(views.has(message), `message ${index} is a copy`);
  });
  const holdsTools = (key: string) => isLazy && /^(?:tools|toolConfig|config)$/.test(key);
  for (const key of Object.keys(body).filter((key) => body[key] !== messagesOf(body) && !holdsTools(key))) {
    if (isLazy && key === "system") assert.equal(unmarked(sent[key]), unmarked(body[key]));
    else assert.equal(sent[key], body[key]);
  }
}

export function floorStays(conversation: Conversation, at: number) {
  const { options, requests } = conversation;
  const { parts } = align(conversation, at);
  const latestUser = parts.findLast(({ truth }) => truth.kind === "user")!;
  // What is only guessed to matter may yield, but only to the window.
  const { budget } = requests[at]!.report;
  const hasRoom = budget === null || budget > 15_000;
  for (const part of parts) {
    const { kind, text, message } = part.truth;
    if (kind === "thinking") continue;
    const isOpening = part.step === 0 && !(options.cutPasted && kind === "user");
    if (isOpening || kind === "system" || isFirm(conversation, part))
      assert(isWhole(part) || isAnswered(part), `message ${message} is of the floor`);
    // With a log after them they are a log: the text decides, not the tool's name.
    if (
      hasRoom &&
      /^(?:ANSWER|The user rejected)/.test(text) &&
      !/^PASS /m.test(text) &&
      part.tool !== "pinfold_recall"
    )
      assert(isWhole(part), `message ${message} holds the user's words`);
    if (part.step === at || part.step === latestUser.step) assert(part.view, `step ${part.step} is current`);
    if (part.step === at || (part.step === latestUser.step && hasRoom))
      assert(
        isWhole(part) || !STUB.test(part.view!.text) || text === RECALL_PENDING,
        `a result of step ${part.step} is current`,
      );
  }
}
