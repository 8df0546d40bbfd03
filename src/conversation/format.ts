// A message can never be taken out again, so one that would make `compact` refuse the conversation is refused first.
import { isFields } from "../check.js";
import { PinfoldError } from "../errors.js";
import { detectFormat } from "../formats/detect.js";
import { FORMATS } from "../formats/index.js";
import { type ReadOptions, readRequest } from "../formats/read.js";
import type { End } from "./end.js";
import { type Checked, readEntries } from "./entry.js";
import type { Log } from "./store.js";

const tellsFormat = (message: unknown): boolean =>
  isFields(message) && FORMATS.some((format) => format.ownsMessage(message));

/** The stored messages as far as one whose shape tells the format. That is seldom later than the first call. */
async function readOpening(log: Log): Promise<unknown[]> {
  let opening: unknown[] = [];
  for (let from = 0, to = 1; ; from = to, to *= 2) {
    const { entries } = await readEntries(log, from, to);
    const messages = entries.flatMap(({ kind, items }) => (kind === "messages" ? items : []));
    opening = opening.concat(messages);
    if (entries.length < to - from || messages.some(tellsFormat)) return opening;
  }
}

/** Checks `messages` as the next in the log. The earlier ones are read again only when the format changes. */
export async function checkFormat(
  log: Log,
  end: End,
  messages: readonly unknown[],
  options: ReadOptions,
): Promise<Checked> {
  const told = messages.some(tellsFormat);
  const asBefore = options.format ? options.format === end.format : end.format && !(end.plain && told);
  if (asBefore) {
    readRequest(messages, { ...options, format: end.format });
    return { plain: end.plain && !told ? true : undefined };
  }

  const earlier = await readOpening(log);
  const format = options.format ?? detectFormat(FORMATS, undefined, [...earlier, ...messages], "messages").name;
  readRequest(messages, { ...options, format });
  try {
    readRequest(earlier, { ...options, format });
  } catch {
    const cause = `these are in the format ${format}, and the earlier ones are not`;
    throw new PinfoldError("invalid_request", "messages", cause);
  }
  return { format, plain: told || earlier.some(tellsFormat) ? undefined : true };
}
