import { estimateTokens } from "../cap.js";
import type { Backend } from "../scan/index.js";
import { BACKEND_FLAG, type Command } from "./command.js";
import { readBytes } from "./input.js";

export const tokensCommand: Command = {
  name: "tokens",
  usage: "[FILE]",
  summary: "estimate a text's tokens, for o200k_base",
  arguments: [0, 1],
  flags: { backend: BACKEND_FLAG },
  examples: ["pinfold tokens README.md"],
  async run([file], given) {
    const options = { backend: given.backend as Backend | undefined };
    console.log(String(estimateTokens(await readBytes(file), options)));
  },
};
