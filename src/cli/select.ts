import { existsSync, realpathSync } from "node:fs";
import { selectFiles } from "../index.js";
import { type Command, numberFlag, usageError } from "./command.js";
import { nameOf, readText } from "./input.js";
import { say, write, writeJson } from "./output.js";
import { readTree } from "./tree.js";

const SKIPPED_SHOWN = 10;

export const selectCommand: Command = {
  name: "select",
  usage: "DIR --task FILE",
  summary: "print a prompt with the few files that a task must change, whole",
  arguments: [1, 1],
  flags: {
    task: { value: "FILE", help: "the issue or request; - reads standard input" },
    "max-files": { value: "N", help: "the most files to show (default: 3)" },
    window: { value: "N", help: "the model's context size; a file that does not fit is left out and named" },
    reserve: { value: "N", help: "room kept for the reply (default: an eighth of the window, 8192 at most)" },
    "max-evidence": { value: "N", help: "the most lines to quote from other files (default: 12)" },
    json: { help: "print the whole selection as JSON, with the reason for each file" },
  },
  examples: ["pinfold select . --task issue.md", "npm test 2>&1 | pinfold select . --task - --window 128k"],
  async run([folder], given) {
    const taskFile = given.task as string | undefined;
    if (!taskFile) throw usageError("--task", "name the file that holds the task, or - for standard input");
    const limits = {
      maxFiles: numberFlag(given, "max-files"),
      window: numberFlag(given, "window"),
      reserve: numberFlag(given, "reserve"),
      maxEvidence: numberFlag(given, "max-evidence"),
    };
    const task = await readText(taskFile);
    if (task.trim() === "") throw usageError(nameOf(taskFile), "the task is empty");
    // The task's own file would be the best match of all.
    const { files, skipped } = readTree(folder!, existsSync(taskFile) ? realpathSync(taskFile) : undefined);
    for (const { path, why } of skipped.slice(0, SKIPPED_SHOWN)) say(`pinfold: skipped ${path}: ${why}`);
    if (skipped.length > SKIPPED_SHOWN)
      say(`pinfold: skipped ${skipped.length - SKIPPED_SHOWN} more; --json lists them`);
    if (files.length === 0) throw usageError(folder!, "no text file here, apart from ignored and skipped ones");

    const selection = await selectFiles({ task, files, ...limits });
    if (given.json) return writeJson(JSON.stringify({ ...selection, skipped }, null, 2));
    for (const { path, why } of selection.decisions.filter(({ chosen }) => chosen)) say(`pinfold: ${path} (${why})`);
    for (const warning of selection.warnings) say(`pinfold: ${warning}`);
    write(selection.prompt);
  },
};
