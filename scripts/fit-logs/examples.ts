// Failing logs, each with the lines that explain its failure.
import { stripVTControlCharacters } from "node:util";
import { listCorpus } from "../../bench/quality/corpus.js";
import { withLineEnds } from "../../src/kinds/log/line-ends.js";
import { scannerFor } from "../../src/scan/index.js";

interface Labelled {
  readonly project: string;
  readonly spans: readonly (readonly [first: number, last: number])[];
}

export interface Example {
  readonly project: string;
  readonly text: string;
  /** By line number, which of the wanted texts a line has. Any copy of a labelled line will do. */
  readonly wanted: ReadonlyMap<number, string>;
  readonly wantedCount: number;
}

/** A shorter line, such as a brace, explains nothing by itself. */
const LEAST_LENGTH = 12;

function lastFrame(line: string): string {
  const frames = line.split("\r").map((frame) => stripVTControlCharacters(frame).trim());
  return frames.findLast(Boolean) ?? "";
}

const withoutStamp = (line: string): string => line.replace(/^\d{4}-\d\d-\d\dT[\d:.]+Z\s*/, "");

export async function examplesIn(folder: string): Promise<Example[]> {
  const examples: Example[] = [];
  for (const { project, spans, read } of listCorpus<Labelled>(folder, "")) {
    const raw = await read();
    const shown = (text: string) => text.split("\n").map((line) => withoutStamp(lastFrame(line)));
    const rawLines = shown(raw);
    const labelled = spans.flatMap(([first, last]) => rawLines.slice(first - 1, last)).filter(Boolean);
    const telling = labelled.filter((line) => line.length >= LEAST_LENGTH);
    const texts = new Set(telling.length > 0 ? telling : labelled);
    const text = withLineEnds(scannerFor(), raw);
    const lines = text === raw ? rawLines : shown(text);
    const wanted = new Map(lines.flatMap((line, at) => (texts.has(line) ? [[at + 1, line] as const] : [])));
    if (texts.size > 0) examples.push({ project, text, wanted, wantedCount: texts.size });
  }
  return examples;
}
