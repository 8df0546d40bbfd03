import { estimateTokens } from "../text.js";
import type { Command } from "./command.js";
import { readBytes } from "./input.js";
import { OPTION_FLAGS, readOptions } from "./options.js";

export const tokensCommand: Command = {
  name: "tokens",
  usage: "[FILE]",
  summary: "estimate a text's tokens, for o200k_base",
  arguments: [0, 1],
  flags: { backend: OPTION_FLAGS.backend },
  examples: ["pinfold tokens README.md"],
  async run([file], given) {
    const options = readOptions(given);
    console.log(String(estimateTokens(await readBytes(file), options)));
  },
};
