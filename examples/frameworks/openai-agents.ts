// npm install --no-save @openai/agents; OPENAI_API_KEY=... npx tsx examples/frameworks/openai-agents.ts
import { Agent, run, tool } from "@openai/agents";
import { withPinfold } from "pinfold/openai-agents";
import { z } from "zod";
import { description, onReport, runTests, task } from "../run-tests.js";

const tools = [tool({ name: "run_tests", description, parameters: z.object({}), execute: runTests })];
const agent = new Agent(withPinfold({ name: "tester", model: "gpt-5", tools }, { window: 200_000, onReport }));

console.log((await run(agent, task)).finalOutput);
