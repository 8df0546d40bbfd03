import { expect, test } from "vitest";
import type { Host } from "../../src/server/host.js";
import { passEvents } from "../../src/server/proxy/events.js";

const ERROR = 'data: {"error":1}';
const host = { decode: ({ body }: Response) => body } as Host;
const eventsWith = (end: string) =>
  ['{"a":"é"}', '{"b":2}'].map((data) => `event: delta${end}data: ${data}${end}${end}`);

/** What the client gets of bytes that come `size` at a time. */
async function received(bytes: Uint8Array, size: number, fails: boolean) {
  let at = 0;
  const pull = (controller: ReadableStreamDefaultController) => {
    if (at < bytes.length) controller.enqueue(bytes.slice(at, at + size));
    else if (fails) controller.error(new Error("cut"));
    else controller.close();
    at += size;
  };
  const headers = { "content-type": "text/event-stream" };
  const upstream = new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), { headers });
  const pieces: string[] = [];
  try {
    for await (const piece of passEvents(upstream, ERROR, host).body!) pieces.push(new TextDecoder().decode(piece));
  } catch {
    pieces.push("(failed)");
  }
  return pieces;
}

const encode = (text: string) => new TextEncoder().encode(text);

test.each(["\n", "\r\n", "\r"])("wherever a stream is cut, its whole events come, then the error (%j)", async (end) => {
  const events = eventsWith(end);
  const bytes = encode(events.join(""));
  for (let length = 0; length <= bytes.length; length++) {
    const whole = events.filter((_, at) => encode(events.slice(0, at + 1).join("")).length <= length);
    for (const size of [1, 2, 7, 1000]) {
      const pieces = await received(bytes.slice(0, length), size, true);
      expect(pieces.join("")).toBe(`${whole.join("")}${ERROR}\n\n(failed)`);
    }
  }
});

test.each(["\n", "\r\n", "\r"])("an event is passed on as soon as it ends (%j)", async (end) => {
  expect(await received(encode(eventsWith(end).join("")), 1, false)).toEqual(eventsWith(end));
});

test.each(['data: {"a":', "event: delta\n", "event: delta\ndata: "])("a quiet end after %j is a cut", async (rest) => {
  expect(await received(encode(`data: 1\n\n${rest}`), 99, false)).toEqual(["data: 1\n\n", `${ERROR}\n\n`, "(failed)"]);
});

test.each(["data: [DONE]\n", 'data: {"a":1}', ": bye", '{"error":{}}'])(
  "a quiet end after %j is none",
  async (rest) => {
    expect(await received(encode(`data: 1\n\n${rest}`), 99, false)).toEqual(["data: 1\n\n", rest]);
  },
);
