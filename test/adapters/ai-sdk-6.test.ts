import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText } from "ai";
import { expect, test } from "vitest";
import { meter, withPinfold } from "../../src/adapters/ai-sdk.js";
import { png } from "../support/media.js";
import { mockApi } from "../support/mock-api.js";
import { aiSdkSuite } from "./ai-sdk-suite.js";
import { meterSuite } from "./meter-suite.js";

aiSdkSuite("v3");
meterSuite("v3");

// docs/kit.md states this limit. OpenRouter's own provider has the same name, and sends an image as one.
test("the meter counts a result's image as an image, though openai-compatible sends it as text", async () => {
  let sent = "";
  const baseURL = await mockApi((parts) => {
    sent = parts.at(-1)!.text;
    return "Done.";
  });
  const model = createOpenAICompatible({ name: "openrouter", baseURL })("desk");
  const chatWith = (data: string): any[] => {
    const call = { toolCallId: "c1", toolName: "photo" };
    const output = { type: "content", value: [{ type: "image-data", data, mediaType: "image/png" }] };
    return [
      { role: "user", content: "Show shelf 4." },
      { role: "assistant", content: [{ type: "tool-call", ...call, input: {} }] },
      { role: "tool", content: [{ type: "tool-result", ...call, output }] },
    ];
  };
  const heavy = Buffer.concat([Buffer.from(png(300, 300), "base64"), Buffer.alloc(200_000, "shelf")]).toString(
    "base64",
  );
  await generateText({ ...withPinfold({ model }), messages: chatWith(heavy) });
  expect([model.provider, sent.includes(heavy)]).toEqual(["openrouter.chat", true]);
  expect(await meter({ model, messages: chatWith(heavy) })).toEqual(
    await meter({ model, messages: chatWith(png(300, 300)) }),
  );
});
