import { expect, test } from "vitest";
import { Doubt, readSource } from "../../worker/playground/engine/open.js";
import { chat } from "../audit/runs.js";
import { claudeSession, jsonl } from "../audit/sessions.js";

const kindOf = (data: string, name = "Pasted text") =>
  readSource({ name, data }).then(
    ({ kind }) => kind,
    (error) => (error instanceof Doubt ? "doubt" : error),
  );
const json = JSON.stringify;

test.each([
  ["transcript", json(chat([]))],
  ["transcript", json({ model: "gpt-5", input: "Hello" })],
  ["transcript", json({ contents: [{ role: "user", parts: [{ text: "Hello" }] }] })],
  ["transcript", jsonl(chat([]).messages)],
  ["transcript", claudeSession("ok").slice(10)],
  ["result", json({ ok: true, messages: [{ type: "message", user: "U1", text: "Lunch?" }] })],
  ["result", json({ messages: [] })],
  ["result", json([{ role: "user", name: "Ann" }])],
  ["result", json({ input: "2+2", output: 4 })],
  ["result", json({ role: "assistant", model: "claude", content: [{ type: "text", text: "Hello" }] })],
  ["result", jsonl([{ level: "info" }, { level: "warn" }])],
  ["result", "[12:00:01] starting"],
  ["result", '"id","name"\n"1","Ann"'],
  ["doubt", json(chat([])).slice(0, -9)],
  ["doubt", '[{"id":1},{"id"'],
  ["doubt", "[1, 2, 3"],
  ["doubt", json({ messages: [{ role: "user", content: "Hello" }, 7] })],
])("%s: %s", async (kind, text) => {
  expect(await kindOf(text)).toBe(kind);
});

test("a file that is named as JSON and is none is in doubt", async () => {
  expect(await kindOf("{“messages”: []}", "request.json")).toBe("doubt");
});
