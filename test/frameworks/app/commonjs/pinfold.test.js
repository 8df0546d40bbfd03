const { compact, PinfoldError, recall } = require("pinfold");
const { withPinfold } = require("pinfold/ai-sdk");

test("it compacts and recalls", () => {
  const log = Array.from({ length: 900 }, (_, index) => `ok ${index + 1} test passed in ${index % 7}ms`).join("\n");
  const messages = [
    { turn: 0, role: "user", text: "Go." },
    { turn: 1, role: "assistant", tool: "bash", text: "npm test" },
    { turn: 1, role: "tool", tool: "bash", text: log },
  ];
  const { backend, changes } = compact(messages).report;
  expect(backend).toBe("wasm");
  expect(recall(messages, { ref: changes[0].ref, maxTokens: Number.POSITIVE_INFINITY }).text).toBe(log);
});

test("its entries share one core", () => {
  expect(() => withPinfold({}, { window: "large" })).toThrow(PinfoldError);
});
