// Two writers against a plain array. The model knows nothing of entries, generations or edits.
import { inspect } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { memoryStore, openConversation } from "../../src/conversation/index.js";

const RUNS = Number(process.env.SEEDS ?? 300);

const said = (id: number, role: string) => ({
  id: `${id}`,
  metadata: undefined,
  role,
  parts: [{ type: "text", text: `${id}` }],
});
const grown = ({ parts, ...message }, id: number) => ({
  ...message,
  parts: [...parts.map((part) => ({ ...part, text: `${part.text}…` })), { type: "text", text: `${id}` }],
});

const action = fc.record({
  who: fc.nat(1),
  does: fc.constantFrom(
    ..."log log log append append rewind say say say grow grow edit withdraw delete reopen".split(" "),
  ),
  pick: fc.nat(20),
});

test("two writers who save, append, go back and delete agree with a plain array", async () => {
  const outcomes = new Set<string>();
  const property = fc.asyncProperty(fc.array(action, { minLength: 10, maxLength: 50 }), async (actions) => {
    const store = memoryStore();
    let truth = [];
    let left = [];
    /** Goes up with each change, and is 0 while there is no conversation. */
    let state = 0;
    const open = () => ({ conversation: openConversation(store, "chat"), list: [], state: undefined });
    const writers = [open(), open()];

    for (const [id, { who, does, pick }] of actions.entries()) {
      if (does === "reopen") writers[who] = open();
      const writer = writers[who];
      const { conversation, list } = writer;
      if (does === "log" || writer.state === undefined) {
        Object.assign(writer, { list: (await conversation.log()).messages, state });
        expect(writer.list).toStrictEqual(truth);
        continue;
      }

      const at = pick % (list.length || 1);
      const fresh = said(id, pick % 2 ? "user" : "assistant");
      const canGrow = list.at(-1)?.role === "assistant";
      const [next, from] = {
        append: () => [[...list, fresh], list.length],
        say: () => [[...list, fresh], list.length],
        grow: () => [canGrow ? list.with(-1, grown(list.at(-1), id)) : [...list, fresh], list.length],
        rewind: () => [list.slice(0, at), at],
        edit: () => [[...list.slice(0, at), fresh], at],
        withdraw: () => [list.toSpliced(at, 1), at],
        delete: () => [[], 0],
      }[does]();
      // Of an empty list nothing can be taken out.
      if (list.length === 0 && (does === "rewind" || does === "withdraw")) continue;
      const calls = {
        append: () => conversation.append([fresh], { at: list.length }),
        rewind: () => conversation.rewind(at, { at: list.length }),
        delete: () => conversation.delete(),
      };
      const call = calls[does] ?? (() => conversation.save(next));
      const outcome = await call().then(
        () => "done",
        ({ code }) => code,
      );
      const isStale = writer.state !== state;
      outcomes.add(`${does} ${outcome}`);

      const isThere = JSON.stringify(next) === JSON.stringify(does === "rewind" ? truth.slice(0, at) : truth);
      const begins = does === "append" && list.length === 0 && truth.length === 0;
      if (!isStale || begins) {
        expect(outcome).toBe("done");
        if (does === "delete") left = [];
        else if (from < truth.length) left.push({ at: from, messages: truth.slice(from), summaries: [] });
        [truth, state] = [next, does === "delete" ? 0 : id + 1];
        Object.assign(writer, { list: next, state });
      } else if (outcome === "done") {
        // A stale writer succeeds only where the other has done just what it wanted, and then changes nothing.
        expect(does === "delete" ? state === 0 : isThere).toBe(true);
        writer.state = undefined;
      } else expect(outcome).toBe("conflict");

      const reader = openConversation(store, "chat");
      expect((await reader.log()).messages).toStrictEqual(truth);
      expect(await reader.leftBehind()).toStrictEqual(left);
      expect(await store.list()).toMatchObject(state ? [{ id: "chat", messages: truth.length }] : []);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: RUNS });
  expect(outcomes.size).toBe(2 * 7);
});

test("any list that is saved over another comes back as it was, the order of fields included", async () => {
  const key = fc.constantFrom("a", "b", "1", "__proto__", "length");
  const leaves = [
    undefined,
    null,
    "",
    "x",
    "x\ud83d",
    "x🙂",
    0,
    -0,
    Number.NaN,
    1n,
    new Date(0),
    new Date(1),
    Uint8Array.of(1),
  ];
  const value = fc.anything({ key, values: [fc.constantFrom(...leaves)], maxDepth: 3, maxKeys: 12 });
  const lists = fc.array(fc.array(value, { maxLength: 3 }), { minLength: 2, maxLength: 5 });
  const spelt = (data: unknown) => inspect(data, { depth: null });
  const property = fc.asyncProperty(lists, async (saves) => {
    const store = memoryStore();
    const writer = openConversation(store, "chat");
    for (const values of saves) {
      const messages = values.map((metadata) => ({ ...said(0, "assistant"), metadata }));
      await writer.save(messages);
      expect(spelt((await openConversation(store, "chat").log()).messages)).toBe(spelt(messages));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: RUNS });
});
