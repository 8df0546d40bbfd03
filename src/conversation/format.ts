// A message that would make `compact` refuse the conversation is refused before it is stored.
import { isFields } from "../check.js";
import { PinfoldError } from "../errors.js";
import { detectFormat } from "../formats/detect.js";
import { FORMATS } from "../formats/index.js";
import { type ReadOptions, readRequest } from "../formats/read.js";
import { type End, lastEditsIn } from "./end.js";
import { type Checked, readEntries } from "./entry.js";
import { readAll } from "./read.js";
import type { Log } from "./store.js";
import { checkUiMessages, isUiMessage, UI_FORMAT } from "./ui-messages.js";

const tellsFormat = (message: unknown): boolean =>
  isFields(message) && FORMATS.some((format) => format.ownsMessage(message));

/** The stored messages as far as one whose shape tells the format. That is seldom later than the first call. */
async function readOpening(log: Log, end: End): Promise<unknown[]> {
  if (lastEditsIn(end.generation) !== undefined) return (await readAll(log)).messages;
  let opening: unknown[] = [];
  for (let from = 0, to = 1; ; from = to, to *= 2) {
    const { entries } = await readEntries(log, from, to);
    const messages = entries.flatMap(({ kind, items }) => (kind === "messages" ? items : []));
    opening = opening.concat(messages);
    if (entries.length < to - from || messages.some(tellsFormat)) return opening;
  }
}

function asUi(messages: readonly unknown[]): Checked {
  checkUiMessages(messages);
  return { format: UI_FORMAT, plain: undefined };
}

/** Checks `messages` as all that the log will hold. The first says whether they are UI messages. */
export function checkWhole(messages: readonly unknown[], options: ReadOptions): Checked {
  if (messages.length === 0) return { format: undefined, plain: undefined };
  if (isUiMessage(messages[0]) && (options.format ?? "ai-sdk") === "ai-sdk") return asUi(messages);
  return { format: readRequest(messages, options).format.name, plain: messages.some(tellsFormat) ? undefined : true };
}

/** Checks `messages` as the next in the log. The earlier ones are read again only when the format changes. */
export async function checkFormat(
  log: Log,
  end: End,
  messages: readonly unknown[],
  options: ReadOptions,
): Promise<Checked> {
  if (end.messages === 0) return checkWhole(messages, options);
  if (end.format === UI_FORMAT) return asUi(messages);
  const told = messages.some(tellsFormat);
  const asBefore = options.format ? options.format === end.format : end.format && !(end.plain && told);
  if (asBefore) {
    readRequest(messages, { ...options, format: end.format });
    return { plain: end.plain && !told ? true : undefined };
  }

  const earlier = await readOpening(log, end);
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
