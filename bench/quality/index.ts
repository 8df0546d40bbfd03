// npm run bench:quality -- CORPUS_DIR [--only TEXT] [--presets]: what pinfold and its rivals save and hide, as Markdown.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { readBilled } from "./billed.js";
import { CONTENDERS, HEADLINE } from "./contenders.js";
import { listCorpus } from "./corpus.js";
import { type LogEntry, measureLogs } from "./logs.js";
import { measureTranscripts, type TranscriptEntry } from "./transcripts.js";

const { values, positionals } = parseArgs({
  options: { only: { type: "string", default: "" }, presets: { type: "boolean" } },
  allowPositionals: true,
});

function stop(reason: string): never {
  console.error(
    `${reason}\nUsage: npm run bench:quality -- CORPUS_DIR [--only TEXT] [--presets]; bench/quality/corpus.ts has the folder's layout`,
  );
  process.exit(2);
}

const corpus = resolve(process.env.INIT_CWD ?? ".", positionals[0] ?? stop("No corpus was given."));
const runs = resolve(corpus, "transcripts");
const sections = [
  ...(await measureTranscripts(
    listCorpus<TranscriptEntry>(runs, values.only),
    readBilled(runs),
    values.presets ? HEADLINE : CONTENDERS,
  )),
  ...(values.presets ? [] : await measureLogs(listCorpus<LogEntry>(resolve(corpus, "logs"), values.only))),
];
if (sections.length === 0) stop(`There is no long run and no log to measure in ${corpus}.`);
console.log(sections.join("\n\n"));
