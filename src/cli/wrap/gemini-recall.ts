// Gemini CLI takes an MCP server only from its settings files, which `wrap` leaves alone. So the recall tool is added to
// each request on its way, and the client's "no such tool" becomes the text that the proxy replaces with the answer.
import { RECALL_PENDING } from "../../index.js";
import { RECALL_TOOL_NAME, recallTool } from "../../recall/tool.js";
import type { Settings } from "./client.js";

/** The body with recall, or `undefined` where it needs none: it has no tools, or the user has registered `pinfold mcp`. */
function addTo(body: Settings): string | undefined {
  // Code Assist wraps the request.
  const { tools, contents } = body.request ?? body;
  const declared: Settings[] | undefined = tools?.find(
    (tool: Settings) => tool.functionDeclarations,
  )?.functionDeclarations;
  if (!declared?.length || declared.some(({ name }) => name.endsWith(RECALL_TOOL_NAME))) return undefined;
  declared.push(...recallTool("gemini").functionDeclarations);
  for (const { functionResponse } of contents.flatMap(({ parts }: Settings) => parts ?? [])) {
    if (functionResponse?.name === RECALL_TOOL_NAME) functionResponse.response = { output: RECALL_PENDING };
  }
  return JSON.stringify(body);
}

/** The body to send in place of the request's own, if any. */
export async function withRecall(request: Request): Promise<string | undefined> {
  if (!/:(?:stream)?generateContent/i.test(request.url)) return undefined;
  // The proxy reports a body that cannot be read, and the provider judges it.
  return (request.clone().json() as Promise<Settings>).then(addTo).catch(() => undefined);
}
