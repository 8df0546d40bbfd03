import { ReadableStream } from "node:stream/web";
import { setFlagsFromString } from "node:v8";
import { capStream } from "../text.js";
import { type Command, numberFlag } from "./command.js";
import { readChunks } from "./input.js";
import { OPTION_FLAGS, readOptions } from "./options.js";
import { write } from "./output.js";

export const capCommand: Command = {
  name: "cap",
  usage: "[FILE]",
  summary: "cut a log to its head, its tail and its failures",
  arguments: [0, 1],
  flags: {
    "max-tokens": { value: "N", help: "the size to cut to, markers included (default: 1500)" },
    ref: { value: "TEXT", help: "a ref for the first marker to carry" },
    failures: OPTION_FLAGS.failures,
    backend: OPTION_FLAGS.backend,
  },
  examples: ["npm test 2>&1 | pinfold cap"],
  async run([file], given) {
    const options = {
      ...readOptions(given),
      maxTokens: numberFlag(given, "max-tokens"),
      ref: given.ref as string | undefined,
    };
    // Node frees spent chunks only when its young heap is full, so a heap that stays small keeps memory low.
    setFlagsFromString("--semi-space-growth-factor=1");
    const { text } = await capStream(ReadableStream.from(readChunks(file)) as globalThis.ReadableStream, options);
    write(text === "" || text.endsWith("\n") ? text : `${text}\n`);
  },
};
