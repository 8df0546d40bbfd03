// Options for the routes whose body is not pinfold's own: from PINFOLD_OPTIONS by model prefix, then from a header.
import { aBoolean, type Fields, isFields, recordOf, rule } from "../check.js";
import { PinfoldError } from "../errors.js";
import { parseJson } from "../json.js";
import { checkOptions, type Options } from "../options.js";
import { ServiceError } from "./errors.js";

export const OPTIONS_HEADER = "x-pinfold-options";

export interface Settings extends Options {
  /** The proxy reports what it would do, and changes nothing. */
  readonly shadow?: boolean;
  /** The share of conversations that the proxy leaves uncompacted. */
  readonly holdout?: number;
}

export const aShare = rule(
  "a share from 0 to 1, as in 0.2",
  (share) => typeof share === "number" && share >= 0 && share <= 1,
);

function checkSettings(value: unknown, source: string): asserts value is Settings {
  rule("an object of options", isFields)(value, source);
  const { shadow = false, holdout = 0, ...options } = value as Fields;
  aBoolean(shadow, `${source}.shadow`);
  aShare(holdout, `${source}.holdout`);
  try {
    checkOptions(options);
  } catch (error) {
    const { code, path, message } = error as PinfoldError;
    throw new PinfoldError(
      code,
      path.replace("options", () => source),
      message.slice(path.length + 2),
    );
  }
}

export function readVariable(variable: unknown): [prefix: string, settings: Settings][] {
  try {
    const table = typeof variable === "string" ? parseJson(variable.trim() || "{}", "PINFOLD_OPTIONS").value : variable;
    recordOf(checkSettings)(table, "PINFOLD_OPTIONS");
    return Object.entries(table as Record<string, Settings>)
      .map(([prefix, settings]): [string, Settings] => [prefix.replace(/\*$/, ""), settings])
      .sort(([a], [b]) => a.length - b.length);
  } catch (error) {
    throw new ServiceError("not_configured", `${(error as Error).message} (it maps model prefixes to options)`);
  }
}

/**
 * Checks both sources at once, and gives the settings for a model. Every prefix that matches counts, the longer over
 * the shorter, and the header over them all.
 */
export function readSettings(request: Request, variable: unknown = {}): (model: string | undefined) => Settings {
  const byPrefix = readVariable(variable);
  const { value: given } = parseJson(request.headers.get(OPTIONS_HEADER) || "{}", OPTIONS_HEADER);
  checkSettings(given, OPTIONS_HEADER);
  return (model) => {
    const name = given.model ?? model ?? "";
    const matching = byPrefix.filter(([prefix]) => name.startsWith(prefix)).map(([, settings]) => settings);
    return Object.assign({}, ...matching, given);
  };
}
