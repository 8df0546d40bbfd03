// Tools to be lazy about, and which of them a request lets the model call. It shares no code with the library.
import { recallTool } from "../../src/index.js";
import { messagesOf } from "./parts.js";

const NOUNS = "order invoice parcel coupon ledger basket tariff refund voucher depot courier pallet".split(" ");

export const toolNamed = (name: string, does: string) => ({
  name,
  description: `${does} It answers in JSON, and fails if the account may not see what was asked for.`,
  schema: {
    type: "object",
    properties: Object.fromEntries(
      NOUNS.slice(0, 5).map((noun) => [`${noun}_id`, { type: "string", description: `The ${noun} to look under.` }]),
    ),
  },
});

export const CRM = NOUNS.map((noun) => toolNamed(`crm_find_${noun}`, `Finds one ${noun} by its number.`));

const { parameters: schema, ...named } = recallTool("plain");
export const RECALL = { ...named, schema };

const own = (tool: any) => tool.function ?? tool.toolSpec ?? tool;

export const isDeferred = (tool: any) => Boolean(tool.defer_loading ?? tool.providerOptions?.anthropic?.deferLoading);

/** Every entry of a request's tools, deferred or not. */
export const toolsIn = (body: any): any[] =>
  (body.tools ?? body.toolConfig?.tools ?? body.config?.tools ?? [])
    .flatMap((tool: any) => tool.functionDeclarations ?? tool)
    .filter((tool: any) => !tool.cachePoint);

export const referenceIn = (block: any): string | undefined =>
  block.type === "tool_reference"
    ? block.tool_name
    : block.providerOptions?.anthropic?.type === "tool-reference"
      ? block.providerOptions.anthropic.toolName
      : undefined;

/** The blocks of each result that has any. */
export const resultBlocksIn = (body: any): any[][] =>
  messagesOf(body)
    .flatMap(({ content }) => (Array.isArray(content) ? content : []))
    .map((block) => (block.type === "tool_result" ? block.content : block.output?.value))
    .filter(Array.isArray);

/** The definitions that the model is shown, unwrapped: at the front, by a reference, or in an item. */
export function toolsShown(body: any): any[] {
  const referred = resultBlocksIn(body).flat().map(referenceIn);
  const added = messagesOf(body).flatMap((item) => (item.type === "additional_tools" ? item.tools : []));
  return [...toolsIn(body).filter((tool) => !isDeferred(tool) || referred.includes(tool.name)), ...added].map(own);
}

export const namesShown = (body: any): string[] => toolsShown(body).map(({ name }) => name);

export const recallIn = (body: any) => toolsShown(body).find(({ name }) => name === "pinfold_recall");
