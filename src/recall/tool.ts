import { PinfoldError } from "../errors.js";
import type { FormatName } from "../formats/index.js";
import { TOOL_SHAPES, type ToolOf, type ToolSpec } from "../formats/tool-shapes.js";

export const RECALL_TOOL_NAME = "pinfold_recall";

export function recallSpec(): ToolSpec {
  return {
    name: RECALL_TOOL_NAME,
    description:
      "Gets back text that was cut from this conversation to save room. Each cut is marked where it was, as " +
      "[pinfold: ... ref r12-k3f9xa]; later markers in the same result share that ref. It returns the text as it was " +
      "then: for a file as it is now, read the file. Never copy a marker into a file or a command.",
    schema: {
      type: "object",
      properties: {
        ref: { type: "string", description: "The ref from a marker." },
        lines: {
          type: "array",
          items: { type: "integer" },
          minItems: 2,
          maxItems: 2,
          description: "The first and the last output line to get, as the marker counts them. Default: all.",
        },
        search: {
          type: "string",
          description: "Get only the lines or records that hold this literal text, and their count.",
        },
        section: { type: "string", description: 'A heading of a page, or passages or items by number, as in "4-9".' },
        offset: { type: "integer", description: "Where to go on, as given at the end of the previous page." },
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
