// Where each value of a JSON text stands. Cutting by offsets leaves all that survives as it was written: its layout,
// its key order, and integers that a JavaScript number cannot hold.

export interface Span {
  /** Where its key begins, in an object; otherwise the same as `start`. */
  readonly lead: number;
  readonly start: number;
  end: number;
  /** The members of an object or the items of an array. */
  readonly children: Span[];
}

/** Deeper JSON is treated as text, so that cutting it cannot exhaust the stack. */
const MAX_DEPTH = 200;

export function isJson(text: string): boolean {
  // A failed parse costs far more than this look at both ends.
  if (!/^\s*(?:\{\s*["}]|\[\s*[-"\d[\]{tfn])/.test(text) || !/[\]}]/.test(text.trimEnd().slice(-1))) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** The offset after the string whose opening quote is at `start`, in valid JSON. */
export function stringEnd(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); ; quote = text.indexOf('"', quote + 1)) {
    let slashes = 0;
    while (text[quote - 1 - slashes] === "\\") slashes++;
    if (slashes % 2 === 0) return quote + 1;
  }
}

/** The span of a text for which `isJson` holds. */
export function spansOf(text: string): Span | undefined {
  const token = /["[\]{}:]|[\w.+-]+/g;
  const top: Span = { lead: 0, start: 0, end: text.length, children: [] };
  const open = [top];
  let key: number | undefined;
  for (let found = token.exec(text); found; found = token.exec(text)) {
    const { 0: word, index: start } = found;
    const parent = open.at(-1)!;
    if (word === "]" || word === "}") open.pop()!.end = start + 1;
    else if (word === ":") key = parent.children.pop()!.start;
    else {
      if (word === '"') token.lastIndex = stringEnd(text, start);
      const span: Span = { lead: key ?? start, start, end: token.lastIndex, children: [] };
      key = undefined;
      parent.children.push(span);
      if ((word === "[" || word === "{") && open.push(span) > MAX_DEPTH) return undefined;
    }
  }
  return top.children[0];
}
