// The hashes in a record. With them `stats` tells what changed between two requests, though it has the text of neither.
import { type Fields, isFields } from "../check.js";
import { leavesAt, unmarkedLeaves } from "../formats/leaves.js";
import type { Message } from "../formats/message.js";
import type { Request } from "../formats/read.js";
import { loadedAtOnce } from "../formats/tools.js";
import type { Options } from "../options.js";
import { scannerFor } from "../scan/index.js";
import type { Hashes } from "./record.js";

/** A change to any of these loses some provider's cache. */
const SETTINGS = [
  "tool_choice",
  "thinking",
  "reasoning",
  "reasoning_effort",
  "output_config",
  "response_format",
  "text",
  "speed",
  "prompt_cache_key",
  "toolConfig",
];

const hashOf = (texts: readonly string[], seed = 0): number =>
  texts.reduce((hash, text) => scannerFor().hash(text, hash), seed);

const joined = (hash: number, part: number): number => (Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) + part) >>> 0;

function hashOfMessage({ role, words, thinking, other, calls, results, media }: Message): number {
  const asked = calls.flatMap(({ id = "", name, leaves }) => [id, name, ...leaves]);
  const said = [role, ...words, ...thinking, ...other, ...asked].join("\n");
  return hashOf([said, ...results.map(({ text }) => text)], media?.bytes);
}

/** The hashes of messages as they were given. Only for a caller that never changes one in place. */
export type KnownHashes = WeakMap<object, number>;

function toolsIn({ tools, functions, toolConfig, config }: Fields): unknown {
  const given = tools ?? functions ?? [toolConfig, config].find(isFields)?.tools;
  return Array.isArray(given) ? loadedAtOnce(given) : Object.keys(given ?? {});
}

export function hashesOf(
  body: unknown,
  { envelope, steps, raw }: Request,
  options: Options,
  known?: KnownHashes,
): Hashes {
  const fields = isFields(body) ? body : {};
  // These grow with a history, and are no change of mind.
  const { times, foldAt, pin, summaries, model, format, ...chosen } = options;
  const opening = steps[0]!.messages.filter(({ role }) => role === "system");
  let [messages, turns]: [number, number][] = [
    [0, 0],
    [0, 0],
  ];
  for (const [index, step] of steps.entries()) {
    let [all, turn] = [messages![1], turns![1]];
    for (let at = 0; at < step.messages.length; at++) {
      const [message, given] = [step.messages[at]!, raw[step.start + at]!];
      if (index === 0 && message.role === "system") continue;
      let hash = known?.get(given);
      if (hash === undefined) {
        hash = hashOfMessage(message);
        known?.set(given, hash);
      }
      all = joined(all, hash);
      if (message.role === "assistant") turn = joined(turn, hash);
    }
    [messages, turns] = [
      [messages![1], all],
      [turns![1], turn],
    ];
  }
  // Codex sends its tools as an item of the opening.
  const tools = [...unmarkedLeaves(toolsIn(fields), "tools"), ...opening.flatMap(({ other }) => other)];
  return {
    tools: hashOf([tools.join("\n")]),
    system: hashOf([envelope.preamble.join("\n"), ...opening.flatMap(({ words }) => words)]),
    settings: hashOf([
      leavesAt(
        SETTINGS.map((key) => fields[key] ?? ""),
        "",
      ).join("\n"),
    ]),
    options: hashOf([JSON.stringify(chosen)]),
    messages: messages!,
    turns: turns!,
  };
}

/** What the user first wrote. A client's reminders are left out, since it may take them back. */
function openingWords({ steps }: Request): string[] {
  const words = steps[0]!.messages.flatMap(({ role, words }) => (role === "user" ? words : []));
  return words.filter((text) => !text.startsWith("<system-reminder>"));
}

/** 16 hexadecimal digits, from the name that a client gives its conversation, or else from how it opens. */
export function conversationOf(request: Request, name: string | undefined, owner = ""): string {
  const texts = [owner, ...(name === undefined ? openingWords(request) : [name])];
  return [1, 2].map((seed) => hashOf(texts, seed).toString(16).padStart(8, "0")).join("");
}
