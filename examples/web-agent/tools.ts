// The agent's tools. They work on a small shop that lives in this page.
import { findMarker, recallTool } from "pinfold";
import type { Conversation } from "pinfold/conversation";
import { FILES, grep, numbered } from "../checkout/shop.js";
import type { Message, ToolCall } from "./messages.js";
import { runTests } from "./run-tests.js";

type Files = Map<string, string>;

const SHOP = {
  ...FILES,
  "src/money.ts": "export const roundToCents = (amount: number): number => Math.round(amount * 100) / 100;",
};
const EDITED = "Edited.";
const RECALL = recallTool("openai-chat");

function tool(name: string, description: string, ...required: string[]) {
  const properties = Object.fromEntries(required.map((key) => [key, { type: "string" }]));
  return { type: "function", function: { name, description, parameters: { type: "object", properties, required } } };
}

export const TOOLS = [
  tool("run_tests", "Runs the whole test suite."),
  tool("read_file", `Shows a file. The files are ${Object.keys(SHOP).join(", ")}.`, "path"),
  tool("search", "Finds the lines of all files that hold a text.", "text"),
  tool("edit_file", "Replaces text that occurs once in a file.", "path", "old_string", "new_string"),
  RECALL,
];

function read(files: Files, path: string): string {
  if (!files.has(path)) throw new Error(`there is no file ${path}`);
  return files.get(path)!;
}

function edit(files: Files, { path = "", old_string = "", new_string = "" }: Record<string, string>): string {
  const parts = read(files, path).split(old_string);
  if (parts.length !== 2) throw new Error(`old_string occurs ${parts.length - 1} times in ${path}, not once`);
  files.set(path, parts.join(new_string));
  return EDITED;
}

/** The files as the history's edits have left them, so that they too outlast a reload. */
export function filesAfter(history: readonly Message[]): Files {
  const files = new Map(Object.entries(SHOP));
  let calls: readonly ToolCall[] = [];
  for (const message of history) {
    if (message.role === "assistant") calls = message.tool_calls ?? [];
    if (message.role !== "tool" || !message.content.startsWith(EDITED)) continue;
    const call = calls.find(({ id }) => id === message.tool_call_id)?.function;
    if (call?.name === "edit_file") edit(files, JSON.parse(call.arguments));
  }
  return files;
}

/** What goes wrong is the tool's answer, so that the model can try again. */
export async function runTool(
  { function: call }: ToolCall,
  files: Files,
  conversation: Conversation<Message>,
  position: number,
): Promise<string> {
  try {
    const input = JSON.parse(call.arguments);
    const required = TOOLS.find((one) => one.function.name === call.name)?.function.parameters.required as
      | string[]
      | undefined;
    const missing = required?.find((key) => typeof input[key] !== "string");
    if (missing) throw new Error(`${missing} must be a string`);
    switch (call.name) {
      case "run_tests":
        return await runTests(files, position);
      case "read_file":
        return numbered(read(files, input.path));
      case "search":
        return grep(Object.fromEntries(files), input.text) || "No line holds that text.";
      case "edit_file":
        if (findMarker(input))
          throw new Error("a [pinfold: …] marker stands for text that was cut; read the file again");
        return edit(files, input);
      case RECALL.function.name:
        return (await conversation.recall(input)).text;
      default:
        throw new Error(`there is no tool ${call.name}`);
    }
  } catch (error) {
    return `Error: ${(error as Error).message}`;
  }
}
