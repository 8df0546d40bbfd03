/** Whether a name fits a pattern in which `*` stands for any text. A pattern without one fits nothing. */
export function fitsPattern(pattern: string, name: string): boolean {
  const [first, ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined || !name.startsWith(first!)) return false;
  let at = first!.length;
  for (const middle of rest) {
    at = name.indexOf(middle, at);
    if (at < 0) return false;
    at += middle.length;
  }
  return name.slice(at).endsWith(last);
}

/** A tool's own entry, or else the first pattern that fits its name, with or without an MCP server's prefix. */
export function entryFor<Entry>(entries: Readonly<Record<string, Entry>>, tool: string): Entry | undefined {
  if (Object.hasOwn(entries, tool)) return entries[tool];
  const bare = tool.slice(tool.lastIndexOf("__") + 2);
  const fits = (key: string): boolean => fitsPattern(key, tool) || (tool.includes("__") && fitsPattern(key, bare));
  const pattern = Object.keys(entries).find(fits);
  return pattern === undefined ? undefined : entries[pattern];
}
