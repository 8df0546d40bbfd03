import { readRuns } from "../audit/logs/index.js";
import type { Options } from "../options.js";
import { type Recalled, type RecallQuery, recall } from "../recall.js";
import { type Command, numberFlag, usageError } from "./command.js";
import { decodeText, nameOf, parseRequest, readRawBytes } from "./input.js";
import { OPTION_FLAGS, readOptions } from "./options.js";
import { write } from "./output.js";

function readLines(text: string): [number, number] {
  const found = /^(\d+)(?:[-,:](\d+))?$/.exec(text);
  if (!found) throw usageError("--lines", `expected FIRST-LAST, got ${JSON.stringify(text)}`);
  return [Number(found[1]), Number(found[2] ?? found[1])];
}

async function recallFrom(file: string | undefined, query: RecallQuery, options: Options): Promise<Recalled> {
  const [bytes, name] = [await readRawBytes(file), nameOf(file)];
  // What is no client's log is read as a request, whose errors say more.
  const { runs } = await readRuns(bytes, name).catch(() => ({ runs: [] }));
  // A log holds a run for each sub-agent, and a new one after each summary.
  const answers = runs
    .filter(({ source }) => source !== "request")
    .map(({ body, format }) => recall(body, query, { ...options, format }));
  // The run that has the ref may answer with advice on the query.
  if (answers[0])
    return answers.findLast(({ found, text }) => found || !text.includes("nothing in this history")) ?? answers[0];

  const { value, stringify } = parseRequest(decodeText(bytes, name), name);
  // By way of JSON, which gives oversize numbers their digits back.
  return JSON.parse(stringify(recall(value, query, options)));
}

export const recallCommand: Command = {
  name: "recall",
  usage: "[FILE] REF",
  summary: "print what a marker stands for, from the original request or a client's log",
  arguments: [1, 2],
  flags: {
    lines: { value: "FIRST-LAST", help: "only these lines" },
    search: { value: "TEXT", help: "only the lines that hold this text" },
    section: {
      value: "NAME",
      help: "only this heading of a page, this key of JSON, or these items, as 4-9; or which table",
    },
    where: { value: "CONDITION", repeats: true, help: "only the rows of a table that meet this, as 'amount > 100'" },
    sort: { value: "COLUMN", help: "in this order, as amount or 'amount desc'" },
    limit: { value: "N", help: "only so many rows or groups" },
    columns: { value: "A,B", help: "only these columns" },
    "group-by": { value: "COLUMN", help: "one line for each value of this column" },
    stats: { value: "COLUMN", help: "this column's count, sum, mean, least and greatest value" },
    "max-tokens": { value: "N", help: "print one page of this size (default: all)" },
    offset: { value: "N", help: "where to go on, as the previous page says" },
    format: OPTION_FLAGS.format,
    backend: OPTION_FLAGS.backend,
  },
  examples: [
    "pinfold recall request.json r12-k3f9xa --search coupon",
    "pinfold recall request.json r12-k3f9xa --group-by region --stats amount",
  ],
  async run(args, given) {
    const options = readOptions(given);
    const query = {
      ref: args.at(-1)!,
      lines: given.lines === undefined ? undefined : readLines(String(given.lines)),
      search: given.search as string | undefined,
      section: given.section as string | undefined,
      where: given.where as RecallQuery["where"],
      sort: given.sort as string | undefined,
      limit: numberFlag(given, "limit"),
      columns: given.columns === undefined ? undefined : [String(given.columns)],
      groupBy: given["group-by"] as string | undefined,
      stats: given.stats as string | undefined,
      offset: numberFlag(given, "offset"),
      maxTokens: numberFlag(given, "max-tokens") ?? Number.POSITIVE_INFINITY,
    };
    const { found, text } = await recallFrom(args.at(-2), query, options);
    if (!found) throw usageError("", text.replace(/^\[pinfold: |\]$/g, ""));
    write(process.stdout.isTTY && !text.endsWith("\n") ? `${text}\n` : text);
  },
};
