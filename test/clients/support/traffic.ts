// A run's traffic as a set of facts, one to a line, so that two runs can be told apart.

export interface Call {
  method: string;
  host: string;
  url: string;
  headers: Record<string, unknown>;
  /** Of a request to a model. */
  body?: any;
  /** Its place among the conversation's requests. A side question, such as for a title, has none. */
  turn?: number;
}

/** What differs between any two runs: ids that the client draws, and times. */
const BY_CHANCE = [
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g,
  /\b[\da-f]{32,64}\b/g,
  /\b(?:ses|msg)_[\dA-Za-z]{26}\b/g,
  /(?<!\d)1\d{12}(?!\d)(?:_\d+)?/g,
  /(?<=cch=)[\da-f]{5}/g,
  /(?<=create_time = |tool-durations = |header (?:b3|traceparent) = ).*/g,
];

/** A timer decides what goes in which batch, and by which sender, so only the address is compared. */
const TELEMETRY = /event_logging|analytics-events|otlp/;

const steady = (text: string) => BY_CHANCE.reduce((rest, pattern) => rest.replace(pattern, "*"), text);

const isResult = (holder: any, key: string) =>
  key ===
    ({ tool_result: "content", function_call_output: "output", custom_tool_call_output: "output" } as any)[
      holder.type
    ] ||
  (key === "response" && "name" in holder);

/** Each line of each value, under its path. Tools go by name, so that one more does not move the others. */
function leavesOf(value: any, path: string): string[] {
  if (typeof value === "string") return value.split("\n").map((line) => `${path} = ${line}`);
  if (typeof value !== "object" || value === null) return [`${path} = ${value}`];
  return Object.entries<any>(value).flatMap(([key, inner]) => {
    const name = /(?:tools|functionDeclarations)$/.test(path) && inner?.name;
    return isResult(value, key) ? [`${path}.${key}`] : leavesOf(inner, `${path}.${name || key}`);
  });
}

function factsOf({ method, host, url, headers, body, turn }: Call): string[] {
  const route = `${headers.upgrade ?? method} ${host}${url}`;
  if (TELEMETRY.test(url)) return [route];
  // A list of features is compared by its items.
  const sent = Object.entries(headers).flatMap(([name, value]) =>
    (name === "anthropic-beta" ? String(value).split(",") : [value]).map((item) => `${route} header ${name} = ${item}`),
  );
  return [route, ...sent, ...(body ? leavesOf(body, `${route} ${turn ?? "aside"} body`) : [])].map(steady);
}

export function differences(direct: Call[], wrapped: Call[]): string[] {
  const [before, after] = [direct, wrapped].map((calls) => new Set(calls.flatMap(factsOf)));
  const only = (side: string, own: Set<string>, other: Set<string>) =>
    [...own].filter((fact) => !other.has(fact)).map((fact) => `${side}: ${fact}`);
  return [...only("direct", before, after), ...only("wrapped", after, before)];
}
