// A message as the planner sees it, whatever the wire format.

/** What a picture or a document costs: tokens as the provider counts them, and its bytes on the wire. */
export interface Media {
  tokens: number;
  bytes: number;
  count: number;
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
  readonly media?: Media | undefined;
  readonly failed?: boolean;
  /** More results of the same call may follow in later steps. */
  readonly running?: boolean;
  /** It must reach the model as it is: a denial, or a shape that has no shorter valid form. */
  readonly fixed?: boolean;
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
  readonly calls: Call[];
  readonly results: Result[];
  /** Media outside its results. */
  media: Media | undefined;
  /** Later messages depend on it being where it is, so its step is never dropped. */
  anchored: boolean;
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
    calls: [],
    results: [],
    media: undefined,
    anchored: false,
  };
}

export function addMedia(sum: Media | undefined, more: Media | undefined): Media | undefined {
  if (!sum || !more) return sum ?? more;
  return { tokens: sum.tokens + more.tokens, bytes: sum.bytes + more.bytes, count: sum.count + more.count };
}
