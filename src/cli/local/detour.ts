/** How one request goes on, where that is not as it came and to the usual upstream. */
export interface Detour {
  readonly upstream?: string | undefined;
  /** Over the request's own. */
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string | undefined;
}

export function changed(request: Request, { headers: more, body }: Detour): Request {
  if (!more && body === undefined) return request;
  const { url, method, signal } = request;
  const headers = new Headers({ ...Object.fromEntries(request.headers), ...more });
  if (body !== undefined) headers.set("content-length", String(Buffer.byteLength(body)));
  return new Request(url, { method, signal, headers, body: body ?? request.body, duplex: "half" } as RequestInit);
}
