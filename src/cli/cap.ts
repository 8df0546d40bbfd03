import { ReadableStream } from "node:stream/web";
import { setFlagsFromString } from "node:v8";
import { capStream } from "../cap.js";
import type { Backend } from "../scan/index.js";
import { BACKEND_FLAG, type Command, FAILURES_FLAG, numberFlag } from "./command.js";
import { readChunks } from "./input.js";
import { write } from "./output.js";

export const capCommand: Command = {
  name: "cap",
  usage: "[FILE]",
  summary: "cut a log to its head, its tail and its failures",
  arguments: [0, 1],
  flags: {
    "max-tokens": { value: "N", help: "the size to cut to, markers included (default: 1500)" },
    ref: { value: "TEXT", help: "a ref for the first marker to carry" },
    failures: FAILURES_FLAG,
    backend: BACKEND_FLAG,
  },
  examples: ["npm test 2>&1 | pinfold cap"],
  async run([file], given) {
    const options = {
      backend: given.backend as Backend | undefined,
      failures: given.failures as string[] | undefined,
      maxTokens: numberFlag(given, "max-tokens"),
      ref: given.ref as string | undefined,
    };
    // Node frees spent chunks only when its young heap is full, so a heap that stays small keeps memory low.
    setFlagsFromString("--semi-space-growth-factor=1");
    const { text } = await capStream(ReadableStream.from(readChunks(file)) as globalThis.ReadableStream, options);
    write(text === "" || text.endsWith("\n") ? text : `${text}\n`);
  },
};
