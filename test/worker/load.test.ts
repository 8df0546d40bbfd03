// Many large bodies in one isolate.
import { json } from "node:stream/consumers";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { MAX_BODY_BYTES, MB, OWNER_ROOM_BYTES, STREAM_HELD_BYTES } from "../../src/server/limits.js";
import { say } from "../conversation/support/history.js";
import { startWorker, type Worker } from "./support/start.js";
import { openPost } from "./support/upstream.js";

const OWNERS = ["red", "green", "blue", "pink", "grey"];
const as = (key: string) => ({ "x-pinfold-key": key });
const LARGE = { body: [say("a ".repeat(MB))] };

let worker: Worker;
beforeAll(async () => {
  worker = await startWorker({ vars: { PINFOLD_KEYS: OWNERS.join() } });
});
afterAll(() => worker.stop());

/** Sends more than the sockets hold, so that the Worker is reading it when this returns, and then nothing. */
async function stall(owner: string, path = "/v1/tokens") {
  const { outgoing, response } = openPost(worker.direct + path, { ...as(owner), "content-length": MAX_BODY_BYTES });
  const upload = {
    outgoing,
    isAnswered: false,
    refusal: response.then(async (answer) => {
      upload.isAnswered = true;
      return [answer.statusCode, (await json(answer)).error.code];
    }),
  };
  upload.refusal.catch(() => {});
  onTestFinished(() => void outgoing.destroy());
  await new Promise((resolve) => outgoing.write(Buffer.alloc(MAX_BODY_BYTES - 1, "ok\n"), resolve));
  return upload;
}

test("a large body waits for its owner's others while small ones pass, and goes on when their client goes", async () => {
  const first = await stall("red");
  let served = false;
  const second = worker.post("/v1/compact", LARGE, as("red")).finally(() => {
    served = true;
  });
  for (let count = 0; count < 20; count++) expect((await worker.post("/v1/tokens", "a", as("red"))).status).toBe(200);
  expect(served).toBe(false);
  first.outgoing.destroy();
  expect((await second).status).toBe(200);
});

test.each(["/v1/tokens", "/v1/conversations/a/messages"])(
  "an upload to %s that stalls holds up no other owner, and times out",
  async (path) => {
    const stalled = await stall("red", path);
    expect((await worker.post("/v1/compact", LARGE, as("green"))).status).toBe(200);
    const append = { at: 0, messages: LARGE.body };
    expect((await worker.post(`/v1/conversations/${path.length}/messages`, append, as("green"))).status).toBe(200);
    expect(stalled.isAnswered).toBe(false);
    expect(await stalled.refusal).toEqual([408, "upload_stalled"]);
  },
);

test("when stalled uploads fill the isolate, one makes room for another owner", async () => {
  const stalled = [await stall("red"), await stall("green")];
  expect((await worker.post("/v1/compact", LARGE, as("blue"))).status).toBe(200);
  expect(await Promise.race(stalled.map(({ refusal }) => refusal))).toEqual([503, "busy"]);
});

test("bodies at the limit from many owners at once are all served", async () => {
  const body = Buffer.from('{"body":[]}'.padStart(MAX_BODY_BYTES));
  const calls = OWNERS.map((owner) => worker.call("/v1/compact", { method: "POST", body, headers: as(owner) }));
  expect((await Promise.all(calls)).map(({ status }) => status)).toEqual(OWNERS.map(() => 200));
});

test("streams to /v1/cap take turns too", async () => {
  const open = [];
  while (open.length < OWNER_ROOM_BYTES / STREAM_HELD_BYTES) open.push(await stall("red", "/v1/cap"));
  const cap = (owner: string, bytes: number) => {
    const body = new Blob([Buffer.alloc(bytes, "ok\n")]).stream();
    return worker.call("/v1/cap", { method: "POST", body, duplex: "half", headers: as(owner) });
  };
  let served = false;
  const waiting = cap("red", MB).finally(() => {
    served = true;
  });
  expect([(await cap("green", 3 * MB)).status, (await cap("red", 1000)).status, served]).toEqual([200, 200, false]);
  open[0].outgoing.end("\n");
  expect((await waiting).status).toBe(200);
});
