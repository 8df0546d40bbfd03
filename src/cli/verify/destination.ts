// Where a run's requests go, and with which key.
import { type Given, usageError } from "../command.js";
import { addressOf } from "./apis.js";
import type { Arms } from "./arms.js";

export interface Destination {
  readonly url: URL;
  readonly headers: Headers;
  /** For the user to approve. A query may hold a key, so it is left out. */
  readonly shown: string;
  /** A server of the user's own may need no key, but a provider does. */
  checkKey(): void;
}

function headersIn(flags: readonly string[]): Headers {
  const headers = new Headers();
  for (const text of flags) {
    const [, name = "", value = ""] = /^([^:]*):(.*)$/s.exec(text) ?? [];
    try {
      headers.append(name.trim(), value);
    } catch {
      throw usageError("--header", 'expected "NAME: VALUE", in one line');
    }
  }
  return headers;
}

export function destinations(given: Given): (arms: Arms) => Destination {
  const base = given["base-url"] === undefined ? undefined : String(given["base-url"]).trim();
  if (base !== undefined && !(/^https?:\/\//i.test(base) && URL.canParse(base))) {
    throw usageError("--base-url", `expected a URL with http:// or https://, got ${JSON.stringify(base)}`);
  }
  const added = headersIn((given.header ?? []) as string[]);

  return ({ api, model }) => {
    const url = addressOf(api, model, base);
    const variable = api.keys.find((name) => process.env[name]?.trim());
    const key = variable && process.env[variable]!.trim();
    if (key && /[^ -~]/.test(key)) throw usageError(variable, "it holds a character that no key has");
    const own = Object.entries(api.headers(key)).filter(
      (header): header is [string, string] => header[1] !== undefined,
    );
    const headers = new Headers([["content-type", "application/json"], ...own]);
    for (const [name, value] of added) headers.set(name, value);
    return {
      url,
      headers,
      shown: `${url.origin}${url.pathname}, with ${variable ? `the key in ${variable}` : `no ${api.keys[0]}`}`,
      checkKey() {
        if (!key && base === undefined && !given.header) throw usageError("", `nothing was sent; set ${api.keys[0]}`);
      },
    };
  };
}
