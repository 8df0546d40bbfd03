// One tool's answer to one question, as the model sees it.
import { compact, type Options, recall } from "../../src/index.js";

type Given = readonly [tool: string, input: unknown];

export function answering(question: string, [name, input]: Given, content: string, options: Options = {}) {
  const truth = [
    { role: "user", content: question },
    { role: "assistant", content: [{ type: "tool_use", id: "c1", name, input }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "c1", content }] },
  ];
  const { body, report } = compact(truth, options);
  const [change] = report.changes;
  return {
    view: body[2].content[0].content as string,
    kind: change?.kind,
    recalled: (query = {}) => recall(truth, { ref: change.ref, ...query }).text,
  };
}

const WORDS = "harbour lantern meadow copper violin saddle glacier orchard compass thimble walnut".split(" ");

export const word = (index: number) => WORDS[index % WORDS.length];

/** Sentences, no two alike. */
export const paragraph = (seed: number, count = 6) =>
  Array.from(
    { length: count },
    (_, at) => `The ${word(seed + at)} stood by the ${word(seed * 3 + at)} in ${seed}${at}.`,
  ).join(" ");
