import fc from "fast-check";
import { expect, test } from "vitest";
import { readRequest } from "../../src/formats/read.js";
import { isUnchanged, snapshotOf } from "../../src/formats/snapshot.js";
import { compact } from "../../src/index.js";

const holders = (value) =>
  typeof value === "object" && value ? [value, ...Object.values(value).flatMap(holders)] : [];

test("any change made in place is noticed", () => {
  const changes = [
    (holder, key, value) => Object.assign(holder, { [key]: value }),
    (holder, key) => delete holder[key],
    (holder, _, value) => (Array.isArray(holder) ? holder.push(value) : Object.assign(holder, { added: value })),
  ];
  const holds = (json, place, change, value) => {
    const message = { content: JSON.parse(json) };
    const [before, snapshot] = [JSON.stringify(message), snapshotOf(message)];
    expect(isUnchanged(message, snapshot)).toBe(true);
    const holder = holders(message).at(place % holders(message).length);
    const keys = Object.keys(holder);
    change(holder, keys[place % keys.length] ?? 0, value);
    if (JSON.stringify(message) !== before) expect(isUnchanged(message, snapshot)).toBe(false);
  };
  fc.assert(
    fc.property(fc.json({ maxDepth: 4 }), fc.nat(), fc.constantFrom(...changes), fc.jsonValue({ maxDepth: 1 }), holds),
    { seed: 1, numRuns: 500 },
  );
});

test("instances, bytes and cycles get none", () => {
  const cycle = { self: {} };
  cycle.self = cycle;
  expect([{ at: new URL("file:///a") }, [Uint8Array.of(1)], cycle].map(snapshotOf)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("a message that was the same for several requests is read again once it changes", () => {
  const history = [{ role: "user", content: [{ type: "text", text: "Hello." }] }];
  const [, , before] = [1, 2, 3].map(() => compact(history).report.tokensBefore);
  history[0].content[0].text += " And a good many more words.";
  expect(compact(history).report.tokensBefore).toBeGreaterThan(before);
});

test("steps that are kept from earlier requests follow every change to the history", () => {
  const roles = fc.constantFrom("user", "assistant", "system", "no role");
  const edits = fc.array(fc.tuple(fc.constantFrom("add", "add", "change", "remove"), fc.nat(), roles), {
    size: "medium",
  });
  const stepsOf = (history) => {
    try {
      return readRequest(history, { format: "openai-chat" }).steps;
    } catch (error) {
      return error.message;
    }
  };
  const holds = (list) => {
    const history = [{ role: "user", content: "Begin." }];
    for (const [turn, [edit, place, role]] of list.entries()) {
      const at = place % history.length;
      if (edit === "add") history.push({ role, content: `Turn ${turn}.` });
      else if (edit === "change") history[at].role = role;
      else history.splice(at + 1, 1);
      expect(stepsOf(history)).toEqual(stepsOf(structuredClone(history)));
      for (const message of history) if (message.role === "no role") message.role = "assistant";
    }
  };
  fc.assert(fc.property(edits, holds), { seed: 1, numRuns: 60 });
});
