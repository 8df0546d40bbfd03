// A scripted agent: it runs the tests 60 times, and twice asks for lines that it was not shown.
import { expect } from "vitest";
import type { Report } from "../../src/index.js";
import { type Part, refsIn } from "../support/parts.js";
import { passingLog } from "../support/texts.js";

export const STEPS = 60;
export const WINDOW = 6000;

export const runTests = (suite: string) => passingLog(1200, suite);

const resultsIn = (parts: Part[]) => parts.filter(({ kind }) => kind === "result");

export function scriptedAgent() {
  const seen: Part[][] = [];
  const reports: Report[] = [];
  const recallOf = (text: string, query: object) => ({
    name: "pinfold_recall",
    input: { ref: refsIn(text)[0], ...query },
  });
  return {
    options: { window: WINDOW, onReport: (report: Report) => void reports.push(report) },

    /** The next call for what the model is sent, or nothing once it is done. */
    next(parts: Part[]) {
      const step = seen.push(parts);
      const first = resultsIn(seen[1] ?? [])[0]?.text ?? "";
      if (step === 20) return recallOf(first, { lines: "600-602", search: null });
      if (step === 30) return recallOf(first, {});
      if (step === 40)
        return recallOf(parts.find(({ text }) => / dropped/.test(text))!.text, { search: "run1/case777." });
      if (step === 50) return recallOf(first, { lines: "the middle" });
      return step <= STEPS ? { name: "bash", input: { command: `npm test run${step}` } } : undefined;
    },

    /** `history` is the framework's own record of the results. */
    verify(history: string[]) {
      const answerTo = (step: number) => resultsIn(seen[step]!).at(-1)!.text;
      const lines = runTests("run1").split("\n");
      expect(reports.map(({ steps }) => steps)).toEqual([...Array(STEPS + 1).keys()]);
      expect(
        reports.filter(({ fits, warnings }) => !fits || warnings.some((warning) => !warning.includes("prompt cache"))),
      ).toEqual([]);
      expect(reports.at(-1)!.folds.length).toBeGreaterThan(3);
      expect(reports[0]!.tokensBefore).toBeGreaterThan(200);
      for (const parts of seen) expect(parts.map(({ text }) => text).join("").length).toBeLessThan(WINDOW * 4);

      expect(answerTo(1)).not.toContain(lines[600]);
      expect(answerTo(20)).toBe(lines.slice(599, 602).join("\n"));
      expect(answerTo(30)).toContain(lines.slice(0, 30).join("\n"));
      expect(answerTo(30), "a page is not cut again").toBe(history[29]);
      expect(answerTo(40)).toContain(lines[776]);
      expect(answerTo(50)).toMatch(/lines takes the first and the last line/);
      expect(history[0], "the history is the truth").toBe(runTests("run1"));
    },
  };
}
