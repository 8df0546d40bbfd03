// A story as a request body, in every format.
import { AIMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import type { Call, Story, Turn } from "./story.js";

type Named = Call & { id: string };
interface Numbered extends Turn {
  number: number;
  calls: Named[];
  answered: Named[];
}

const when = (condition: unknown, make: () => unknown): any[] => (condition ? [make()].flat() : []);
const dataUrl = (image: string) => `data:image/png;base64,${image}`;
const textOf = ({ result }: Call) => (typeof result === "string" ? result : JSON.stringify(result, null, 2));
const CACHE = { cache_control: { type: "ephemeral" } };

/** The signature of the thinking in a turn, counted from 1. */
export const signatureOf = (turn: number) => `signature-${turn}`;

function texts(call: Call) {
  if (call.parts) return call.parts;
  const text = textOf(call);
  const cut = call.shape ? text.indexOf("\n", text.length >> 1) : -1;
  const halves = [text.slice(0, cut), text.slice(cut + 1)];
  return cut > 0 && halves.every((half) => half.trim()) ? halves : text.trim() ? [text] : [];
}

const blocks = (call: Call, type = "text") => texts(call).map((text) => ({ type, text }));
const isPlain = (call: Call) => !call.image && (!(call.shape || call.parts) || texts(call).length === 0);
const mcp = (call: Call) => ({ content: blocks(call), isError: call.failed === true });
const said = (turn: Turn, text: (text: string) => unknown, image: (data: string) => unknown) => [
  ...when(turn.user, () => text(turn.user!)),
  ...when(turn.userImage, () => image(turn.userImage!)),
];
const textBlock = (text: string) => ({ type: "text", text });
const imageUrl = (data: string) => ({ type: "image_url", image_url: { url: dataUrl(data) } });
const thinkingBlock = (turn: Numbered) =>
  when(turn.thinking, () => ({ type: "thinking", thinking: turn.thinking, signature: signatureOf(turn.number) }));

/** Claude takes system text only after a user's turn. */
const claudeSystem = (turn: Numbered, make: (text: string) => unknown) =>
  when(turn.system && (turn.user || turn.answered.length), () => make(turn.system!));
const systemText = (content: string) => ({ role: "system", content });
const servedBlocks = ({ served, number }: Numbered) =>
  when(served, () => [
    { type: "mcp_tool_use", id: `srv_${number}`, name: "lookup", server_name: "docs", input: {} },
    { type: "mcp_tool_result", tool_use_id: `srv_${number}`, content: [textBlock(served!)] },
  ]);

const claudeCaller = ({ byProgram }: Call) =>
  byProgram && { caller: { type: "code_execution_20260120", tool_id: "srv" } };
const toolUse = (call: Named) => ({
  type: "tool_use",
  id: call.id,
  name: call.name,
  input: call.input,
  ...claudeCaller(call),
});

function openaiChat(story: Story, turns: Numbered[]) {
  const messages = turns.flatMap((turn) => [
    {
      role: "assistant",
      content: turn.text ?? null,
      ...(turn.thinking && { reasoning_details: [{ type: "reasoning.encrypted", data: signatureOf(turn.number) }] }),
      ...(turn.calls.length > 0 && {
        tool_calls: turn.calls.map(({ id, name, input, byProgram }) => ({
          id,
          ...claudeCaller({ name, input, byProgram }),
          type: "function",
          function: { name, arguments: JSON.stringify(input) },
        })),
      }),
    },
    ...turn.answered.map((call) => ({
      role: "tool",
      tool_call_id: call.id,
      content: isPlain({ ...call, image: undefined }) ? textOf(call) : blocks(call),
    })),
    ...when(turn.user, () => ({ role: "user", content: turn.userImage ? said(turn, textBlock, imageUrl) : turn.user })),
    ...when(turn.system, () => ({ role: "developer", content: turn.system })),
  ]);
  return {
    model: story.model ?? "gpt-5",
    max_completion_tokens: story.maxTokens,
    tools: story.tools?.map(({ schema, ...tool }) => ({ type: "function", function: { ...tool, parameters: schema } })),
    messages: [
      ...when(story.system, () => ({ role: "system", content: story.system })),
      { role: "user", content: story.task },
      ...when(story.reminder, () => systemText(story.reminder!)),
      ...messages,
    ],
  };
}

function openaiResponses(story: Story, turns: Numbered[]) {
  const image = (data: string) => ({ type: "input_image", image_url: dataUrl(data), detail: "auto" });
  const input = turns.flatMap((turn) => [
    ...when(turn.thinking, () => ({
      type: "reasoning",
      id: `rs_${turn.number}`,
      summary: [{ type: "summary_text", text: turn.thinking }],
      encrypted_content: signatureOf(turn.number),
    })),
    ...when(turn.served, () => ({ type: "mcp_call", id: `mcp_${turn.number}`, name: "lookup", output: turn.served })),
    ...when(turn.text, () => ({
      type: "message",
      role: "assistant",
      id: `msg_${turn.number}${turn.thinking ? "_reasoned" : ""}`,
      phase: "commentary",
      content: [{ type: "output_text", text: turn.text, annotations: [] }],
    })),
    ...turn.calls.map(({ id, name, input, script, byProgram }, at) => ({
      ...(byProgram && { caller: { type: "program", caller_id: "program" } }),
      type: script ? "custom_tool_call" : "function_call",
      id: `fc_${turn.number}_${at}${turn.thinking ? "_reasoned" : ""}`,
      call_id: id,
      ...(script ? { name: "exec", input: `${script}// ${id}` } : { name, arguments: JSON.stringify(input) }),
    })),
    ...turn.answered.map((call) => ({
      type: call.script ? "custom_tool_call_output" : "function_call_output",
      call_id: call.id,
      output: isPlain(call)
        ? textOf(call)
        : [...blocks(call, "input_text"), ...when(call.image, () => image(call.image!))],
    })),
    ...when(turn.user, () => ({ role: "user", content: said(turn, (text) => ({ type: "input_text", text }), image) })),
    ...when(turn.system, () => ({ role: "developer", content: turn.system })),
  ]);
  return {
    model: story.model ?? "gpt-5",
    instructions: story.system,
    max_output_tokens: story.maxTokens,
    tools: story.tools?.map(({ schema, ...tool }) => ({ type: "function", ...tool, parameters: schema })),
    input: [{ role: "user", content: story.task }, ...input],
  };
}

function anthropic(story: Story, turns: Numbered[]) {
  const image = (data: string) => ({ type: "image", source: { type: "base64", media_type: "image/png", data } });
  const cache = story.cacheMarkers && CACHE;
  const result = (call: Named) => ({
    type: "tool_result",
    tool_use_id: call.id,
    content: isPlain(call) ? textOf(call) : [...blocks(call), ...when(call.image, () => image(call.image!))],
    ...(call.failed && { is_error: true }),
  });
  const messages = turns.flatMap((turn) => {
    const calls = turn.calls.map(toolUse);
    const answer = [...turn.answered.map(result), ...said(turn, textBlock, image)];
    return [
      {
        role: "assistant",
        content: [
          ...thinkingBlock(turn),
          ...servedBlocks(turn),
          ...when(turn.text, () => textBlock(turn.text!)),
          ...calls,
        ],
      },
      ...when(answer.length, () => ({ role: "user", content: answer })),
      ...claudeSystem(turn, (text) => ({
        role: "system",
        content: [textBlock(text)],
        ...(turn.fleeting && { clear_at: "next_user_message" }),
      })),
    ];
  });
  const last = messages.at(-1)?.content.at(-1);
  if (last) Object.assign(Array.isArray(last.content) ? last.content.at(-1) : last, cache);
  return {
    model: story.model ?? "claude-sonnet-4-5",
    max_tokens: story.maxTokens,
    system: story.system && [{ ...textBlock(story.system), ...cache }],
    tools: story.tools?.map(({ schema, ...tool }, at) => ({ ...tool, input_schema: schema, ...(at === 0 && cache) })),
    messages: [
      { role: "user", content: [{ ...textBlock(story.task), ...cache }] },
      ...when(story.reminder, () => systemText(story.reminder!)),
      ...messages,
    ],
  };
}

function gemini(story: Story, turns: Numbered[]) {
  const image = (data: string) => ({ inlineData: { mimeType: "image/png", data } });
  // Ids are optional, so every other turn goes without.
  const idOf = (turn: Numbered, { id }: Named) => turn.number % 2 === 1 && { id };
  const response = (call: Named) =>
    typeof call.result === "object"
      ? call.result
      : call.shape === "mcp"
        ? mcp(call)
        : { [call.failed ? "error" : "output"]: call.result };
  const contents = turns.flatMap((turn) => [
    {
      role: "model",
      parts: [
        ...when(turn.thinking, () => ({ text: turn.thinking, thought: true })),
        ...when(turn.served, () => [
          { executableCode: { code: `look(${turn.number})` } },
          { codeExecutionResult: { output: turn.served } },
        ]),
        ...when(turn.text, () => ({ text: turn.text })),
        ...turn.calls.map((call, at) => ({
          functionCall: { ...idOf(turn, call), name: call.name, args: call.input },
          ...(at === 0 && { thoughtSignature: signatureOf(turn.number) }),
        })),
      ],
    },
    ...when(turn.answered.length, () => ({
      role: "user",
      parts: turn.answered.map((call) => ({
        functionResponse: {
          ...idOf(turn, call),
          name: call.name,
          response: response(call),
          ...(call.image && { parts: [image(call.image)] }),
        },
      })),
    })),
    ...when(turn.user, () => ({ role: "user", parts: said(turn, (text) => ({ text }), image) })),
  ]);
  const functionDeclarations = story.tools?.map(({ schema, ...tool }) => ({ ...tool, parametersJsonSchema: schema }));
  return {
    model: story.model ?? "gemini-3-pro",
    config: {
      systemInstruction: story.system,
      maxOutputTokens: story.maxTokens,
      tools: story.tools && [{ functionDeclarations }],
    },
    contents: [{ role: "user", parts: [{ text: story.task }] }, ...contents],
  };
}

function geminiInteractions(story: Story, turns: Numbered[]) {
  const image = (data: string) => ({ type: "image", mime_type: "image/png", data });
  const result = (call: Named) => {
    if (call.image) return [...blocks(call), image(call.image)];
    return typeof call.result === "object" || isPlain(call)
      ? call.result
      : call.shape === "mcp"
        ? mcp(call)
        : blocks(call);
  };
  const input = turns.flatMap((turn) => [
    ...when(turn.thinking, () => ({
      type: "thought",
      signature: signatureOf(turn.number),
      summary: [textBlock(turn.thinking!)],
    })),
    ...when(turn.served, () => [
      { type: "mcp_server_tool_call", id: `srv_${turn.number}`, name: "lookup", arguments: {} },
      { type: "mcp_server_tool_result", call_id: `srv_${turn.number}`, result: turn.served },
    ]),
    ...when(turn.text, () => ({ type: "model_output", content: [textBlock(turn.text!)] })),
    ...turn.calls.map(({ id, name, input }) => ({ type: "function_call", id, name, arguments: input })),
    ...turn.answered.map((call) => ({
      type: "function_result",
      call_id: call.id,
      is_error: call.failed,
      result: result(call),
    })),
    ...when(turn.user, () => ({ type: "user_input", content: said(turn, textBlock, image) })),
  ]);
  return {
    model: story.model ?? "gemini-3-pro",
    system_instruction: story.system,
    generation_config: { max_output_tokens: story.maxTokens },
    tools: story.tools?.map(({ schema, ...tool }) => ({ type: "function", ...tool, parameters: schema })),
    input: [{ type: "user_input", content: [textBlock(story.task)] }, ...input],
  };
}

function bedrock(story: Story, turns: Numbered[]) {
  const image = (data: string) => ({
    image: { format: "png", source: { bytes: new Uint8Array(Buffer.from(data, "base64")) } },
  });
  const cache = when(story.cacheMarkers, () => ({ cachePoint: { type: "default" } }));
  const system = (text: string) => ({ role: "system", content: [{ text }] });
  const output = (call: Named) =>
    typeof call.result === "object"
      ? [{ json: call.result }]
      : call.shape === "mcp"
        ? [{ json: mcp(call) }]
        : texts(call).map((text) => ({ text }));
  const result = (call: Named) => ({
    toolResult: {
      toolUseId: call.id,
      content: [...output(call), ...when(call.image, () => image(call.image!))],
      status: call.failed ? "error" : "success",
    },
  });
  const messages = turns.flatMap((turn) => {
    const reasoningText = { text: turn.thinking, signature: signatureOf(turn.number) };
    const content = [
      ...when(turn.thinking, () => ({ reasoningContent: { reasoningText } })),
      ...when(turn.text, () => ({ text: turn.text })),
      ...turn.calls.map(({ id, name, input }) => ({ toolUse: { toolUseId: id, name, input } })),
    ];
    const answer = [...turn.answered.map(result), ...said(turn, (text) => ({ text }), image)];
    return [
      { role: "assistant", content },
      ...when(answer.length, () => ({ role: "user", content: answer })),
      ...claudeSystem(turn, system),
    ];
  });
  messages.at(-1)?.content.push(...cache);
  const tools = story.tools?.map(({ schema, ...tool }) => ({ toolSpec: { ...tool, inputSchema: { json: schema } } }));
  return {
    modelId: `us.anthropic.${story.model ?? "claude-sonnet-4-5"}-v1:0`,
    system: story.system && [{ text: story.system }, ...cache],
    inferenceConfig: { maxTokens: story.maxTokens },
    toolConfig: { tools: [...(tools ?? []), ...cache] },
    messages: [
      { role: "user", content: [{ text: story.task }, ...cache] },
      ...when(story.reminder, () => system(story.reminder!)),
      ...messages,
    ],
  };
}

function aiSdk(story: Story, turns: Numbered[]) {
  const output = (call: Named) => {
    const error = call.failed ? "error-" : "";
    if (typeof call.result === "object") return { type: `${error}json`, value: call.result };
    if (call.shape === "mcp" && !call.image) return { type: `${error}json`, value: mcp(call) };
    if (isPlain(call) || call.failed) return { type: `${error}text`, value: call.result };
    const image = when(call.image, () => ({ type: "image-data", data: call.image, mediaType: "image/png" }));
    return { type: "content", value: [...blocks(call), ...image] };
  };
  const messages = turns.flatMap((turn) => [
    {
      role: "assistant",
      content: [
        ...when(turn.thinking, () => ({
          type: "reasoning",
          text: turn.thinking,
          providerOptions: { anthropic: { signature: signatureOf(turn.number) } },
        })),
        ...when(turn.served, () => {
          const call = { toolCallId: `srv_${turn.number}`, toolName: "lookup" };
          return [
            { type: "tool-call", ...call, input: {}, providerExecuted: true },
            { type: "tool-result", ...call, output: { type: "text", value: turn.served } },
          ];
        }),
        ...when(turn.text, () => textBlock(turn.text!)),
        ...turn.calls.map(({ id, name, input, byProgram }) => ({
          type: "tool-call",
          toolCallId: id,
          toolName: name,
          input,
          ...(byProgram && {
            providerOptions: { anthropic: { caller: { type: "code_execution_20260120", toolId: "srv" } } },
          }),
        })),
      ],
    },
    ...when(turn.answered.length, () => ({
      role: "tool",
      content: turn.answered.map((call) => ({
        type: "tool-result",
        toolCallId: call.id,
        toolName: call.name,
        output: output(call),
      })),
    })),
    ...when(turn.user, () => ({
      role: "user",
      content: said(turn, textBlock, (data) => ({ type: "file", data, mediaType: "image/png" })),
    })),
    ...claudeSystem(turn, (text) => ({
      ...systemText(text),
      ...(turn.fleeting && { providerOptions: { anthropic: { clearAt: "next_user_message" } } }),
    })),
  ]);
  const last = story.cacheMarkers && messages.at(-1);
  if (last && !last.providerOptions) last.providerOptions = { anthropic: { cacheControl: CACHE.cache_control } };
  return {
    model: story.model ?? "anthropic/claude-sonnet-4.5",
    maxOutputTokens: story.maxTokens,
    tools: story.tools?.map(({ schema, ...tool }) => ({ type: "function", ...tool, inputSchema: schema })),
    prompt: [
      ...when(story.system, () => ({ role: "system", content: story.system })),
      { role: "user", content: [textBlock(story.task)] },
      ...when(story.reminder, () => systemText(story.reminder!)),
      ...messages,
    ],
  };
}

function langchain(story: Story, turns: Numbered[]) {
  const messages = turns.flatMap((turn) => [
    new AIMessage({
      content:
        turn.thinking || turn.served || turn.calls.some(claudeCaller)
          ? [
              ...thinkingBlock(turn),
              ...servedBlocks(turn),
              ...when(turn.text, () => textBlock(turn.text!)),
              ...turn.calls.filter(claudeCaller).map(toolUse),
            ]
          : (turn.text ?? ""),
      tool_calls: turn.calls.map(({ id, name, input }) => ({ id, name, args: input })),
    }),
    ...turn.answered.map(
      (call) =>
        new ToolMessage({
          tool_call_id: call.id,
          name: call.name,
          status: call.failed ? "error" : "success",
          artifact: { of: call.id },
          content: isPlain(call) ? textOf(call) : [...blocks(call), ...when(call.image, () => imageUrl(call.image!))],
        }),
    ),
    ...when(turn.user, () => new HumanMessage({ content: said(turn, textBlock, imageUrl) })),
    ...claudeSystem(turn, (text) => new SystemMessage(text)),
  ]);
  return {
    model: { model: story.model ?? "claude-sonnet-4-5", maxTokens: story.maxTokens },
    tools: story.tools,
    messages: [
      ...when(story.system, () => new SystemMessage(story.system!)),
      new HumanMessage(story.task),
      ...when(story.reminder, () => new SystemMessage(story.reminder!)),
      ...messages,
    ],
  };
}

function plain(story: Story, turns: Numbered[]) {
  const messages = turns.flatMap(({ number: turn, text, calls, answered, user }) => [
    ...when(text, () => ({ turn, role: "assistant", text })),
    ...calls.map(({ name, input }) => ({ turn, role: "assistant", tool: name, text: JSON.stringify(input) })),
    ...answered.map((call) => ({ turn, role: "tool", tool: call.name, text: textOf(call) })),
    ...when(user, () => ({ turn, role: "user", text: user })),
  ]);
  return {
    system: story.system,
    tools: story.tools,
    max_tokens: story.maxTokens,
    messages: [{ turn: 0, role: "user", text: story.task }, ...messages],
  };
}

/** Each call is a turn of its own here, and the user says nothing after the task. */
function textProtocol(story: Story, turns: Numbered[]) {
  const messages = turns.flatMap((turn) =>
    turn.answered.flatMap((call) => {
      const parameters = Object.entries(call.input).map(([key, value]) => `<parameter=${key}>${value}</parameter>`);
      const content = `${turn.text ?? "Next."} (${call.id})\n<function=${call.name}>\n${parameters.join("\n")}\n</function>`;
      return [
        { role: "assistant", content },
        { role: "user", content: textOf(call) },
      ];
    }),
  );
  return { ...openaiChat(story, []), messages: [...openaiChat(story, []).messages, ...messages] };
}

const RENDERERS = {
  "openai-chat": openaiChat,
  "openai-responses": openaiResponses,
  anthropic,
  gemini,
  "gemini-interactions": geminiInteractions,
  bedrock,
  "ai-sdk": aiSdk,
  langchain,
  plain,
  "text-protocol": textProtocol,
};

export type FormatName = keyof typeof RENDERERS;
export const FORMATS = Object.keys(RENDERERS) as FormatName[];
/** The formats in which a user can speak mid-run; in which calls must be answered; and that carry Claude's thinking. */
export const TALKING = FORMATS.filter((format) => format !== "text-protocol");
export const PAIRED = TALKING.filter((format) => format !== "plain");
export const SIGNED: FormatName[] = ["anthropic", "bedrock", "ai-sdk", "langchain"];
export const WITH_PROGRAMS: FormatName[] = ["anthropic", "openai-chat", "openai-responses", "ai-sdk", "langchain"];
export const WITH_IMAGES = PAIRED.filter((format) => format !== "openai-chat");

export function render(format: FormatName, story: Story): any {
  const turns = story.turns.map((turn, index): Numbered => {
    const calls = (turn.calls ?? []).map((call, at) => ({ id: `call_${index + 1}_${at}`, ...call }));
    return { ...turn, number: index + 1, calls, answered: calls.filter(({ result }) => result !== undefined) };
  });
  return RENDERERS[format](story, turns);
}

/** The option that a format needs, which is none wherever it is detected. */
export const optionsFor = (format: FormatName) => (format === "text-protocol" ? { format } : {});
