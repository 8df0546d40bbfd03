// The benchmark's side in Chromium. `prepare` makes the input, so that only `act` is measured.
import { generateText, type LanguageModel, type ModelMessage } from "ai";
import { compact } from "pinfold";
import { meter, withPinfold } from "pinfold/ai-sdk";
import * as worker from "pinfold/worker";
import { flat, wordsFrom } from "../speed/inputs.js";

const PAGE_LENGTH = 1_000_000;

function pageOf(seed: number): string {
  const { word } = wordsFrom(seed);
  const words = (count: number): string => Array.from({ length: count }, word).join(" ");
  let html = "<!doctype html><html><head><title>Guide</title></head><body><main>";
  for (let at = 0; html.length < PAGE_LENGTH; at++) {
    html += `<section class="part"><h2 id="s${at}">${words(3)}</h2><p>${words(60)} <a href="/${at}">${words(2)}</a>.</p>`;
    html += `<ul><li>${words(8)}</li><li><b>${words(2)}</b> ${words(6)}</li></ul></section>\n`;
  }
  return flat(`${html}</main></body></html>`);
}

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const model = {
  specificationVersion: "v3",
  provider: "scripted",
  modelId: "claude-sonnet-4-5",
  supportedUrls: {},
  doGenerate: async () => ({ content: [], finishReason: { unified: "stop" }, usage, warnings: [] }),
} as unknown as LanguageModel;

const messages: ModelMessage[] = [{ role: "user", content: "What does the guide say of fees?" }];
const window = 200_000;

const CALLS = {
  compact: (isOff: boolean) => (isOff ? worker.compact : compact)({ model, messages }, { window }),
  generateText: (isOff: boolean) =>
    generateText(withPinfold({ model, messages }, { window, ...(isOff && { worker }) })),
  meter: (isOff: boolean) => meter({ model, messages }, { window, ...(isOff && { worker }) }),
};

export const bench = {
  prepare(): void {
    const call = { toolCallId: `call_${messages.length}`, toolName: "open_page" };
    const output = { type: "text", value: pageOf(messages.length) } as const;
    messages.push(
      { role: "assistant", content: [{ type: "tool-call", ...call, input: { url: `/guide/${messages.length}` } }] },
      { role: "tool", content: [{ type: "tool-result", ...call, output }] },
    );
  },
  async act(name: keyof typeof CALLS, isOff: boolean): Promise<void> {
    await CALLS[name](isOff);
  },
};

Object.assign(globalThis, { bench });
