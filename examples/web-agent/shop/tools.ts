// The agent's tools. They work on a small shop that lives in this page.
import { getToolName, isToolUIPart, type ToolSet, tool, type UIMessage } from "ai";
import { findMarker } from "pinfold";
import { z } from "zod";
import { FILES, grep, numbered } from "../../checkout/shop.js";
import { runTests } from "./run-tests.js";
import { exportTable, TABLES } from "./tables.js";

// Otherwise zod tries `eval`, which the page's Content Security Policy forbids.
z.config({ jitless: true });

type Files = Map<string, string>;

const SHOP = {
  ...FILES,
  "src/money.ts": "export const roundToCents = (amount: number): number => Math.round(amount * 100) / 100;",
};
const EDITED = "Edited.";
const Edit = z.object({ path: z.string(), old_string: z.string(), new_string: z.string() });

function read(files: Files, path: string): string {
  if (!files.has(path)) throw new Error(`there is no file ${path}`);
  return files.get(path)!;
}

/** Gives the number of times that the old text occurs, and changes the file only if that is once. */
function edit(files: Files, { path, old_string, new_string }: z.infer<typeof Edit>): number {
  const parts = read(files, path).split(old_string);
  if (parts.length === 2) files.set(path, parts.join(new_string));
  return parts.length - 1;
}

const exportTools = Object.entries(TABLES).map(([name, table]) => {
  const filters = Object.entries(table.columns).map(([column, [what]]) => [
    column,
    z.coerce.string().nullish().describe(`Only the rows with this value. ${what}.`),
  ]);
  const exportTool = tool({
    description: `Exports the shop's ${name} as CSV. Without a filter it gives all ${table.rows} rows.`,
    inputSchema: z.object(Object.fromEntries(filters)),
    execute: (filter) => exportTable(table, filter),
  });
  return [`export_${name}`, exportTool];
});

/** The files are as the chat's edits have left them, so they outlast a reload, and go back when the chat does. */
export function toolsAfter(messages: readonly UIMessage[]): ToolSet {
  const files = new Map(Object.entries(SHOP));
  const calls = messages.flatMap(({ parts }) => parts.filter(isToolUIPart));
  for (const call of calls) {
    if (getToolName(call) === "edit_file" && String(call.output).startsWith(EDITED))
      edit(files, Edit.parse(call.input));
  }

  return {
    run_tests: tool({
      description: "Runs the whole test suite.",
      inputSchema: z.object({}),
      execute: () => runTests(files, calls.length + 1),
    }),
    read_file: tool({
      description: `Shows a file. The files are ${Object.keys(SHOP).join(", ")}.`,
      inputSchema: z.object({ path: z.string() }),
      execute: ({ path }) => numbered(read(files, path)),
    }),
    search: tool({
      description: "Finds the lines of all files that hold a text.",
      inputSchema: z.object({ text: z.string() }),
      execute: ({ text }) => grep(Object.fromEntries(files), text) || "No line holds that text.",
    }),
    edit_file: tool({
      description: "Replaces text that occurs once in a file.",
      inputSchema: Edit,
      execute(input) {
        if (findMarker(input)) throw new Error("a [pinfold: …] marker stands for cut text; read the file again");
        const found = edit(files, input);
        if (found !== 1) throw new Error(`old_string occurs ${found} times in ${input.path}, not once`);
        return EDITED;
      },
    }),
    ...Object.fromEntries(exportTools),
  };
}
