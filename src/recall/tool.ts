import { PinfoldError } from "../errors.js";
import type { FormatName } from "../formats/index.js";
import { TOOL_SHAPES, type ToolOf, type ToolSpec } from "../formats/tool-shapes.js";

export const RECALL_TOOL_NAME = "pinfold_recall";

export function recallSpec(): ToolSpec {
  return {
    name: RECALL_TOOL_NAME,
    description:
      "Gets back text that was cut from this conversation. A cut is marked [pinfold: ... ref r12-k3f9xa]; " +
      "later markers in that result share the ref. Never copy a marker into a file or command. " +
      "Text comes as it was then: for a file as it is now, read the file. " +
      "On a table or JSON list it also queries all rows, exactly.",
    schema: {
      type: "object",
      properties: {
        ref: { type: "string" },
        lines: { type: "array", items: { type: "integer" }, description: "First and last, as the marker counts" },
        search: { type: "string", description: "Only lines or records with this literal text" },
        section: { type: "string", description: "A heading, key or table; or passages or items, as 4-9" },
        where: {
          type: "array",
          items: {
            type: "object",
            properties: {
              column: { type: "string", description: "Nested: a.b" },
              op: { type: "string", enum: ["=", "!=", "<", "<=", ">", ">=", "contains"] },
              value: { type: "string" },
            },
            required: ["column", "op", "value"],
            additionalProperties: false,
          },
        },
        sort: { type: "string", description: "amount, or amount desc; groups also by count, sum, mean" },
        limit: { type: "integer" },
        columns: { type: "array", items: { type: "string" } },
        groupBy: { type: "string", description: "A column, or month(column)" },
        stats: { type: "string", description: "A column to sum, average and range" },
        offset: { type: "integer", description: "From the previous page" },
        tools: {
          type: "array",
          items: { type: "string" },
          description: "Tools to load, if any are listed. Needs no ref.",
        },
      },
      required: [],
      additionalProperties: false,
    },
  };
}

/**
 * The definition of the recall tool in a format's own shape. Declare it from the first request on, since a tool added
 * later forfeits the cache, and answer its calls with `recall`.
 *
 * @example
 * const request = { model, messages, tools: [...tools, recallTool("anthropic")] };
 */
export function recallTool<Name extends FormatName>(format: Name): ToolOf<Name> {
  if (!Object.hasOwn(TOOL_SHAPES, format)) {
    const known = Object.keys(TOOL_SHAPES).join(", ");
    throw new PinfoldError(
      "unknown_format",
      "format",
      `unknown format "${String(format)}"; the known ones are ${known}`,
    );
  }
  return TOOL_SHAPES[format](recallSpec()) as ToolOf<Name>;
}
