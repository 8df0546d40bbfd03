// A message as the planner sees it, whatever the wire format.
import type { Fields } from "../check.js";

/** How long the cache lasts after a request. `30m`, `12h` and `24h` are OpenAI's. */
export type CacheAsked = "none" | "5m" | "30m" | "1h" | "12h" | "24h";

/** What a picture or a document costs: tokens as the provider counts them, and its bytes on the wire. */
export interface Media {
  tokens: number;
  bytes: number;
  /** 0 where the tokens are for what is no attachment: encrypted text, or the titles of a result's sources. */
  count: number;
  /** How many of them are pictures too large for a request that holds many. */
  large?: number;
}

/** Where a result is: the index of its message in the request, and its own among that message's results. */
export interface Place {
  readonly message: number;
  readonly result: number;
}

export interface Call {
  /** Absent where a call need not be answered; empty where it must be, by name and order. */
  readonly id: string | undefined;
  readonly name: string;
  /** As sent: an object, a string of JSON, or free text. */
  readonly input: unknown;
  /** The input's keys and values, copied out: they are priced, and they show a change made in place. */
  readonly leaves: readonly string[];
  /** It may rightly have no result: it waits for approval, or the provider runs it. */
  readonly mayBeOpen?: boolean;
}

export interface Result {
  /** The id of the call that it answers; absent or empty as a call's is. */
  readonly id: string | undefined;
  /** The tool's name, where the result itself gives it. */
  readonly name?: string | undefined;
  /** Its text blocks joined by `\n`, or its object pretty-printed. */
  readonly text: string;
  /** Its text blocks, where it has several. Each is cut by itself, since each may be another command's or source's. */
  readonly parts?: readonly string[] | undefined;
  /** Its text is a value that is printed here and parsed again, so its indentation costs nothing. */
  readonly printed?: true | undefined;
  /** For each text block, the title and address of the search result or document that holds it. Absent if none does. */
  readonly sources?: readonly (string | undefined)[] | undefined;
  /** Where it has `sources`, its text without theirs. Version 0.1.0 made its refs from that. */
  readonly ownText?: string | undefined;
  readonly media?: Media | undefined;
  /** The blocks of its pictures and files. */
  readonly attachments?: readonly Fields[] | undefined;
  /** Those blocks lie within a value, such as an MCP result, and so are not the format's own. */
  readonly inValue?: boolean;
  readonly failed?: boolean;
  /** More results of the same call may follow in later steps. */
  readonly running?: boolean;
  /** It must reach the model as it is: a denial, or a shape that has no shorter valid form. */
  readonly uncuttable?: boolean;
  /** It goes to the model's program, and is read as empty: see `programs.ts`. */
  readonly forProgram?: true;
  /** No call asked for it. Codex Desktop delivers messages and tasks so. */
  readonly unasked?: boolean;
}

export interface Message {
  /** `tool` is a message that holds only what answers the calls before it, and so goes when they go. */
  role: "system" | "user" | "assistant" | "tool";
  /** What the system, the user or the assistant wrote. */
  readonly words: string[];
  /** Claude's signed thinking, one entry a block; the only part of an assistant message that pinfold may remove. */
  readonly thinking: string[];
  /** The model's tokens for signed thinking that is sent without its text. They go when that thinking is removed. */
  hiddenThinking: number;
  /** Whatever else costs tokens and passes through: other reasoning, server tools, unknown blocks. */
  readonly other: string[];
  /** The blocks behind `other` and `media`, reasoning aside. */
  blocks: Fields[] | undefined;
  /** The deferred tools that it loads. */
  loads: string[] | undefined;
  /** The ids of the calls that it makes, or answers, for a program of the model's. */
  programCalls: string[] | undefined;
  /** The code of a program that it leaves running, where a framework has lost who made its calls. */
  runningCode: string | undefined;
  /** It is system text that the model is shown only until the next message of the user or of a tool. */
  fleeting: boolean;
  /** What its last marker asks of Claude's cache. */
  cacheMarker: CacheAsked | undefined;
  readonly calls: Call[];
  readonly results: Result[];
  /** Media outside its results. */
  media: Media | undefined;
  /** Later messages depend on it being where it is, so its step is never dropped. */
  undroppable: boolean;
}

/** One assistant turn and all that follows it up to the next. Step 0, the opening, is what comes before the first. */
export interface Step {
  /** The index of its first message in the request. */
  readonly start: number;
  readonly messages: readonly Message[];
}

export function emptyMessage(role: Message["role"]): Message {
  return {
    role,
    words: [],
    thinking: [],
    hiddenThinking: 0,
    other: [],
    blocks: undefined,
    loads: undefined,
    programCalls: undefined,
    runningCode: undefined,
    fleeting: false,
    cacheMarker: undefined,
    calls: [],
    results: [],
    media: undefined,
    undroppable: false,
  };
}

export function addMedia(sum: Media | undefined, more: Media | undefined): Media | undefined {
  if (!sum || !more) return sum ?? more;
  return {
    tokens: sum.tokens + more.tokens,
    bytes: sum.bytes + more.bytes,
    count: sum.count + more.count,
    large: (sum.large ?? 0) + (more.large ?? 0),
  };
}
