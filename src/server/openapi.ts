import { OpenAPIHono, type RouteConfig, z } from "@hono/zod-openapi";
import type { Host } from "./host.js";
import { KEY_HEADER } from "./keys.js";
import { PROVIDERS } from "./proxy/providers.js";
import * as schemas from "./schemas.js";
import { OPTIONS_HEADER } from "./settings.js";

type Input = NonNullable<RouteConfig["request"]>;
type Operation = [id: string, method: RouteConfig["method"], path: string, summary: string, Input, output?: z.ZodType];

const json = (schema: z.ZodType) => ({ "application/json": { schema } });
const jsonBody = (schema: z.ZodType): Input => ({ body: { required: true, content: json(schema) } });

function operations(): Operation[] {
  const text: Input = { body: { required: true, content: { "text/plain": { schema: z.string() } } } };
  const headers = z.object({ [OPTIONS_HEADER]: z.string().optional().describe("Options, as JSON.") });
  const generation = z.object({
    "x-pinfold-generation": z
      .string()
      .optional()
      .describe("From the last answer. The request gets 409 if the conversation was deleted or rewound since."),
  });
  const params = schemas.ConversationParams;
  const one = "/v1/conversations/{id}";
  const proxied = z.object({
    provider: z.enum(Object.keys(PROVIDERS)),
    path: z.string().describe("The provider's own path, slashes included. Every method is forwarded."),
  });
  // biome-ignore format: one operation on each line
  return [
    ["health", "get", "/health", "Whether the service is up", {}, schemas.Health],
    ["compact", "post", "/v1/compact", "The view of a request", jsonBody(schemas.CompactRequest), schemas.Compacted],
    ["cap", "post", "/v1/cap", "A log, cut to size", { ...text, query: schemas.CapQuery }, schemas.Capped],
    ["tokens", "post", "/v1/tokens", "The estimated tokens of a text", text, schemas.Tokens],
    ["recall", "post", "/v1/recall", "The text behind a ref", jsonBody(schemas.RecallRequest), schemas.Recalled],
    ["recallTool", "get", "/v1/recall-tool", "The recall tool, for a client of the proxy", { query: schemas.ToolQuery }, schemas.RecallTool],
    ["appendMessages", "post", `${one}/messages`, "Adds messages", { params, headers: headers.extend(generation.shape), ...jsonBody(schemas.AppendRequest) }, schemas.Appended],
    ["listMessages", "get", `${one}/messages`, "A page of the truth", { params, query: schemas.PageQuery }, schemas.Page],
    ["rewind", "post", `${one}/rewind`, "Goes back to an earlier message", { params, headers: generation, ...jsonBody(schemas.RewindRequest) }, schemas.Appended],
    ["listLeftBehind", "get", `${one}/left-behind`, "What going back has taken out", { params }, schemas.LeftBehind],
    ["view", "get", `${one}/view`, "The messages to send now", { params, headers, query: schemas.ViewQuery }, schemas.Compacted],
    ["recallInConversation", "post", `${one}/recall`, "The text behind a ref", { params, headers, ...jsonBody(schemas.RecallQuery) }, schemas.Recalled],
    ["appendSummaries", "post", `${one}/summaries`, "Adds summaries", { params, headers: generation, ...jsonBody(schemas.SummariesRequest) }, schemas.Appended],
    ["listSummaries", "get", `${one}/summaries`, "Every summary", { params }, schemas.Summaries],
    ["deleteConversation", "delete", one, "Deletes the conversation", { params, headers: generation, query: schemas.DeleteQuery }],
    ["proxy", "post", "/proxy/{provider}/{path}", "Compacts a request and sends it on", { params: proxied, headers, ...jsonBody(z.looseObject({})) }, z.unknown()],
  ];
}

/** It lists only what is `served`, since a host without a store has no conversations. */
export function openApiDocument(
  origin: string,
  { version, needsKey }: Host,
  served: readonly { path: string }[],
): object {
  const generator = new OpenAPIHono();
  const registry = generator.openAPIRegistry;
  registry.registerComponent("securitySchemes", "key", { type: "apiKey", in: "header", name: KEY_HEADER });
  for (const [operationId, method, path, summary, request, output] of operations()) {
    if (!served.some((route) => route.path.startsWith(path.split("{")[0]!))) continue;
    const responses = {
      [output ? 200 : 204]: { description: "Done", ...(output && { content: json(output) }) },
      default: { description: "Refused", content: json(schemas.Failure) },
    };
    const security = path === "/health" || !needsKey ? [] : [{ key: [] }];
    registry.registerPath({ operationId, method, path, summary, request, security, responses });
  }
  return generator.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "pinfold", version },
    servers: [{ url: origin }],
  });
}
