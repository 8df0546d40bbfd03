import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { test } from "vitest";
import { mockApi } from "../support/mock-api.js";
import { environmentFor, exampleScript, expectAnswered } from "./example-script.js";

test.each(["anthropic", "openai", "ai-sdk", "langchain", "langgraph"])(
  "examples/%s.ts sends a view, and answers a recall",
  async (name) => {
    const env = environmentFor(await mockApi(exampleScript));
    const { stdout } = await promisify(execFile)(process.execPath, ["--import", "tsx", `examples/${name}.ts`], { env });
    expectAnswered(stdout);
  },
);
