// What a conversation must do on any store.
import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { ConflictError, openConversation, type Store } from "../../../src/conversation/index.js";
import { compact } from "../../../src/index.js";
import { answer, asked, FAILURE, firstSummary, history, hugeText, say, step, testLog } from "./history.js";
import { expectReleased, RELEASED_ENTRIES } from "./released.js";

/** Every call of `connect` gives a way into the same storage. A store need not have `list`, nor a log `deleteIf`. */
export function storeContract(name: string, connect: () => Store) {
  const [lists, atomic] = ["list" in connect(), "deleteIf" in connect().open("any")];
  const open = (id: string = randomUUID()) => openConversation(connect(), id);

  describe(`a conversation on ${name}`, () => {
    test("begins empty", async () => {
      const conversation = open();
      expect(await conversation.position()).toBe(0);
      expect(await conversation.log()).toEqual({ messages: [], summaries: [] });
      expect((await conversation.view()).body).toEqual([]);
    });

    test("gives another reader what was appended, in order", async () => {
      const id = randomUUID();
      const messages = history(12);
      const writer = open(id);
      for (let at = 0; at < messages.length; ) at = await writer.append(messages.slice(at, at + 2), { at });
      expect((await open(id).log()).messages).toEqual(messages);
      expect(await open(id).position()).toBe(messages.length);
    });

    test("views as compact does, and recalls what the view cut", async () => {
      const conversation = open();
      await conversation.append(history(), { at: 0 });
      const view = await conversation.view({ capTokens: 300 });
      expect(view).toEqual(compact(history(), { capTokens: 300 }));
      expect(JSON.stringify(view.body)).toContain(FAILURE);
      const { ref } = view.report.changes[0]!;
      expect(await conversation.recall({ ref, maxTokens: Infinity })).toEqual({
        found: true,
        text: testLog(600, "suite1"),
      });
    });

    test("does not double a retry, even after later appends", async () => {
      const conversation = open();
      await conversation.append([say("a"), say("b")], { at: 0 });
      expect(await conversation.append([say("a"), say("b")], { at: 0 })).toBe(2);
      await conversation.append([say("c")], { at: 2 });
      expect(await conversation.append([say("a"), say("b")], { at: 0 })).toBe(2);
      expect(await conversation.append([say("b"), say("c")], { at: 1 })).toBe(3);
      expect((await conversation.log()).messages).toEqual([say("a"), say("b"), say("c")]);
    });

    test.each([
      ["other messages at a taken position", [say("x")], 0],
      ["a batch that is only partly there", [say("a"), say("b")], 0],
      ["a longer message that begins alike", [{ ...say("a"), name: "b" }], 0],
      ["a position past the end", [say("b")], 2],
    ])("gives a conflict for %s", async (_, messages, at) => {
      const conversation = open();
      await conversation.append([say("a")], { at: 0 });
      const error = await conversation.append(messages, { at }).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(ConflictError);
      expect(error).toMatchObject({ code: "conflict", position: 1 });
      expect((await conversation.log()).messages).toEqual([say("a")]);
    });

    test("lets exactly one writer win a race", async () => {
      const id = randomUUID();
      for (const at of [0, 1]) {
        const racers = Array.from({ length: 8 }, (_, racer) => open(id).append([say(`${racer}`)], { at }));
        const outcomes = (await Promise.allSettled(racers)).map((one) => ("reason" in one ? one.reason.code : "won"));
        expect(outcomes.toSorted()).toEqual([...Array(7).fill("conflict"), "won"]);
        expect((await open(id).log()).messages.slice(at)).toEqual([say(`${outcomes.indexOf("won")}`)]);
      }
    });

    test("counts summaries apart from messages, so that their writers do not conflict", async () => {
      const id = randomUUID();
      const summary = { refs: ["r1-abcdef"], text: "One test fails.", at: 1 };
      await open(id).append(history(1), { at: 0 });
      const both = [open(id).appendSummaries([summary], { at: 0 }), open(id).append(step(2), { at: 3 })];
      expect(await Promise.all(both)).toEqual([1, 5]);
      expect(await open(id).appendSummaries([summary], { at: 0 })).toBe(1);
      expect(await open(id).log()).toEqual({ messages: history(2), summaries: [summary] });
    });

    test("shows a summary in every later view, whoever opens it", async () => {
      const id = randomUUID();
      const summary = firstSummary();
      await open(id).append(history(1), { at: 0 });
      await open(id).appendSummaries([summary], { at: 0 });
      const first = await open(id).view();
      expect(JSON.stringify(first.body)).toContain(summary.text);

      await open(id).append(step(2), { at: 3 });
      const second = await open(id).view();
      expect(second).toEqual(compact(history(2), { summaries: [summary] }));
      expect(second.body.slice(0, 3)).toEqual(first.body);
      const { text } = await open(id).recall({ ref: summary.refs[0], maxTokens: Infinity });
      expect(text).toBe(testLog(600, "suite1"));
    });

    test("gives back bytes, lone surrogates and big integers exactly", async () => {
      const conversation = open();
      const image = Uint8Array.from({ length: 70_000 }, (_, index) => index % 251);
      const messages = [{ ...say("\ud800 \udfff \0 \u2028\r\n"), attachment: { image, serial: 2n ** 70n } }];
      await conversation.append(messages, { at: 0 });
      expect(await conversation.append(messages, { at: 0 })).toBe(1);
      expect((await conversation.log()).messages).toStrictEqual(messages);
    });

    test("gives back a 10 MB result exactly", async () => {
      const conversation = open();
      const text = hugeText();
      await conversation.append([say("Build it."), ...step(1, text)], { at: 0 });
      const { messages } = await conversation.log();
      expect((messages[2] as { content: string }).content === text).toBe(true);
    });

    test("keeps ids apart, however alike or odd", async () => {
      const stem = randomUUID();
      const ids = ["a", "A", "a/b", "a_b", "../a", "a.", "a ", "é", "e\u0301", "🙂".repeat(80)].map((id) => id + stem);
      for (const id of ids) await open(id).append([say(id)], { at: 0 });
      for (const id of ids) expect((await open(id).log()).messages).toEqual([say(id)]);
    });

    test("deletes one conversation for every reader, and frees its id", async () => {
      const id = randomUUID();
      const [reader, neighbour] = [open(id), open(`${id}x`)];
      await reader.append([say("old")], { at: 0 });
      await neighbour.append([say("kept")], { at: 0 });
      await open(id).delete();
      await open(id).delete();
      await open(id).append([say("a new and longer message"), say("and another")], { at: 0 });
      expect((await reader.log()).messages).toEqual([say("a new and longer message"), say("and another")]);
      await reader.delete();
      await expect(reader.append([say("late")], { at: 2 })).rejects.toMatchObject({ code: "conflict", position: 0 });
      expect((await neighbour.log()).messages).toEqual([say("kept")]);
    });

    test("refuses a writer that knew a deleted conversation, until it has read the new one", async () => {
      const id = randomUUID();
      const writer = open(id);
      const at = await writer.append([say("old")], { at: 0 });
      await open(id).delete();
      await open(id).append([say("old")], { at: 0 });
      await writer.view();
      const refusal = { code: "conflict", deleted: true, message: expect.stringContaining("was deleted") };
      await expect(writer.append([say("late")], { at })).rejects.toMatchObject(refusal);
      await expect(writer.append([say("late")], { at })).rejects.toMatchObject(refusal);
      await expect(writer.appendSummaries([firstSummary()], { at: 0 })).rejects.toMatchObject(refusal);
      expect(await open(id).log()).toEqual({ messages: [say("old")], summaries: [] });
      expect(await writer.append([say("in time")], { at: await writer.position() })).toBe(2);
    });

    test("refuses an append when the conversation is replaced between its look and its write", async () => {
      const id = randomUUID();
      const log = connect().open(id);
      await open(id).append([say("old")], { at: 0 });
      async function append(...args) {
        await open(id).delete();
        await open(id).append([say("new")], { at: 0 });
        return log.append(...args);
      }
      const writer = openConversation({ open: () => ({ ...log, append }) }, id);
      await expect(writer.append([say("late")], { at: await writer.position() })).rejects.toMatchObject({
        deleted: true,
      });
      expect((await open(id).log()).messages).toEqual([say("new")]);
    });

    test("goes back, keeps what it leaves behind, and refuses a late append at a position that exists again", async () => {
      const id = randomUUID();
      const [late, writer] = [open(id), open(id)];
      const at = await late.append([say("a"), say("b")], { at: 0 });
      expect(await writer.rewind(1, { at: await writer.position() })).toBe(1);
      await writer.append([say("c")], { at: 1 });
      expect(await writer.append([say("c")], { at: 1 })).toBe(2);
      const refusal = { code: "conflict", deleted: false, position: 2 };
      await expect(late.append([say("late")], { at })).rejects.toMatchObject(refusal);
      await expect(late.rewind(0, { at })).rejects.toMatchObject(refusal);
      await expect(open(id).append([say("b")], { at: 1 })).rejects.toMatchObject(refusal);
      expect((await late.log()).messages).toEqual([say("a"), say("c")]);
      expect(await late.leftBehind()).toEqual([{ at: 1, messages: [say("b")], summaries: [] }]);
    });

    test("saves UI messages, and lets one of two tabs edit them", async () => {
      const id = randomUUID();
      await open(id).save([asked("a"), answer("b")]);
      const tabs = [open(id), open(id)];
      for (const tab of tabs) await tab.log();
      const outcomes = await Promise.allSettled(tabs.map((tab, at) => tab.save([asked(`tab ${at}`)])));
      const winner = outcomes.findIndex(({ status }) => status === "fulfilled");
      expect(outcomes[1 - winner]).toMatchObject({ reason: { code: "conflict" } });
      expect((await open(id).log()).messages).toStrictEqual([asked(`tab ${winner}`)]);
    });

    const changes = {
      "added to": (other) => other.save([say("old"), say("new")]),
      edited: (other) => other.save([say("new")]),
      replaced: (other) => other.delete().then(() => other.save([say("new")])),
    };

    test.each(Object.keys(changes))("refuses to delete what another has %s, until it has read that", async (how) => {
      const id = randomUUID();
      const [stale, other] = [open(id), open(id)];
      await other.save([say("old")]);
      await stale.log();
      await changes[how](other);
      await stale.peek();
      await expect(stale.delete()).rejects.toMatchObject({ code: "conflict", deleted: how === "replaced" });
      expect((await stale.log()).messages.at(-1)).toEqual(say("new"));
      await other.view();
      await stale.delete();
      await other.delete();
      expect(await other.position()).toBe(0);
    });

    test.runIf(atomic).each(Object.keys(changes))(
      "refuses to delete what is %s between its look and its write",
      async (how) => {
        const id = randomUUID();
        const [log, other] = [connect().open(id), open(id)];
        await other.save([say("old")]);
        const deleteIf = (...args) => changes[how](other).then(() => log.deleteIf(...args));
        const stale = openConversation({ open: () => ({ ...log, deleteIf }) }, id);
        await stale.log();
        await expect(stale.delete()).rejects.toMatchObject({ code: "conflict" });
        expect((await open(id).log()).messages.at(-1)).toEqual(say("new"));
      },
    );

    test.runIf(atomic)("lets either a delete or an append win their race", async () => {
      for (let round = 0; round < 6; round++) {
        const id = randomUUID();
        const [deleter, writer] = [open(id), open(id)];
        await writer.save([say("old")]);
        await deleter.log();
        const racers = [() => deleter.delete(), () => writer.append([say("new")], { at: 1 })];
        const outcomes = await Promise.allSettled((round % 2 ? racers.toReversed() : racers).map((run) => run()));
        const won = outcomes.filter(({ status }) => status === "fulfilled");
        expect(won).toHaveLength(1);
        expect(await open(id).position()).toBe(won[0].value ?? 0);
      }
    });

    test.runIf(lists)("lists its conversations, the last changed first", async () => {
      const stem = randomUUID();
      const ids = ["a", "A", "a/b é", "gone", "x".repeat(100).toUpperCase()].map((id) => stem + id);
      const before = Date.now();
      for (const id of ids) await open(id).append([say("a"), say("b")], { at: 0 });
      await open(ids[3]).delete();
      await open(`${stem}unbegun`).log();
      await new Promise((resolve) => setTimeout(resolve, 5));
      await open(ids[1]).rewind(1, { at: 2 });
      await new Promise((resolve) => setTimeout(resolve, 5));
      await open(ids[0]).view();
      const listed = (await connect().list()).filter(({ id }) => id?.startsWith(stem));
      expect(listed.map(({ id }) => id).toSorted()).toEqual(ids.toSpliced(3, 1).toSorted());
      expect(listed.map(({ messages }) => messages)).toEqual([1, 2, 2, 2]);
      expect(listed[0].id).toBe(ids[1]);
      expect(listed.every(({ updated }) => updated >= before && updated <= Date.now())).toBe(true);
    });

    test("opens and continues the entries that pinfold 0.1 wrote", async () => {
      const id = randomUUID();
      for (const [index, entry] of RELEASED_ENTRIES.entries()) await connect().open(id).append(index, entry);
      await expectReleased(open(id));
    });
  });
}

/** A store whose logs live in another runtime. JSON has no Infinity, so `read` gets a finite end. */
export function remoteStore(call: (id: string, method: string, args: unknown[]) => Promise<never>): Store {
  return {
    open: (id) => ({
      size: () => call(id, "size", []),
      read: (from, to) => call(id, "read", [from, Math.min(to, Number.MAX_SAFE_INTEGER)]),
      append: (...args) => call(id, "append", args),
      delete: () => call(id, "delete", []),
      deleteIf: (...args) => call(id, "deleteIf", args),
    }),
  };
}
