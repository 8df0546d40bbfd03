import { compact } from "../compact.js";
import type { Command } from "./command.js";
import { nameOf, parseRequest, readText } from "./input.js";
import { OPTION_FLAGS, readOptions } from "./options.js";
import { say, writeJson } from "./output.js";
import { describeReport } from "./report.js";

export const compactCommand: Command = {
  name: "compact",
  usage: "[FILE]",
  summary: "compact a request: the view as JSON on stdout, a report on stderr",
  arguments: [0, 1],
  flags: { ...OPTION_FLAGS, json: { help: "write the report as JSON too" } },
  examples: ["pinfold compact request.json --window 200k > view.json"],
  async run([file], given) {
    const options = readOptions(given);
    const { value, stringify } = parseRequest(await readText(file), nameOf(file));
    const { body, report } = compact(value, options);
    writeJson(stringify(body, process.stdout.isTTY ? 2 : undefined));
    say(given.json ? JSON.stringify(report) : describeReport(report));
  },
};
