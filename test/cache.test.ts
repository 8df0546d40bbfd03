import { expect, test } from "vitest";
import { cacheOf, costOf, isExpired, keepsPrefix } from "../src/cache.js";

const MINUTE = 60_000;

test.each([
  ["claude-sonnet-4-5", "claude", "5m", 0.1, 1.25, 5, "markers"],
  ["claude-sonnet-4-5", "claude", "1h", 0.1, 2, 60, "markers"],
  ["us.anthropic.claude-opus-5-5-v1:0", "claude", "5m", 0.05, 1.25, 5, "markers"],
  ["claude-fable-5-1", "claude", "1h", 0.025, 2, 60, "markers"],
  ["claude-opus-5", "claude", "5m", 0.1, 1.25, 5, "markers"],
  ["claude-3-7-sonnet-20250219", "claude", "5m", 0.1, 1.25, 5, "markers"],
  ["claude-sonnet-4-20250514", "claude", "5m", 0.1, 1.25, 5, "markers"],
  ["claude-haiku-5-5", "claude", "5m", 0.1, 1.25, 5, "markers"],
  ["anthropic/claude-sonnet-5.5", "claude", "5m", 0.05, 1.25, 5, "markers"],
  ["claude-opus-5-6[1m]", "claude", "5m", 0.05, 1.25, 5, "markers"],
  ["claude-opus-7", "claude", "5m", 0.05, 1.25, 5, "markers"],
  ["opus[1m]", "claude", "5m", 0.05, 1.25, 5, "markers"],
  ["claude-mythos-5-10", "claude", "5m", 0.025, 1.25, 5, "markers"],
  ["gpt-oss-120b", "openai", undefined, 0.1, 1, 1440, "prefix"],
  ["gpt-35-turbo", "openai", undefined, 0.1, 1, 1440, "prefix"],
  ["gpt-6-astra", "openai", undefined, 0.1, 1.25, 30, "markers"],
  ["gpt-6.3-astra", "openai", "12h", 0.05, 2.5, 720, "markers"],
  ["gpt-7-luna", "openai", undefined, 0.1, 1.25, 30, "markers"],
  ["gpt-7", "openai", undefined, 0.05, 1.25, 30, "markers"],
  ["gemini-5-pro", "gemini", undefined, 0.05, 1, 60, "prefix"],
  ["gpt-4o-mini", "openai", undefined, 0.5, 1, 1440, "prefix"],
  ["gpt-5.4", "openai", undefined, 0.1, 1, 1440, "prefix"],
  ["gpt-5.6", "openai", undefined, 0.1, 1.25, 30, "markers"],
  ["gpt-6.1-sol", "openai", undefined, 0.05, 1.25, 30, "markers"],
  ["gemini-3.1-pro", "gemini", undefined, 0.1, 1, 60, "prefix"],
  ["gemini-4-pro", "gemini", undefined, 0.05, 1, 60, "prefix"],
  [undefined, "openai", undefined, 0.1, 1.25, 1440, "markers"],
] as const)("the cache of %s (%s, asked for %s)", (model, provider, cacheAsked, read, write, minutes, hits) => {
  expect(cacheOf({ model, provider, cacheAsked })).toEqual({ read, write, lifetime: minutes * MINUTE, hits });
});

const cache = { read: 0.1, write: 2, lifetime: MINUTE, hits: "markers" } as const;

test("a request pays the read price on what is cached, and the write price on the rest", () => {
  expect([costOf(cache, 1000, 900), costOf(false, 1000, 900)]).toEqual([290, 1000]);
});

test("a cache lasts its whole lifetime, and where there is none, nothing expires", () => {
  expect([isExpired(cache, MINUTE), isExpired(cache, MINUTE + 1), isExpired(false, 1e9)]).toEqual([false, true, false]);
});

test("a deep rewrite loses the prefix only where entries need markers", () => {
  expect([keepsPrefix(cache, 1), keepsPrefix(cache, 30), keepsPrefix({ ...cache, hits: "prefix" }, 30)]).toEqual([
    true,
    false,
    true,
  ]);
});
