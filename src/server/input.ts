import type { z } from "@hono/zod-openapi";
import { isFields } from "../check.js";
import { PinfoldError } from "../errors.js";
import type { ParsedJson } from "../json.js";
import { checkOptions } from "../options.js";
import { type Incoming, parseBody, withBody } from "./body.js";

/** zod's first complaint, as a PinfoldError. An unknown field comes first, since it often explains the rest. */
function faultIn({ issues }: z.ZodError, schema: z.ZodObject, code: "invalid_request" | "invalid_option"): Error {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0]!;
  const keys = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0]!] : issue.path;
  const path = keys
    .map((key, at) => (typeof key === "number" ? `[${key}]` : `${at ? "." : ""}${String(key)}`))
    .join("");
  const known = issue.path.length === 0 ? `; this route takes {${Object.keys(schema.shape).join(", ")}}` : "";
  if (issue.code !== "unrecognized_keys") return new PinfoldError(code, path, issue.message + known);
  return new PinfoldError(code === "invalid_option" ? "unknown_option" : code, path, `unknown field${known}`);
}

export function readQuery<Schema extends z.ZodObject>(request: Request, schema: Schema): z.output<Schema> {
  const query = new URL(request.url).searchParams;
  const fields = [...query].map(([key, value]) => [key, query.getAll(key).length > 1 ? query.getAll(key) : value]);
  const { data, error } = schema.safeParse(Object.fromEntries(fields));
  if (error) throw faultIn(error, schema, "invalid_option");
  return data;
}

/** `use` gets the body as it was parsed and not zod's copy, so that what passes through is never reshaped. */
export function withJson<Schema extends z.ZodObject, Result>(
  incoming: Incoming,
  schema: Schema,
  use: (input: z.output<Schema>, stringify: ParsedJson["stringify"]) => Result | Promise<Result>,
): Promise<Result> {
  return withBody(incoming, async ({ bytes }) => {
    const { value, stringify } = parseBody(bytes);
    if ("options" in schema.shape && isFields(value) && value.options !== undefined) checkOptions(value.options);
    const { error } = schema.safeParse(value);
    if (error) throw faultIn(error, schema, "invalid_request");
    return use(value as z.output<Schema>, stringify);
  });
}
