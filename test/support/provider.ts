// Strict stand-ins for the providers: each refuses what the real one is known to answer with a 400.
import { BaseMessage } from "@langchain/core/messages";
import { messagesOf, type Part, partsOf, unmarked } from "./parts.js";
import type { FormatName } from "./render.js";
import { isDeferred, referenceIn, resultBlocksIn, toolsIn } from "./tools.js";

function must(holds: unknown, rule: string): asserts holds {
  if (!holds) throw new Error(`400: ${rule}`);
}

function walk(value: unknown, visit: (key: string, value: any) => void, key = "") {
  visit(key, value);
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return;
  for (const [inner, item] of Object.entries(value)) if (inner !== "lc_kwargs") walk(item, visit, inner);
}

/** Every call is answered once, before anything else is said, and nothing else is answered. */
function checkPairing(parts: Part[]) {
  let open: Part[] = [];
  let answering = false;
  for (const part of parts) {
    if (part.kind === "result") {
      const at = open.findIndex(({ id }) => id === part.id);
      must(at >= 0, `result ${part.id} has no call`);
      open.splice(at, 1);
      answering = open.length > 0;
    } else if (part.kind === "call") {
      must(!answering, `call ${open[0]?.id} has no result`);
      must(!part.id || open.every(({ id }) => id !== part.id), `id ${part.id} is used twice`);
      open = [...open, part];
    } else if (part.kind !== "other" && part.kind !== "served")
      must(open.length === 0, `call ${open[0]?.id} has no result`);
  }
  must(open.length === 0, `call ${open[0]?.id} has no result`);
}

/** System messages in a row are judged together. Frameworks move those that open a request to its own field. */
function checkSystemMessages(parts: Part[]) {
  const said = parts.slice(parts.findIndex(({ kind }) => kind !== "system"));
  const isUsers = ({ kind, text }: Part) => kind === "user" || kind === "result" || (kind === "other" && !text);
  said.forEach(({ kind }, at) => {
    if (kind !== "system") return;
    const [before, after] = [said[at - 1]!, said[at + 1]];
    must(before.kind === "system" || isUsers(before), "role 'system' must follow a 'user' message");
    must(!after || !isUsers(after), "role 'system' must precede an 'assistant' message or end the array");
  });
}

function checkPictures(body: any) {
  const sides: number[] = [];
  walk(body, (_, value) => {
    const base64 = typeof value === "string" && /^(?:data:image\/png;base64,)?(iVBORw0KGgo.{24})/.exec(value)?.[1];
    const head = base64 ? Buffer.from(base64, "base64") : value instanceof Uint8Array && Buffer.from(value);
    if (head) sides.push(Math.max(head.readUInt32BE(16), head.readUInt32BE(20)));
  });
  const model = JSON.stringify(body.model ?? body.modelId ?? "");
  must(sides.length <= (/(?:opus|sonnet|fable)-(?:4[-.][6-9]|[5-9])/.test(model) ? 600 : 100), "too many images");
  must(sides.length <= 20 || Math.max(...sides) <= 2000, "an image exceeds 2000 pixels in a many-image request");
}

function checkDeferredTools(body: any) {
  const tools = Array.isArray(body.tools) ? toolsIn(body) : [];
  must(tools.length === 0 || !tools.every(isDeferred), "at least one tool must not be deferred");
  for (const tool of tools.filter(isDeferred))
    must(
      !tool.cache_control && !tool.providerOptions?.anthropic?.cacheControl,
      "a deferred tool takes no cache marker",
    );
  for (const blocks of resultBlocksIn(body)) {
    const names = blocks.flatMap((block) => (block && referenceIn(block)) ?? []);
    must(names.length === 0 || names.length === blocks.length, "tool definitions cannot be mixed with other content");
    for (const name of names)
      must(
        tools.some((tool) => tool.name === name),
        `tool reference ${name} has no definition`,
      );
  }
}

function checkClaude(body: any, parts: Part[]) {
  checkDeferredTools(body);
  checkSystemMessages(parts);
  checkPictures(body);
  must(parts.find(({ kind }) => kind !== "system")?.kind === "user", "the first message must be the user's");
  let markers = 0;
  walk(body, (key, value) => {
    if (["cache_control", "cacheControl", "cachePoint"].includes(key)) markers++;
    if (key === "text" && typeof value === "string") must(value.trim(), "text blocks must not be blank");
  });
  must(markers <= 4, "at most 4 cache markers");
  for (const { kind, failed, text, raw } of parts) {
    if (kind === "result" && failed) must(text.trim(), "an error result must not be empty");
    if (kind === "thinking") must(!raw.cache_control, "thinking takes no cache marker");
  }
}

function checkAnsweredInNextMessage(parts: Part[]) {
  let asked = -1;
  for (const { kind, message } of parts) {
    if (kind === "call") asked = message;
    if (kind === "result") must(message === asked + 1, "all results must be in the next message");
  }
}

const checkFilled = (messages: any[], key: string) =>
  must(
    messages.every((message) => message[key].length > 0),
    "a message must not be empty",
  );

