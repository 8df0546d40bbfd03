import { expect, test } from "vitest";
import { readRequest } from "../../src/formats/read.js";
import { keysOf, markFolded, markSent, recentMarks, timelineOf } from "../../src/server/proxy/timeline.js";

const user = (content: unknown) => ({ role: "user", content });
const text = (text: string, more = {}) => ({ type: "text", text, ...more });
const step = (id: string, output = "ok", ...said: object[]) => [
  { role: "assistant", content: [{ type: "tool_use", id, name: "bash", input: {} }] },
  user([{ type: "tool_result", tool_use_id: id, content: output }, ...said]),
];
const TASK = user("Fix it.");

function proxy() {
  const marks = recentMarks(100);
  const keys = (messages: unknown[], owner = "") => keysOf(owner, readRequest(messages, { format: "anthropic" }).steps);
  return {
    send(now: number, ...messages: unknown[]) {
      markSent(marks, keys(messages), now);
      return timelineOf(marks, keys(messages)).times;
    },
    fold: (...messages: unknown[]) => markFolded(marks, keys(messages).at(-1)!),
    folds: (owner: string, ...messages: unknown[]) => timelineOf(marks, keys(messages, owner)).foldAt,
  };
}

test("each request of a history keeps its time, counted from the first", () => {
  const { send } = proxy();
  expect(send(1000, TASK)).toEqual([0]);
  expect(send(1005, TASK, ...step("a"))).toEqual([0, 5]);
  expect(send(1900, TASK, ...step("a"), ...step("b"))).toEqual([0, 5, 900]);
});

test("a moved cache marker, a shortened result and a note that is taken out again change no time", () => {
  const { send } = proxy();
  send(0, user([text("Fix it.", { cache_control: { type: "ephemeral" } })]));
  send(700, TASK, ...step("a", "a long log", text("<reminder>")));
  expect(send(701, TASK, ...step("a", "[cleared]"), ...step("b"))).toEqual([0, 700, 701]);
});

test("two conversations with one opening keep their own times", () => {
  const { send } = proxy();
  send(0, TASK);
  send(600, TASK, ...step("a"));
  send(5000, TASK);
  expect(send(5002, TASK, ...step("x"))).toEqual([0, 2]);
  expect(send(5003, TASK, ...step("a"), ...step("b"))).toEqual([0, 600, 5003]);
});

test("a request that is sent again keeps its view, and has renewed the cache", () => {
  const { send } = proxy();
  send(0, TASK);
  send(5, TASK, ...step("a"));
  expect(send(9000, TASK, ...step("a"))).toEqual([0, 5]);
  expect(send(9001, TASK, ...step("a"), ...step("b"))).toEqual([0, 5, 6]);
});

test("a client's side question does not hide the user's pause, before or after it", () => {
  const { send } = proxy();
  const answered = [TASK, { role: "assistant", content: "Done." }];
  send(0, TASK);
  send(10, ...answered, user("Suggest the next prompt."));
  expect(send(910, ...answered, user("Now the docs."))).toEqual([0, 900]);
  send(911, ...answered, user("Give this a title."));
  expect(send(912, ...answered, user("Now the docs."), ...step("a"))).toEqual([0, 900, 901]);
});

test("requests that it never saw count as prompt", () => {
  const { send } = proxy();
  send(0, TASK);
  expect(send(9000, TASK, ...step("a"), ...step("b"))).toEqual([0, 0, 0]);
});

test("a fold holds for what follows it, and for no other conversation or owner", () => {
  const { fold, folds } = proxy();
  fold(TASK, ...step("a"));
  expect(folds("", TASK, ...step("a"), ...step("b"))).toEqual([1]);
  expect([folds("", TASK, ...step("x"), ...step("b")), folds("another", TASK, ...step("a"))]).toEqual([[], []]);
});

test("the oldest marks are forgotten first", () => {
  const marks = recentMarks(2);
  for (const key of ["a", "b", "a", "c"]) marks.set(key, { pause: 0, sent: 0, folded: false });
  expect([...marks.all.keys()]).toEqual(["a", "c"]);
});
