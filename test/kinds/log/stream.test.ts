import { expect, test } from "vitest";
import { cap, capStream } from "../../../src/index.js";
import { BATCH_BYTES } from "../../../src/kinds/log/stream.js";
import { seeded, times } from "../../support/random.js";
import { log, passingLog } from "../../support/texts.js";

const streamOf = (chunks) => ReadableStream.from(chunks);
const split = (whole, size) => times(Math.ceil(whole.length / size), (at) => whole.slice(at * size, (at + 1) * size));

test.each([1, 7, 4096])("equals cap, in chunks of %i that split characters", async (size) => {
  const text = `🙂 ${log(seeded(size), 300)}`;
  expect(await capStream(streamOf(split(Buffer.from(text), size)))).toEqual(cap(text));
  expect(await capStream(streamOf(split(text, size)))).toEqual(cap(text));
});

test("equals cap on nothing, and at the largest size for which it says so", async () => {
  expect(await capStream(streamOf([]))).toEqual(cap(""));
  const bytes = Buffer.from(log(seeded(2), 100_000)).subarray(0, BATCH_BYTES);
  expect(bytes.length).toBe(4 * 2 ** 20);
  expect(await capStream(streamOf(split(bytes, 65_536)))).toEqual(cap(bytes));
});

test("finds a failure early in 90 MB, and counts its lines truly", async () => {
  const block = Buffer.from(`${passingLog(20_000)}\n`);
  const chunks = [block, Buffer.from("error: ledger is locked\n"), ...times(70, () => block), Buffer.from("exit 1")];
  const { text, tokens, pinned, omitted } = await capStream(streamOf(chunks));
  expect(text).toMatch(/^PASS src\/suite\/case1\.[\s\S]*\nerror: ledger is locked\n[\s\S]*\nexit 1$/);
  expect(pinned).toEqual([20_001]);
  const shown = text.split("\n").filter((line) => !line.startsWith("[pinfold:")).length;
  expect(omitted.reduce((sum, [first, last]) => sum + last - first + 1, shown)).toBe(71 * 20_000 + 2);
  expect(tokens).toBeLessThanOrEqual(1500);
});

test("cuts a line that outlasts its buffer around its failure", async () => {
  const part = "é ".repeat(2_000_000);
  const { text } = await capStream(streamOf(["first\n", part, "error: lost ", part, "\nlast"]));
  expect(text).toMatch(/^first\né .*error: lost .*\nlast$/);
  const hidden = [...text.matchAll(/\[pinfold: (\d+) characters omitted\]/g)];
  const length = hidden.reduce((sum, [marker, count]) => sum + Number(count) - marker.length, text.length);
  expect(length).toBe("first\nerror: lost \nlast".length + 2 * part.length);
});

test("passes on a stream's error, and refuses what is not a stream of text", async () => {
  await expect(capStream(new ReadableStream({ pull: (stream) => stream.error(new Error("cut")) }))).rejects.toThrow(
    "cut",
  );
  await expect(capStream("text")).rejects.toThrow('stream: expected a ReadableStream, got "text"');
  await expect(capStream(streamOf([1]))).rejects.toThrow("expected chunks of bytes or text, got 1");
});