const RULES: Partial<Record<FormatName, (body: any, messages: any[], parts: Part[]) => void>> = {
  "openai-chat"(_, messages) {
    for (const { role, content, tool_calls } of messages) {
      must(tool_calls?.length !== 0, "tool_calls must not be empty");
      must(content != null || tool_calls, "a message needs content");
      if (role === "tool" && Array.isArray(content))
        must(
          content.every(({ type }) => type === "text"),
          "a tool message holds only text",
        );
    }
  },
  "openai-responses"(_, items) {
    // The ids of `render` say which response an item came from, and whether that response reasoned.
    const responseOf = (item: any) => item?.id?.split("_")[1];
    items.forEach((item, at) => {
      if (item.type === "additional_tools")
        must(item.role === "developer" && !items[at + 1]?.type?.endsWith("_output"), "tools are added between turns");
      if (item.type === "reasoning")
        must(responseOf(items[at + 1]) === responseOf(item), "reasoning needs its following item");
      if (item.id?.endsWith("_reasoned"))
        must(
          items.some(({ id }) => id === `rs_${responseOf(item)}`),
          "an item needs its reasoning",
        );
      if (Array.isArray(item.output))
        must(
          item.output.every(({ type }: any) => type.startsWith("input_")),
          "an output holds only input parts",
        );
    });
  },
  anthropic(body, messages, parts) {
    checkFilled(
      messages.filter(({ output_config }) => !output_config),
      "content",
    );
    must(messages[0].role !== "system", "the first message must be the user's");
    checkClaude(body, parts);
    checkAnsweredInNextMessage(parts);
  },
  gemini(body, contents, parts) {
    for (const tool of body.config?.tools ?? [])
      must(tool.functionDeclarations?.length !== 0, "a tool must declare something");
    checkFilled(contents, "parts");
    checkAnsweredInNextMessage(parts);
    const turnStart = parts.findLast(({ kind }) => kind === "user")?.message ?? 0;
    contents.forEach((content, at) => {
      const first = content.parts.find((part: any) => part.functionCall);
      if (first) must(contents[at - 1]?.role === "user", "a call turn must follow a user or response turn");
      if (first && at > turnStart) must(first.thoughtSignature, "a call needs its thought signature");
      for (const { functionResponse: answer } of content.parts) {
        if (answer) must(answer.response?.constructor === Object, "a response must be an object");
      }
    });
  },
  "gemini-interactions"(_, steps) {
    must(steps[0].type === "user_input", "the first step must be the user's");
    for (const { type, result } of steps) {
      if (type === "function_result") must(result !== undefined, "a function result needs its result");
      if (Array.isArray(result))
        must(
          result.every((block) => /^(?:text|image)$/.test(block.type)),
          "a result holds only content",
        );
    }
  },
  bedrock(body, messages, parts) {
    checkFilled(messages, "content");
    checkClaude(body, parts);
    checkAnsweredInNextMessage(parts);
    must(
      messages
        .filter(({ role }) => role !== "system")
        .every(({ role }, at) => role === (at % 2 === 0 ? "user" : "assistant")),
      "roles must alternate",
    );
    must(
      !body.toolConfig?.tools?.[0]?.cachePoint || body.toolConfig.tools.length === 1,
      "there is nothing available to cache",
    );
    must(body.toolConfig || parts.every(({ kind }) => kind !== "call"), "tool blocks need toolConfig");
  },
  "ai-sdk"(body, messages, parts) {
    checkFilled(messages, "content");
    checkClaude(body, parts);
    for (const { kind, raw } of parts) {
      if (kind === "result" && raw.output.type.endsWith("text"))
        must(typeof raw.output.value === "string", "a text output is a string");
    }
  },
  langchain(body, messages, parts) {
    must(
      messages.every((message) => message instanceof BaseMessage),
      "messages must be instances",
    );
    checkClaude(body, parts);
  },
};

export function checkRequest(format: FormatName, body: unknown, { wellFormed = true } = {}) {
  const parts = partsOf(format, body);
  if (wellFormed) walk(body, (_, value) => must(typeof value !== "string" || value.isWellFormed(), "lone surrogate"));
  RULES[format]?.(body, messagesOf(body), parts);
  checkPairing(parts);
}

/** A request with a token must be the paused one, with the reply so far after it. */
export function checkResumption(paused: any, { resumption, fallback_credit_token, ...request }: any) {
  const before = { ...request, messages: request.messages.slice(0, -1) };
  must(unmarked(before) === unmarked(paused), "resumption_request_changed");
}

/** A Claude that binds each thinking block to all that came before it, thinking aside, and to the block before. */
export function bindingModel(format: FormatName) {
  const signed = new Map<string, { prefix: string; previous: string | undefined }>();
  const around = (body: any) => unmarked([body.system, body.tools, body.toolConfig]);
  const spell = ({ kind, id, text, images, failed }: Part) =>
    kind === "thinking" ? "" : `${kind} ${id} ${images} ${failed} ${text}\0`;
  return {
    /** Answers this request with a block that has this signature. */
    sign(body: unknown, signature: string) {
      const parts = partsOf(format, body);
      const previous = parts.findLast(({ kind }) => kind === "thinking")?.id;
      signed.set(signature, { prefix: around(body) + parts.map(spell).join(""), previous });
    },
    check(body: unknown) {
      let prefix = around(body);
      let previous: string | undefined;
      for (const part of partsOf(format, body)) {
        prefix += spell(part);
        if (part.kind !== "thinking") continue;
        const then = signed.get(part.id!);
        must(then?.prefix === prefix && (!previous || previous === then.previous), "bound to a different conversation");
        previous = part.id;
      }
    },
  };
}
