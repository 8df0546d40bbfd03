// A stand-in for a model, so that the page works with no key. Like a real one, it knows only what the view shows.
import { BROKEN_LINE, FIXED_LINE } from "../checkout/shop.js";
import type { Message, Reply } from "./messages.js";
import type { Model } from "./models.js";

export const SUGGESTIONS = ["Fix the failing test.", "How long did the refunds/export tests take?"];

const COUPONS = "src/coupons.ts";
/** Long enough to watch the steps arrive. */
const THINKING_MS = 300;

interface Result {
  tool: string | undefined;
  input: string;
  words: string;
  text: string;
}

const say = (content: string): Reply => ({ role: "assistant", content });

function call(content: string, name: string, input: object = {}): Reply {
  const made = { name, arguments: JSON.stringify(input) };
  return { ...say(content), tool_calls: [{ id: `call_${crypto.randomUUID()}`, type: "function", function: made }] };
}

/** The results in a view, each with its tool's name and the words that the call came with. */
function resultsIn(messages: readonly Message[]): Result[] {
  let reply: Reply | undefined;
  return messages.flatMap((message) => {
    if (message.role === "assistant") reply = message;
    if (message.role !== "tool") return [];
    const call = reply?.tool_calls?.find(({ id }) => id === message.tool_call_id)?.function;
    return { tool: call?.name, input: call?.arguments ?? "{}", words: reply?.content ?? "", text: message.content };
  });
}

function fix(tool: string | undefined, text: string): Reply {
  if (tool === undefined) return call("I'll run the tests.", "run_tests");
  if (tool === "edit_file") return call("Running the tests again.", "run_tests");
  if (tool === "read_file") {
    if (!text.includes(BROKEN_LINE)) return say("The bug that my script knows is not in this file.");
    const edit = { path: COUPONS, old_string: BROKEN_LINE, new_string: FIXED_LINE };
    return call("The code is lower-cased, but the keys are upper case.", "edit_file", edit);
  }
  const failure = /^FAIL (.*)/m.exec(text)?.[1];
  if (failure) return call(`One test fails: ${failure}. I'll read the coupon code.`, "read_file", { path: COUPONS });
  return say(`Nothing fails now. ${/^Tests: .*/m.exec(text)?.[0] ?? ""}`);
}

/** Adds up a page of a recall. The sums so far go in its own words, since earlier pages may leave the view. */
function addUp(area: string, { input, words, text }: Result): Reply {
  const [, counted = 0, summed = 0] = /^So far (\d+) tests, (\d+) ms/.exec(words) ?? [];
  const times = Array.from(text.matchAll(/\((\d+) ms\)$/gm), ([, ms]) => Number(ms));
  const count = Number(counted) + times.length;
  const total = times.reduce((sum, ms) => sum + ms, Number(summed));
  // One marker counts a search's hits. Any other stands for text that is not here.
  const markers = text.match(/\[pinfold:[^\]]*\]/g)?.filter((marker) => !marker.endsWith(" match]")) ?? [];
  const offset = markers.length === 1 && /again with offset (\d+)/.exec(markers[0]!)?.[1];
  if (offset) {
    const next = { ...JSON.parse(input), offset: Number(offset) };
    return call(`So far ${count} tests, ${total} ms. I'll get the next page.`, "pinfold_recall", next);
  }
  if (count === 0) return say(`I found no tests of ${area}.`);
  if (markers.length > 0) return say(`Only a part of the list is in my view: ${count} tests, which took ${total} ms.`);
  return say(`I recalled ${count} tests of ${area}. They took ${total} ms in all.`);
}

function time(area: string, last: Result | undefined, results: readonly Result[]): Reply {
  if (last?.tool === "pinfold_recall") return addUp(area, last);
  const log = results.findLast((result) => result.tool === "run_tests")?.text ?? "";
  const ref = /ref (r\d+-\w+)/.exec(log)?.[1];
  if (ref) return call("Those lines are not in my view. I'll recall them.", "pinfold_recall", { ref, search: area });
  return call("I need a test run for that.", "run_tests");
}

function replyTo(messages: readonly Message[]): Reply {
  const isAsked = ({ role, content }: Message) => role === "user" && !content.startsWith("[pinfold:");
  const asked = messages.findLast(isAsked)?.content ?? "";
  const results = resultsIn(messages);
  const last = messages.at(-1)!.role === "tool" ? results.at(-1) : undefined;
  const area = /\b[a-z]+\/[a-z]+\b/.exec(asked)?.[0];
  if (/how long/i.test(asked) && area) return time(area, last, results);
  if (/fix|test/i.test(asked)) return fix(last?.tool, last?.text ?? "");
  return say(`I am a script, not a model. Try "${SUGGESTIONS.join('" or "')}", or connect a real model.`);
}

export const scripted: Model = async ({ messages }) => {
  await new Promise((resolve) => setTimeout(resolve, THINKING_MS));
  return { message: replyTo(messages) };
};
