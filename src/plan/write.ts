// A plan as the request to send: its messages, and where the caller asks, its lazy tools and cache markers.
import type { Fields } from "../check.js";
import { deferred, redescribed, withDefinitions, withTools } from "../formats/declared.js";
import { withMarkers } from "../formats/mark.js";
import type { Request } from "../formats/read.js";
import { writeRequest } from "../formats/write.js";
import { isRecallTool, type Lazy } from "./lazy.js";
import type { Plan } from "./plan.js";

function withLazyTools(body: Fields, request: Request, { tools, loading }: Lazy, { loaded, catalogue }: Plan): Fields {
  const byCall = new Map<unknown, Fields[]>();
  const view = withTools(body, ({ name, description, raw }) => {
    if (isRecallTool(name)) return redescribed(raw, description + catalogue);
    const by = loaded.get(name);
    if (!tools.has(name) || (loaded.has(name) && !by)) return raw;
    if (loading === "reference") return deferred(request, raw);
    if (by) byCall.set(by, [...(byCall.get(by) ?? []), raw]);
    return undefined;
  });
  return byCall.size > 0 ? { ...view, input: withDefinitions(view.input as Fields[], byCall) } : view;
}

export function writeView(body: unknown, request: Request, plan: Plan): unknown {
  const { lazy, marks } = plan.settings;
  let view = writeRequest(body, request, plan.view.steps);
  if (lazy) view = withLazyTools(view as Fields, request, lazy, plan);
  return marks ? withMarkers(view, request, marks) : view;
}
